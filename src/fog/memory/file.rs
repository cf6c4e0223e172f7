//! Saving and loading a memory. docs/library.md describes the format.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use rayon::prelude::*;

use super::Memory;
use super::tiles::{Place, TILE_SIZE, Tile, Tiles};
use crate::fog::FogError;
use crate::fog::gpu::{Download, Gpu, layer_of};
use crate::fog::painter::TILE;

const MAGIC: &[u8] = b"fogline memory\n\0";
const VERSION: u32 = 1;
/// One of a tile's two pictures.
const PICTURE_BYTES: usize = (4 * TILE * TILE) as usize;

/// A memory on its way from the GPU. Submit the encoder, then call [`finish`](Self::finish).
#[derive(Debug)]
#[must_use]
pub struct Saving {
    gpu: Gpu,
    header: Vec<u8>,
    tiles: Vec<(Place, [Download; 2])>,
}

impl Saving {
    /// Waits for the GPU, and returns the bytes for [`Memory::load`].
    pub fn finish(self) -> Result<Vec<u8>, FogError> {
        let pack = |(place, pictures): (Place, [Download; 2])| {
            let mut texels = Vec::with_capacity(2 * PICTURE_BYTES);
            pictures.into_iter().try_for_each(|picture| picture.finish(&self.gpu, &mut texels))?;
            let packed = compress_to_vec_zlib(&texels, 3);
            let length = (packed.len() as u32).to_le_bytes();
            Ok([&place[0].to_le_bytes()[..], &place[1].to_le_bytes(), &length, &packed].concat())
        };
        let tiles: Result<Vec<_>, FogError> = self.tiles.into_par_iter().map(pack).collect();
        Ok([self.header, tiles?.concat()].concat())
    }
}

impl Memory {
    /// Starts to copy all that it holds off the GPU.
    pub fn save(&self, encoder: &mut wgpu::CommandEncoder) -> Saving {
        let [version, count] = [VERSION, self.tile_count()].map(u32::to_le_bytes);
        let header = [MAGIC, &version, &count, &self.texel.to_le_bytes(), &self.clock.to_le_bytes()].concat();
        let mut tiles: Vec<_> = self.tiles.by_place.iter().collect();
        tiles.sort_by_key(|(_, tile)| tile.seen_in);
        let download = |(&place, tile): (&Place, &Tile)| {
            let start =
                |array: &wgpu::TextureView| Download::start(&self.gpu, encoder, array.texture(), tile.layer);
            (place, self.tiles.arrays.each_ref().map(start))
        };
        Saving { gpu: self.gpu.clone(), header, tiles: tiles.into_iter().map(download).collect() }
    }

    /// The memory that was saved as `bytes`.
    pub fn load(device: &wgpu::Device, queue: &wgpu::Queue, bytes: &[u8]) -> Result<Self, FogError> {
        let rest = &mut bytes.strip_prefix(MAGIC).ok_or_else(|| refused("it is not a fogline memory"))?;
        let version = u32::from_le_bytes(take(rest)?);
        if version != VERSION {
            return Err(refused(format!(
                "it has version {version}, and this release reads version {VERSION}"
            )));
        }
        let count = u32::from_le_bytes(take(rest)?);
        if count > Self::MAX_TILES {
            return Err(refused(format!("it has {count} tiles, and the limit is {}", Self::MAX_TILES)));
        }
        let mut memory = Self::new(device, queue, f64::from_le_bytes(take(rest)?))?;
        memory.clock = f64::from_le_bytes(take(rest)?);
        if !(1.0..1e30).contains(&memory.clock) {
            return Err(refused("its clock is damaged"));
        }
        memory.tiles = Tiles::new(&memory.gpu, count, Self::MAX_TILES);
        memory.frame = count.into();
        for layer in 0..count {
            let place = [i64::from_le_bytes(take(rest)?), i64::from_le_bytes(take(rest)?)];
            let length = u32::from_le_bytes(take(rest)?) as usize;
            let packed = rest.split_off(..length).ok_or_else(cut_short)?;
            let texels = decompress_to_vec_zlib_with_limit(packed, 2 * PICTURE_BYTES).unwrap_or_default();
            let repeats =
                memory.tiles.by_place.insert(place, Tile { layer, seen_in: layer.into() }).is_some();
            if repeats || texels.len() != 2 * PICTURE_BYTES {
                return Err(refused(format!("tile {} of {count} is damaged", layer + 1)));
            }
            for (array, picture) in memory.tiles.arrays.iter().zip(texels.chunks(PICTURE_BYTES)) {
                memory.gpu.write_texels(layer_of(array.texture(), layer), TILE_SIZE, picture);
            }
        }
        Ok(memory)
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], FogError> {
    let (first, rest) = bytes.split_first_chunk().ok_or_else(cut_short)?;
    *bytes = rest;
    Ok(*first)
}

fn cut_short() -> FogError {
    refused("it is cut short")
}

fn refused(cause: impl Into<String>) -> FogError {
    FogError::SavedMemory(cause.into())
}
