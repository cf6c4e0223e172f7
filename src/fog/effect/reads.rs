//! Which of the prelude's inputs an effect uses.

use super::{declare, gallery};

/// What an effect reads. The rest need not be drawn or kept for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reads {
    /// The scene before fog.
    pub scene: bool,
    /// The lights.
    pub light: bool,
    /// Whether it may show light where nothing is seen. No built-in effect does, until it is edited.
    pub light_unseen: bool,
    /// What was seen before.
    pub memory: bool,
    /// Its own last output.
    pub previous: bool,
}

impl Reads {
    /// `code` is `text` without its comments. The names are those of prelude.wgsl.
    pub(super) fn of(text: &str, code: &str) -> Self {
        let uses = |fields: &[&str], functions: &[&str]| {
            declare::words(code).any(|(offset, word)| {
                let is_pixels = || declare::owner(code, offset).is_some_and(|owner| owner != "params");
                functions.contains(&word) || fields.contains(&word) && is_pixels()
            })
        };
        let light = uses(&["light"], &["fx_lit"]);
        Self {
            scene: uses(&["color"], &["color_at", "fx_lit"]),
            light,
            light_unseen: light && gallery::EFFECTS.iter().all(|&(_, ours)| ours != text),
            memory: uses(&["explored", "unseen_for"], &["explored_at"]),
            previous: uses(&[], &["previous_at"]),
        }
    }
}
