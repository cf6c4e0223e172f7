//! The most that a map may hold. Past a limit on art the walls still load, with a warning.
//!
//! A fogmap that has once opened must always open, so only its bytes, nesting and pixels are limited.

pub use crate::files::MAX_FILE_BYTES;

/// How deep XML elements may nest. JSON may nest 128 deep, and WKT collections 64.
pub const MAX_NESTING: usize = 128;

/// The most objects in a JSON file, and the most elements and texts in an XML file.
pub const MAX_NODES: usize = 1 << 22;

/// The most values in a JSON file: room for [`MAX_CELLS`], or for [`MAX_QUADS`].
pub const MAX_JSON_VALUES: usize = 1 << 27;

/// The most values in a GeoJSON file, where each takes more memory.
pub const MAX_GEOJSON_VALUES: usize = 1 << 24;

/// The most elements in an SVG drawing, with each `use` and marker counted as a copy.
pub const MAX_SVG_ELEMENTS: usize = 1_000_000;

/// The most text in all the paths of an SVG drawing, with each `use` and marker counted as a copy.
pub const MAX_SVG_PATH_BYTES: usize = 128 << 20;

/// The largest radius or end point in an SVG path that has arcs, since a larger arc is cut into more pieces.
pub const MAX_SVG_ARC: f64 = 1e15;

/// The most cells in a grid, in all the layers of a Tiled map, or in all the levels of an LDtk project.
pub const MAX_CELLS: usize = 1 << 26;

/// The most corners in all the shapes of an imported map. A world of this many takes up to 3 GB to prepare.
pub const MAX_CORNERS: usize = 1 << 22;

/// The most pixels in all the pictures of a map together: two of 16,384 by 16,384.
pub const MAX_PIXELS: u64 = 1 << 29;

/// The most tiles and other quads that the art may have.
pub const MAX_QUADS: usize = 1 << 22;
