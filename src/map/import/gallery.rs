//! Builds a map's art. Whatever goes wrong here is a warning.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DAffine2;

use super::document::check_plain_file;
use super::{Document, printable};
use crate::files::read_bytes;
use crate::geometry::{Point, Rect};
use crate::map::color::WHITE;
use crate::map::limits::{MAX_PIXELS, MAX_QUADS};
use crate::map::{Art, Map, Picture, Quad};

/// An image file that a map names, and how its colours are changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ImageFile {
    reference: String,
    path: Result<PathBuf, String>,
    /// The colour that stands for no paint.
    pub clear: Option<[u8; 4]>,
    /// What every pixel is multiplied by.
    pub tint: [u8; 4],
}

impl ImageFile {
    pub fn new(document: Document, reference: &str) -> Self {
        Self {
            reference: printable(reference),
            path: document.side_path(reference),
            clear: None,
            tint: WHITE,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().ok()
    }

    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        let path = self.path.as_ref()?;
        check_plain_file(path)?;
        read_bytes(path).map_err(|error| format!("cannot read it: {error}"))
    }

    pub fn warning(&self, cause: &str) -> String {
        format!("the image `{}` is left out: {cause}", self.reference)
    }

    fn decode(&self, room: u64) -> Result<Picture, String> {
        let picture = Picture::decode(self.bytes()?, room)?;
        if self.clear.is_none() && self.tint == WHITE {
            return Ok(picture);
        }
        let mut pixels = picture.pixels;
        for pixel in pixels.chunks_exact_mut(4) {
            if self.clear.is_some_and(|clear| clear[..3] == pixel[..3]) {
                pixel[3] = 0;
            }
            pixel.iter_mut().zip(self.tint).for_each(|(value, tint)| *value = multiplied(*value, tint));
        }
        Ok(Picture::new(picture.width, picture.height, pixels))
    }
}

/// The product of two shares of 255.
pub fn multiplied(first: u8, second: u8) -> u8 {
    (u16::from(first) * u16::from(second) / 255) as u8
}

/// Adds to the art of a map.
pub struct Gallery<'a> {
    map: &'a mut Map,
    files: HashMap<ImageFile, Option<usize>>,
    colors: HashMap<[u8; 4], usize>,
    pixels: u64,
    is_full: bool,
}

impl<'a> Gallery<'a> {
    pub fn new(map: &'a mut Map) -> Self {
        Self { map, files: HashMap::new(), colors: HashMap::new(), pixels: 0, is_full: false }
    }

    /// The number and the size of the picture in `file`, which is read once.
    pub fn picture(&mut self, file: &ImageFile) -> Option<(usize, Point)> {
        if !self.files.contains_key(file) {
            self.map.side_files.extend(file.path().map(Path::to_owned));
            let decoded = file.decode(MAX_PIXELS.saturating_sub(self.pixels));
            let picture = decoded.map_err(|cause| self.warn(file.warning(&cause))).ok();
            let number = picture.map(|picture| self.keep(picture));
            self.files.insert(file.clone(), number);
        }
        self.files[file].map(|number| (number, self.map.art.pictures[number].size()))
    }

    pub fn warn(&mut self, warning: String) {
        self.map.warnings.push(warning);
    }

    fn keep(&mut self, picture: Picture) -> usize {
        self.pixels += u64::from(picture.width) * u64::from(picture.height);
        self.map.art.pictures.push(Arc::new(picture));
        self.map.art.pictures.len() - 1
    }

    /// Draws the `source` part of a picture. `placing` takes pixels from that part's top left into
    /// the world.
    pub fn draw(&mut self, picture: usize, source: Rect, placing: DAffine2, opacity: f32) {
        let corners = source.corners().map(|corner| placing.transform_point2(corner - source.min));
        let source = source.corners().map(|corner| corner.as_vec2().to_array());
        let is_finite = corners.iter().all(|corner| corner.is_finite())
            && source.as_flattened().iter().all(|value| value.is_finite());
        if self.map.art.quads.len() == MAX_QUADS {
            if !std::mem::replace(&mut self.is_full, true) {
                self.warn(format!("the art stops at the limit of {MAX_QUADS} tiles"));
            }
        } else if is_finite && opacity > 0.0 {
            self.map.art.quads.push(Quad { picture, corners, source, opacity: opacity.min(1.0) });
        }
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Fills `area` with one colour.
    pub fn paint(&mut self, color: [u8; 4], area: Rect, opacity: f32) {
        let known = self.colors.get(&color).copied();
        let picture = known.unwrap_or_else(|| self.keep(Picture::new(1, 1, color.to_vec())));
        self.colors.insert(color, picture);
        self.draw(picture, Rect::new(Point::ZERO, Point::ONE), stretch(area.size(), area.min), opacity);
    }
}

/// Scales, then moves.
pub fn stretch(scale: Point, offset: Point) -> DAffine2 {
    DAffine2::from_translation(offset) * DAffine2::from_scale(scale)
}

/// Art that is one smooth picture over `bounds`.
pub fn backdrop(picture: Picture, bounds: Rect) -> Art {
    let source = Rect::new(Point::ZERO, picture.size()).corners().map(|corner| corner.as_vec2().to_array());
    let quads = vec![Quad { picture: 0, corners: bounds.corners(), source, opacity: 1.0 }];
    Art { pictures: vec![Arc::new(picture)], quads, smooth: true, ..Art::default() }
}
