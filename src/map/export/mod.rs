//! Writing maps and visibility polygons for other programs.

mod flatten;
mod geojson;
mod svg;
mod uvtt;

use std::fs;
use std::path::Path;

use super::{Map, MapError};
use crate::files::write_atomically;

/// What the names of Universal VTT files end in, the most usual first.
pub const UVTT_EXTENSIONS: [&str; 3] = ["dd2vtt", "uvtt", "df2vtt"];

impl Map {
    /// Writes `text` anywhere but over the files that the map came from. If `may_replace`, the map's
    /// own file is no such place.
    pub(super) fn write(&self, path: &Path, text: &str, may_replace: bool) -> Result<(), MapError> {
        let failed = |cause: String| MapError::new(&path.display().to_string(), cause);
        let mut originals = self.side_files.iter().chain(self.path.iter().filter(|_| !may_replace));
        if let Ok(target) = fs::canonicalize(path)
            && originals.any(|original| fs::canonicalize(original).is_ok_and(|original| original == target))
        {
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
