//! Undo and redo. Making a change gives the change that takes it back, and those are what is kept.

use crate::map::Light;
use crate::sight::{Eye, Shape};

/// One change to one of the map's lists.
#[derive(Clone, Debug)]
pub enum Change {
    Shape(Splice<Shape>),
    Viewer(Splice<Eye>),
    Light(Splice<Light>),
    Ambient([f32; 3]),
}

#[derive(Clone, Debug)]
pub enum Splice<T> {
    Insert(usize, T),
    Replace(usize, T),
    Remove(usize),
}

impl<T> Splice<T> {
    /// Changes `list`, and gives the splice that changes it back.
    pub fn apply(self, list: &mut Vec<T>) -> Self {
        match self {
            Self::Insert(index, item) => {
                list.insert(index, item);
                Self::Remove(index)
            }
            Self::Replace(index, item) => Self::Replace(index, std::mem::replace(&mut list[index], item)),
            Self::Remove(index) => Self::Insert(index, list.remove(index)),
        }
    }

    fn replaced(&self) -> Option<usize> {
        match *self {
            Self::Replace(index, _) => Some(index),
            _ => None,
        }
    }
}

impl Change {
    /// Whether both set the same item to some value.
    pub fn overwrites(&self, other: &Self) -> bool {
        let same = |first: Option<usize>, second| first.is_some() && first == second;
        match (self, other) {
            (Self::Shape(a), Self::Shape(b)) => same(a.replaced(), b.replaced()),
            (Self::Viewer(a), Self::Viewer(b)) => same(a.replaced(), b.replaced()),
            (Self::Light(a), Self::Light(b)) => same(a.replaced(), b.replaced()),
            (Self::Ambient(_), Self::Ambient(_)) => true,
            _ => false,
        }
    }
}

/// The way to a neighbouring state of the map.
#[derive(Clone, Debug)]
pub struct Step {
    /// To be made from last to first.
    pub changes: Vec<Change>,
    pub state: u64,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    pub back: Vec<Step>,
    pub forward: Vec<Step>,
    /// Each state that the map has been in has its own number.
    pub state: u64,
    pub saved: u64,
    newest: u64,
}

impl History {
    /// Notes that the map is in a new state, from which `changes` lead back.
    pub fn record(&mut self, changes: Vec<Change>) {
        self.forward.clear();
        self.back.push(Step { changes, state: self.state });
        self.newest += 1;
        self.state = self.newest;
    }
}
