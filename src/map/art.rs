//! A map's own art, as plain data for a renderer.

use std::borrow::Cow;
use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageFormat, ImageReader};

use super::limits::MAX_PIXELS;
use crate::geometry::Point;

/// At byte 4 of an Aseprite file.
const ASEPRITE_MARK: [u8; 2] = [0xe0, 0xa5];

/// Pictures, and where their pieces go.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Art {
    /// The pictures, of any size.
    pub pictures: Vec<Arc<Picture>>,
    /// The pieces, from back to front. They may reach outside the map's bounds.
    pub quads: Vec<Quad>,
    /// Whether to blend between pixels. Tiles take the nearest, or their neighbours would bleed in.
    pub smooth: bool,
    /// Whether the pictures already show the effect of the map's lights.
    pub is_lit: bool,
    /// Whether the map was opened [without its art](super::OpenOptions::skip_art).
    pub is_skipped: bool,
}

/// A parallelogram of a picture, laid on one in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// Its index in [`Art::pictures`].
    pub picture: usize,
    /// Its corners in the world, in order round it, either way.
    pub corners: [Point; 4],
    /// The same corners in the picture, in pixels from its top left.
    pub source: [[f32; 2]; 4],
    /// From 0 to 1.
    pub opacity: f32,
}

/// A decoded image.
#[derive(Clone)]
#[non_exhaustive]
pub struct Picture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// sRGB and straight alpha, four bytes a pixel, row by row from the top.
    pub pixels: Vec<u8>,
    /// The PNG, JPEG or WebP that it came from, so that saving loses nothing and takes no time.
    file: Option<Vec<u8>>,
    /// What a fogmap held for it, if that could not be decoded. Saving writes it back.
    pub(super) undecoded: Option<String>,
}

impl Picture {
    pub(super) fn new(width: u32, height: u32, pixels: Vec<u8>) -> Self {
        Self { width, height, pixels, file: None, undecoded: None }
    }

    /// One clear pixel, in place of the picture that `letters` should have been.
    pub(super) fn blank_for(letters: &str) -> Self {
        Self { undecoded: Some(letters.to_owned()), ..Self::new(1, 1, vec![0; 4]) }
    }

    /// Decodes an image file, unless it has more than `room` pixels.
    pub(super) fn decode(file: Vec<u8>, room: u64) -> Result<Self, String> {
        let (width, height) = Self::measure(&file, room)?;
        if is_aseprite(&file) {
            return Ok(Self::new(width, height, first_frame(&file, width as usize * height as usize)?));
        }
        let mut reader = reader(&file)?;
        let is_kept =
            matches!(reader.format(), Some(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP));
        reader.no_limits();
        let image = reader.decode().map_err(|error| error.to_string())?.into_rgba8();
        let (width, height) = image.dimensions();
        Ok(Self { file: is_kept.then_some(file), ..Self::new(width, height, image.into_raw()) })
    }

    /// The size that an image file's header gives, unless it is more than `room` pixels.
    pub(super) fn measure(file: &[u8], room: u64) -> Result<(u32, u32), String> {
        let (width, height) = match file.get(8..12) {
            Some(&[a, b, c, d]) if is_aseprite(file) => {
                (u16::from_le_bytes([a, b]).into(), u16::from_le_bytes([c, d]).into())
            }
            _ => reader(file)?.into_dimensions().map_err(|error| error.to_string())?,
        };
        match u64::from(width) * u64::from(height) {
            0 => Err("it has no pixels".to_owned()),
            pixels if pixels > room => {
                Err(format!("at {width} by {height} it takes the art past the limit of {MAX_PIXELS} pixels"))
            }
            _ => Ok((width, height)),
        }
    }

    /// As a PNG, JPEG or WebP file.
    pub(super) fn encoded(&self) -> Result<Cow<'_, [u8]>, image::ImageError> {
        if let Some(file) = &self.file {
            return Ok(Cow::Borrowed(file));
        }
        let mut png = Vec::new();
        PngEncoder::new(&mut png).write_image(
            &self.pixels,
            self.width,
            self.height,
            ExtendedColorType::Rgba8,
        )?;
        Ok(Cow::Owned(png))
    }

    pub(super) fn size(&self) -> Point {
        Point::new(self.width.into(), self.height.into())
    }
}

fn reader(file: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, String> {
    let format =
        image::guess_format(file).map_err(|_| "it is no PNG, JPEG, WebP, GIF, BMP or Aseprite image")?;
    Ok(ImageReader::with_format(Cursor::new(file), format))
}

fn is_aseprite(file: &[u8]) -> bool {
    file.get(4..6) == Some(&ASEPRITE_MARK) && image::guess_format(file).is_err()
}

fn first_frame(file: &[u8], pixel_count: usize) -> Result<Vec<u8>, String> {
    // The loader indexes by numbers that it takes from the file unchecked.
    let drawn = std::panic::catch_unwind(|| {
        let sprite = AsepriteFile::load(file).map_err(|_| "it is a damaged or tiled Aseprite file")?;
        let mut pixels = vec![0; 4 * pixel_count];
        sprite.render_frame(0, &mut pixels, &LayerSelection::Visible).map_err(|error| error.to_string())?;
        Ok(pixels)
    });
    drawn.unwrap_or_else(|_| Err("it is a damaged Aseprite file".to_owned()))
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.pixels == other.pixels
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Picture({} by {})", self.width, self.height)
    }
}
