//! The tiles of a memory: which layer of the textures holds which square of the world.

use std::collections::BTreeMap;

use glam::UVec2;

use crate::fog::gpu::{self, Gpu};
use crate::fog::painter::{MEMORY_FORMATS, TILE};

/// A tile's column and row.
pub type Place = [i64; 2];

pub const TILE_SIZE: UVec2 = UVec2::splat(TILE);

#[derive(Clone, Copy)]
pub struct Tile {
    pub layer: u32,
    /// The number of the frame in which it was last seen.
    pub seen_in: u64,
}

pub struct Tiles {
    pub by_place: BTreeMap<Place, Tile>,
    pub cap: u32,
    /// As arrays, in the order of `MEMORY_FORMATS`.
    pub arrays: [wgpu::TextureView; 2],
    /// Each layer of them by itself.
    pub layers: Vec<[wgpu::TextureView; 2]>,
}

impl Tiles {
    pub fn new(gpu: &Gpu, room: u32, cap: u32) -> Self {
        // OpenGL takes one layer for a plain texture, and a multiple of six for a cube.
        let room = room.max(2).next_power_of_two();
        let textures = MEMORY_FORMATS.map(|format| gpu.layers("memory", TILE_SIZE, format, room));
        let layer = |base_array_layer| wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer,
            array_layer_count: Some(1),
            ..Default::default()
        };
        let views = |about: &wgpu::TextureViewDescriptor| {
            textures.each_ref().map(|texture| texture.create_view(about))
        };
        let layers = (0..room).map(|number| views(&layer(number))).collect();
        Self { by_place: BTreeMap::new(), cap, arrays: views(&Default::default()), layers }
    }

    /// The layer for `place`, and whether it is new and must be cleared. At the cap, it is taken from
    /// the tile that has gone unseen longest, unless every one was seen in this `frame`.
    pub fn claim(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        place: Place,
        frame: u64,
    ) -> Option<(u32, bool)> {
        if let Some(tile) = self.by_place.get_mut(&place) {
            tile.seen_in = frame;
            return Some((tile.layer, false));
        }
        let mut layer = self.by_place.len() as u32;
        if layer >= self.cap {
            let stale = self.by_place.iter().filter(|(_, tile)| tile.seen_in < frame);
            let (&stalest, _) = stale.min_by_key(|(_, tile)| tile.seen_in)?;
            layer = self.by_place.remove(&stalest)?.layer;
        } else if layer as usize == self.layers.len() {
            self.grow(gpu, encoder);
        }
        self.by_place.insert(place, Tile { layer, seen_in: frame });
        Some((layer, true))
    }

    fn grow(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        let room = self.layers.len() as u32;
        let larger = Self::new(gpu, 2 * room, self.cap);
        for (old, new) in self.arrays.iter().zip(&larger.arrays) {
            // OpenGL copies only one layer at a time.
            for layer in 0..room {
                let [from, to] = [old, new].map(|array| gpu::layer_of(array.texture(), layer));
                encoder.copy_texture_to_texture(from, to, gpu::extent(TILE_SIZE, 1));
            }
        }
        (self.arrays, self.layers) = (larger.arrays, larger.layers);
    }
}
