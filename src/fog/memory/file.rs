//! Saving and loading a memory.

mod layout;

use layout::{Header, tile_to_bytes};
use rayon::prelude::*;

use super::Memory;
use super::tiles::{Place, TILE_SIZE, Tile, Tiles};
use crate::fog::FogError;
use crate::fog::gpu::{Download, Gpu, layer_of};
use crate::fog::painter::TILE;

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
            Ok(tile_to_bytes(place, &texels))
        };
        let tiles: Result<Vec<_>, FogError> = self.tiles.into_par_iter().map(pack).collect();
        Ok([self.header, tiles?.concat()].concat())
    }
}

impl Memory {
    /// Starts to copy all that it holds off the GPU.
    pub fn save(&self, encoder: &mut wgpu::CommandEncoder) -> Saving {
        let header = Header { tiles: self.tile_count(), texel: self.texel, clock: self.clock }.to_bytes();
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
    pub fn load(device: &wgpu::Device, queue: &wgpu::Queue, mut bytes: &[u8]) -> Result<Self, FogError> {
        let header = Header::read(&mut bytes, Self::MAX_TILES).map_err(FogError::SavedMemory)?;
        let mut memory = Self::new(device, queue, header.texel)?;
        memory.clock = header.clock;
        memory.tiles = Tiles::new(&memory.gpu, header.tiles, Self::MAX_TILES);
        memory.frame = header.tiles.into();
        for (tile, layer) in header.read_tiles(bytes, 2 * PICTURE_BYTES).zip(0..) {
            let (place, texels) = tile.map_err(FogError::SavedMemory)?;
            memory.tiles.by_place.insert(place, Tile { layer, seen_in: layer.into() });
            for (array, picture) in memory.tiles.arrays.iter().zip(texels.chunks(PICTURE_BYTES)) {
                memory.gpu.write_texels(layer_of(array.texture(), layer), TILE_SIZE, picture);
            }
        }
        Ok(memory)
    }
}
