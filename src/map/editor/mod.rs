//! The editor as data: a map, its world kept in step, and every edit undoable.

mod drag;
mod edits;
mod history;
mod preview;
mod target;

use std::path::{Path, PathBuf};

use drag::Drag;
use history::{Change, History, Splice, Step};
use preview::Preview;
pub use target::{Corner, Target};

use super::{EXTENSION, Format, Map, MapError};
use crate::geometry::Rect;
use crate::sight::{Role, Shape, ShapeId, SightError, World};

/// Why an edit was refused. The map is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// Sight cannot take the result.
    #[error(transparent)]
    Sight(#[from] SightError),
    /// The index is past the end of its list. Indices shift when something is deleted.
    #[error("the map has no such shape, corner, viewer or light")]
    Missing,
    /// A wall of no length, or a polygon of no area.
    #[error("a wall needs two different points, and a polygon three that are not in line")]
    TooSmall,
}

/// A map that can be changed, with its [`World`] kept in step by local edits.
///
/// Shapes, viewers and lights are named by their index in the [map](Self::map). Each call is one
/// undo step, except between [`begin_step`](Self::begin_step) and [`end_step`](Self::end_step).
///
/// ```
/// use fogline::map::{Editor, Map};
/// use fogline::sight::Shape;
///
/// let mut editor = Editor::new(Map::parse("room", "POLYGON ((0 0, 8 0, 8 5, 0 5))")?)?;
/// editor.add_shape(Shape::wall([[4.0, 0.0], [4.0, 5.0]]))?;
/// assert!(!editor.world().can_see([1.0, 1.0], [7.0, 1.0])?);
/// editor.undo()?;
/// assert!(editor.world().can_see([1.0, 1.0], [7.0, 1.0])? && !editor.is_dirty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Editor {
    map: Map,
    world: World,
    /// For each of the map's shapes, its handle in the world and its box.
    placed: Vec<(ShapeId, Rect)>,
    history: History,
    /// What takes back the step in progress.
    open_step: Option<Vec<Change>>,
    drag: Option<Drag>,
    preview: Option<Preview>,
    revision: u64,
    saved_to: Option<PathBuf>,
}

impl Editor {
    /// Prepares `map` for sight and for editing.
    pub fn new(map: Map) -> Result<Self, MapError> {
        let world = map.world()?;
        let placed = world.shapes().map(|(id, shape)| (id, shape.bounds())).collect();
        let saved_to = map.path.clone().filter(|_| map.format == Format::Fogmap);
        Ok(Self {
            map,
            world,
            placed,
            history: History::default(),
            open_step: None,
            drag: None,
            preview: None,
            revision: 0,
            saved_to,
        })
    }

    /// The map as it is now.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Its world. During a drag on a large floor it holds small patches in place of the changed floor.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// A number that changes whenever a shape does, to tell when meshes and leaks are stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the map differs from what was opened or last saved. Undoing back to there clears it.
    pub fn is_dirty(&self) -> bool {
        self.history.state != self.history.saved || self.is_amid_step()
    }

    /// A number for the map's content between steps. Undoing and redoing come back to the same numbers.
    #[doc(hidden)]
    pub fn state(&self) -> u64 {
        self.history.state
    }

    /// All that edits can change, as a map of its own with no art: quick to save as a recovery copy.
    #[doc(hidden)]
    pub fn edits(&self) -> Map {
        let Map { name, shapes, bounds, coordinates, grid, lights, ambient, viewers, .. } = &self.map;
        let mut edits = Map::new(name, shapes.clone(), *bounds);
        (edits.coordinates, edits.grid, edits.ambient) = (coordinates.clone(), *grid, *ambient);
        (edits.lights, edits.viewers) = (lights.clone(), viewers.clone());
        edits
    }

    /// Takes up [`edits`](Self::edits) again. They count as unsaved, and there is nothing to undo.
    #[doc(hidden)]
    pub fn restore(&mut self, edits: Map) -> Result<(), MapError> {
        let Map { shapes, lights, ambient, viewers, .. } = edits;
        let restored = Self::new(Map { shapes, lights, ambient, viewers, ..self.map.clone() })?;
        *self = Self { revision: self.revision + 1, saved_to: self.saved_to.take(), ..restored };
        self.history.saved = u64::MAX;
        Ok(())
    }

    /// Where to save without asking: the fogmap that was opened or last saved, or else a free name
    /// beside the imported file.
    pub fn save_path(&self) -> PathBuf {
        self.saved_to.clone().unwrap_or_else(|| {
            let original = self.map.path.as_deref().unwrap_or(Path::new("map"));
            let mut path = original.with_extension(EXTENSION);
            for number in 2.. {
                if !path.exists() {
                    break;
                }
                let mut name = original.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{number}.{EXTENSION}"));
                path.set_file_name(name);
            }
            path
        })
    }

    /// [Saves](Map::save) the map, which is then no longer dirty.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), MapError> {
        self.end_step();
        self.map.save(&path)?;
        (self.history.saved, self.saved_to) = (self.history.state, Some(path.as_ref().to_owned()));
        Ok(())
    }

    /// Joins the edits from now to [`end_step`](Self::end_step) into one undo step, as for a slider.
    /// If a step is in progress, it goes on.
    pub fn begin_step(&mut self) {
        self.open_step.get_or_insert_default();
    }

    /// Ends the step or the drag in progress. One that changed nothing leaves no undo step.
    pub fn end_step(&mut self) {
        self.drag = None;
        self.settle_preview();
        match self.open_step.take() {
            Some(changes) if !changes.iter().all(|change| self.is_so_already(change)) => {
                self.history.record(changes)
            }
            _ => {}
        }
    }

    /// Takes back the step or the drag in progress.
    pub fn cancel_step(&mut self) -> Result<(), EditError> {
        self.drag = None;
        let changes = self.open_step.take().unwrap_or_default();
        self.apply_all(changes).map(drop)
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.history.back.is_empty() || self.is_amid_step()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.history.forward.is_empty() && !self.is_amid_step()
    }

    /// Takes back the last step. False if there is none.
    pub fn undo(&mut self) -> Result<bool, EditError> {
        self.travel(|history| (&mut history.back, &mut history.forward))
    }

    /// Makes the last undone step again. False if there is none.
    pub fn redo(&mut self) -> Result<bool, EditError> {
        self.travel(|history| (&mut history.forward, &mut history.back))
    }

    /// `ways` gives the steps ahead and the steps behind.
    fn travel(
        &mut self,
        ways: fn(&mut History) -> (&mut Vec<Step>, &mut Vec<Step>),
    ) -> Result<bool, EditError> {
        self.end_step();
        let Some(Step { changes, state }) = ways(&mut self.history).0.last().cloned() else {
            return Ok(false);
        };
        let changes = self.apply_all(changes)?;
        let state = std::mem::replace(&mut self.history.state, state);
        let (ahead, behind) = ways(&mut self.history);
        ahead.pop();
        behind.push(Step { changes, state });
        Ok(true)
    }

    /// Whether a step or a drag is in progress, and has changed something.
    pub fn is_amid_step(&self) -> bool {
        self.open_step.as_ref().is_some_and(|changes| !changes.is_empty())
    }

    /// Makes `changes` in order, all or none, as a step or as part of the one in progress.
    fn make(&mut self, mut changes: Vec<Change>) -> Result<(), EditError> {
        changes.retain(|change| !self.is_so_already(change));
        changes.reverse();
        let inverses = self.apply_all(changes)?;
        if let Some(step) = &mut self.open_step {
            for inverse in inverses {
                // Of the many places that a drag passes, only the first is needed to undo it.
                if !step.last().is_some_and(|last| last.overwrites(&inverse)) {
                    step.push(inverse);
                }
            }
        } else if !inverses.is_empty() {
            self.history.record(inverses);
        }
        Ok(())
    }

    fn is_so_already(&self, change: &Change) -> bool {
        match change {
            Change::Shape(Splice::Replace(index, shape)) => self.map.shapes.get(*index) == Some(shape),
            Change::Viewer(Splice::Replace(index, viewer)) => self.map.viewers.get(*index) == Some(viewer),
            Change::Light(Splice::Replace(index, light)) => self.map.lights.get(*index) == Some(light),
            Change::Ambient(color) => self.map.ambient == *color,
            _ => false,
        }
    }

    /// Makes `changes` from last to first, all or none, and gives those that take them back.
    fn apply_all(&mut self, changes: Vec<Change>) -> Result<Vec<Change>, EditError> {
        let mut inverses = Vec::new();
        for change in changes.into_iter().rev() {
            match self.apply(change) {
                Ok(inverse) => inverses.push(inverse),
                Err(error) => {
                    inverses.into_iter().rev().try_for_each(|inverse| self.apply(inverse).map(drop))?;
                    return Err(error.into());
                }
            }
        }
        Ok(inverses)
    }

    fn apply(&mut self, change: Change) -> Result<Change, SightError> {
        Ok(match change {
            Change::Shape(splice) => {
                self.follow(&splice)?.apply(&mut self.placed);
                self.revision += 1;
                Change::Shape(splice.apply(&mut self.map.shapes))
            }
            Change::Viewer(splice) => Change::Viewer(splice.apply(&mut self.map.viewers)),
            Change::Light(splice) => Change::Light(splice.apply(&mut self.map.lights)),
            Change::Ambient(color) => Change::Ambient(std::mem::replace(&mut self.map.ambient, color)),
        })
    }

    /// Makes the world follow a change to the shapes, and gives the same change to `placed`.
    fn follow(&mut self, splice: &Splice<Shape>) -> Result<Splice<(ShapeId, Rect)>, SightError> {
        if let Splice::Replace(index, ref shape) = *splice
            && self.preview(index, shape)?
        {
            return Ok(Splice::Replace(index, (self.placed[index].0, shape.bounds())));
        }
        self.settle_preview();
        Ok(match *splice {
            Splice::Insert(index, ref shape) => {
                Splice::Insert(index, (self.world.add(shape.clone())?, shape.bounds()))
            }
            Splice::Remove(index) => {
                self.world.remove(self.placed[index].0).map(|_| Splice::Remove(index))?
            }
            Splice::Replace(index, ref shape) => {
                let (id, old) = (self.placed[index].0, &self.map.shapes[index]);
                match (old.role(), shape.role()) {
                    (Role::Wall(_), Role::Wall(kind)) if old.rings() == shape.rings() => {
                        self.world.set_kind(id, kind)?
                    }
                    _ => drop(self.world.replace(id, shape.clone())?),
                }
                Splice::Replace(index, (id, shape.bounds()))
            }
        })
    }
}
