//! Writing maps and visibility polygons for other programs.

mod flatten;
mod geojson;
mod svg;
mod uvtt;

use std::path::Path;

pub use svg::escape_xml;

use super::{Map, MapError};
use crate::files::{are_same, write_atomically};

/// What the names of Universal VTT files end in, the most usual first.
pub const UVTT_EXTENSIONS: [&str; 3] = ["dd2vtt", "uvtt", "df2vtt"];

impl Map {
    /// Whether `path` leads to the file that it was read from, or to one of its side files.
    pub fn came_from(&self, path: impl AsRef<Path>) -> bool {
        self.path.iter().chain(&self.side_files).any(|original| are_same(path.as_ref(), original))
    }

    /// Writes `text` anywhere but over the files that the map came from, unless `may_replace`.
    pub(super) fn write(&self, path: &Path, text: &str, may_replace: bool) -> Result<(), MapError> {
        let failed = |cause: String| MapError::new(&path.display().to_string(), cause);
        if !may_replace && self.came_from(path) {
            return Err(failed(
                "the map was imported from this file, so it is kept; choose another name".to_owned(),
            ));
        }
        write_atomically(path, text).map_err(|error| failed(format!("cannot write it: {error}")))
    }

    pub(super) fn check_art_was_read(&self) -> Result<(), MapError> {
        match self.art.is_skipped {
            true => {
                Err(MapError::new(&self.name, "it was opened without its art, which writing it would lose"))
            }
            false => Ok(()),
        }
    }
}
