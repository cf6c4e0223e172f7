//! Map files. Every format ends as the same [`Map`].
//!
//! ```
//! use fogline::map::Map;
//! use fogline::sight::Eye;
//!
//! let map = Map::parse("room.wkt", "POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))")?;
//! assert_eq!(map.world()?.see(&Eye::at([1.0, 1.0]))?.area(), 40.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod grid;
mod import;
mod text;

use std::path::Path;

pub use error::MapError;
pub use text::{MAX_FILE_BYTES, read_text};

use crate::geometry::Rect;
use crate::sight::{Shape, World};

/// What a map file holds, in the file's own coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// What messages call it: usually its path.
    pub name: String,
    /// Its floors, solids and walls.
    pub shapes: Vec<Shape>,
    /// The box that a picture of the whole map shows.
    pub bounds: Rect,
    /// What is odd about the file, though it opened.
    pub warnings: Vec<String>,
}

impl Map {
    /// Reads a file. Its format is told by its content.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MapError> {
        let path = path.as_ref();
        Self::parse(&path.display().to_string(), &read_text(path)?)
    }

    /// Reads the text of a map. `name` is for messages.
    pub fn parse(name: &str, text: &str) -> Result<Self, MapError> {
        import::read(name, text.trim_start_matches('\u{feff}'))
    }

    /// Prepares it for sight.
    pub fn world(&self) -> Result<World, MapError> {
        World::new(self.shapes.iter().cloned()).map_err(|error| MapError::new(&self.name, error))
    }
}
