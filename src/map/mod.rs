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

mod art;
mod color;
mod coordinates;
mod editor;
mod error;
mod export;
mod fogmap;
mod grid;
mod import;
mod leaks;
mod light;
mod limits;
mod options;
mod tabletop;

use std::fmt;
use std::path::{Path, PathBuf};

pub use art::{Art, Picture, Quad};
pub use coordinates::Coordinates;
pub use editor::{Corner, EditError, Editor, Target};
pub use error::MapError;
pub use export::UVTT_EXTENSIONS;
#[doc(hidden)]
pub use export::escape_xml;
pub use fogmap::EXTENSION;
pub use leaks::Leak;
pub use light::Light;
pub use limits::MAX_FILE_BYTES;
pub use options::{Choice, OpenOptions, Progress};
use tabletop::Tabletop;

use crate::files::read_text;
use crate::geometry::{Point, Rect};
use crate::sight::{Eye, Shape, World};

/// What a map file holds. All positions are in world [coordinates](Self::coordinates), which are the
/// file's own unless it is in degrees.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// What messages call it: usually its path.
    pub name: String,
    /// The file that it was read from, if any.
    pub path: Option<PathBuf>,
    /// The kind of that file.
    pub format: Format,
    /// The tilesets, levels and images that the file names, even missing ones: to watch for changes.
    pub side_files: Vec<PathBuf>,
    /// Its floors, solids and walls.
    pub shapes: Vec<Shape>,
    /// The rule that chose the walls, in plain words.
    pub rule: String,
    /// What else in the file could be walls. See [`OpenOptions::walls`].
    pub choices: Vec<Choice>,
    /// The box that a picture of the whole map shows.
    pub bounds: Rect,
    /// How the file's coordinates relate to the world's.
    pub coordinates: Coordinates,
    /// The side of a cell, if the map is drawn on a grid. Its lines pass through the origin.
    pub grid: Option<f64>,
    /// Its lights.
    pub lights: Vec<Light>,
    /// The light that falls everywhere, in linear RGB. White unless the file says otherwise.
    pub ambient: [f32; 3],
    /// The viewers saved with it.
    pub viewers: Vec<Eye>,
    /// What is drawn under the fog.
    pub art: Art,
    /// What is odd about the file, though it opened.
    pub warnings: Vec<String>,
    tabletop: Tabletop,
}

/// A kind of map file. It prints as its usual name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Our own, which holds all that the [`Editor`] can make.
    Fogmap,
    /// Well-known text.
    Wkt,
    /// A grid of the Moving AI benchmarks.
    MovingAi,
    /// Universal VTT, from Dungeondraft and other tabletop map makers.
    UniversalVtt,
    /// Tiled's TMX.
    Tiled,
    /// An LDtk project.
    Ldtk,
    /// An SVG drawing.
    Svg,
    /// GeoJSON.
    GeoJson,
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Fogmap => "fogmap",
            Self::Wkt => "WKT",
            Self::MovingAi => "Moving AI",
            Self::UniversalVtt => "Universal VTT",
            Self::Tiled => "Tiled",
            Self::Ldtk => "LDtk",
            Self::Svg => "SVG",
            Self::GeoJson => "GeoJSON",
        })
    }
}

impl Map {
    /// A map of these shapes that comes from no file.
    pub fn new(name: &str, shapes: Vec<Shape>, bounds: Rect) -> Self {
        Self {
            name: name.to_owned(),
            path: None,
            format: Format::Fogmap,
            side_files: Vec::new(),
            shapes,
            rule: "every shape is as it was drawn".to_owned(),
            choices: Vec::new(),
            bounds,
            coordinates: Coordinates::Plain,
            grid: None,
            lights: Vec::new(),
            ambient: [1.0; 3],
            viewers: Vec::new(),
            art: Art::default(),
            warnings: Vec::new(),
            tabletop: Tabletop::default(),
        }
    }

    /// Reads a file. Its format is told by its content.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MapError> {
        Self::open_with(path, &OpenOptions::default())
    }

    /// Reads a file with other walls, without its art, or with word of its progress.
    pub fn open_with(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, MapError> {
        let path = path.as_ref();
        options.report("Reading the file", 0.0);
        let text = read_text(path).map_err(|error| MapError::new(&error.file, error.cause))?;
        import::read(&path.display().to_string(), &text, Some(path), options)
    }

    /// Reads the text of a map. `name` is for messages. No side file is read.
    pub fn parse(name: &str, text: &str) -> Result<Self, MapError> {
        Self::parse_with(name, text, &OpenOptions::default())
    }

    /// [`parse`](Self::parse), with options.
    pub fn parse_with(name: &str, text: &str, options: &OpenOptions) -> Result<Self, MapError> {
        import::read(name, text.trim_start_matches('\u{feff}'), None, options)
    }

    /// Prepares it for sight.
    pub fn world(&self) -> Result<World, MapError> {
        // What was once saved must keep opening, however long it takes.
        let refuses_heaps = self.format != Format::Fogmap;
        World::prepare(self.shapes.iter().cloned(), refuses_heaps)
            .map_err(|error| MapError::new(&self.name, error))
    }

    /// Whether y runs north, and so up the screen.
    pub fn is_y_up(&self) -> bool {
        self.coordinates != Coordinates::Plain
    }

    /// Where a point in the file's own coordinates is in the world.
    pub fn to_world(&self, point: impl Into<Point>) -> Point {
        self.coordinates.to_world(point.into())
    }

    /// A point of the world in the file's own coordinates.
    pub fn to_file(&self, point: impl Into<Point>) -> Point {
        self.coordinates.to_file(point.into())
    }
}
