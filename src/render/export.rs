//! Pixels to PNG and GIF files.

use std::path::Path;

use anyhow::{Context, Result};
use fogline::files::write_atomically;
use glam::UVec2;
use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use rayon::prelude::*;

/// In hundredths of a second: the nearest to a tick that viewers honour.
const GIF_DELAY: u16 = 2;
/// About this many pixels of each frame choose its palette.
const PALETTE_SAMPLES: usize = 25_000;

/// Writes a file all at once, or says which could not be written.
pub fn save(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_atomically(path, bytes).with_context(|| format!("{}: cannot write it", path.display()))
}

pub fn encode_png(size: UVec2, rgba: &[u8]) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    PngEncoder::new(&mut png).write_image(rgba, size.x, size.y, image::ExtendedColorType::Rgba8)?;
    Ok(png)
}

/// A looping GIF, encoded on all cores as its frames come in.
pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
    waiting: Vec<Vec<u8>>,
}

impl Animation {
    pub fn new(size: UVec2) -> Result<Self> {
        let side =
            |pixels: u32| u16::try_from(pixels).ok().context("the limit for a side of a GIF is 65535 pixels");
        let size = [side(size.x)?, side(size.y)?];
        let mut encoder = gif::Encoder::new(Vec::new(), size[0], size[1], &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, size, waiting: Vec::new() })
    }

    pub fn add(&mut self, rgba: Vec<u8>) -> Result<()> {
        self.waiting.push(rgba);
        if self.waiting.len() >= rayon::current_num_threads() { self.flush() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.flush()?;
        Ok(self.encoder.into_inner()?)
    }

    fn flush(&mut self) -> Result<()> {
        let encode = |mut rgba: Vec<u8>| {
            let speed = (rgba.len() / 4 / PALETTE_SAMPLES).clamp(1, 30) as i32;
            rgba.chunks_exact_mut(4).for_each(|pixel| pixel[3] = 255);
            // A palette goes by area, and would turn small figures grey. Extra rows give each shade a say.
            let [width, height] = self.size;
            let (length, padded) = (rgba.len(), height.saturating_add(height / 4));
            let extra = 4 * usize::from(width) * usize::from(padded - height);
            rgba.extend(shades_in(&rgba).into_iter().flatten().cycle().take(extra));
            let mut frame = gif::Frame::from_rgba_speed(width, padded, &mut rgba, speed);
            frame.buffer.to_mut().truncate(length / 4);
            (frame.height, frame.delay) = (height, GIF_DELAY);
            frame.make_lzw_pre_encoded();
            frame
        };
        let frames: Vec<_> = std::mem::take(&mut self.waiting).into_par_iter().map(encode).collect();
        Ok(frames.iter().try_for_each(|frame| self.encoder.write_lzw_pre_encoded_frame(frame))?)
    }
}

/// One pixel for each colour that differs from the others in its top four bits.
fn shades_in(rgba: &[u8]) -> Vec<[u8; 4]> {
    let mut shades = vec![None; 1 << 12];
    for &pixel in rgba.as_chunks::<4>().0 {
        shades[pixel[..3].iter().fold(0, |index, level| index << 4 | usize::from(level >> 4))] = Some(pixel);
    }
    shades.into_iter().flatten().collect()
}
