//! The most that a map may hold. Past a limit on art the walls still load, with a warning.

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// How deep XML elements may nest. JSON may nest 128 deep, and WKT collections 64.
pub const MAX_NESTING: usize = 128;

/// The most cells in all the layers of a Tiled map, or all the levels of an LDtk project, together.
pub const MAX_CELLS: usize = 1 << 26;

/// The most corners in all the shapes of a Tiled map or an SVG drawing, where a short file can
/// repeat one shape many times.
pub const MAX_CORNERS: usize = 1 << 24;

/// The most pixels in all the pictures of a map together: two of 16,384 by 16,384.
pub const MAX_PIXELS: u64 = 1 << 29;

/// The most tiles and other quads that the art may have.
pub const MAX_QUADS: usize = 1 << 22;
