//! The map's leaks, kept true as it is edited, and the width that is searched for.

use fogline::map::{Editor, Leak, Map};

/// The widest search, in usual widths. It runs between two frames, and a wider gap is plain to see.
const MOST_WIDTHS: f64 = 16.0;

pub struct Leaks {
    pub found: Vec<Leak>,
    pub are_marked: bool,
    pub unit: Unit,
    /// The map's own width, and the user's in its place. In world units.
    usual: f64,
    chosen: Option<f64>,
    /// The editor's revision and the user's width that `found` is for.
    searched: (u64, Option<f64>),
}

impl Leaks {
    /// `found` are those of the usual width.
    pub fn new(editor: &Editor, found: Vec<Leak>) -> Self {
        let (unit, usual) = (Unit::of(editor.map()), editor.map().leak_width());
        Self { found, are_marked: true, unit, usual, chosen: None, searched: (editor.revision(), None) }
    }

    /// Keeps the user's choices for a map that has been read again.
    pub fn start_over(&mut self, editor: &Editor, found: Vec<Leak>) {
        *self = Self { are_marked: self.are_marked, chosen: self.chosen, ..Self::new(editor, found) };
    }

    pub fn widest(&self) -> f64 {
        self.chosen.unwrap_or(self.usual)
    }

    pub fn search_up_to(&mut self, width: f64) {
        self.chosen = (width > 0.0).then_some(width.min(MOST_WIDTHS * self.usual));
    }

    pub fn marked(&self) -> &[Leak] {
        if self.are_marked { &self.found } else { &[] }
    }

    /// Searches again once an edit is whole, or the width has changed and is no longer being dragged.
    pub fn follow(&mut self, editor: &Editor, is_dragging: bool) {
        let is_due = self.searched.0 != editor.revision() || (self.searched.1 != self.chosen && !is_dragging);
        if is_due && !editor.is_amid_step() {
            (self.usual, self.searched) = (editor.map().leak_width(), (editor.revision(), self.chosen));
            self.found = Leak::find(editor.world(), self.widest());
        }
    }
}

/// What a map's maker measures in.
#[derive(Clone, Copy)]
pub struct Unit {
    pub name: &'static str,
    /// In world units.
    pub length: f64,
}

impl Unit {
    fn of(map: &Map) -> Self {
        match map.grid {
            Some(length) => Self { name: "cell", length },
            None => Self { name: if map.is_y_up() { "m" } else { "unit" }, length: 1.0 },
        }
    }

    /// A length in world units, as `0.08 cell`.
    pub fn spell(self, length: f64) -> String {
        format!("{} {}", Self::digits(length / self.length), self.name)
    }

    /// To three significant digits, with no exponent.
    pub fn digits(number: f64) -> String {
        format!("{number:.2e}").parse().unwrap_or(number).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wider_search_finds_a_wider_gap_and_lasts_through_a_reload() {
        let mut map = Map::parse("m", "MULTILINESTRING ((0 0, 10 0), (10.6 0, 30 0))").unwrap();
        map.grid = Some(2.0);
        let mut editor = Editor::new(map).unwrap();
        let mut leaks = Leaks::new(&editor, editor.leaks());
        assert_eq!((leaks.found.len(), &*leaks.unit.spell(leaks.widest())), (0, "0.125 cell"));
        leaks.search_up_to(1.0);
        leaks.start_over(&editor, editor.leaks());
        leaks.follow(&editor, false);
        assert_eq!(leaks.unit.spell(leaks.found[0].width), "0.3 cell");
        assert_eq!(editor.close_leaks_up_to(leaks.widest()).unwrap(), 1);
        leaks.follow(&editor, false);
        assert_eq!(leaks.found, []);
    }
}
