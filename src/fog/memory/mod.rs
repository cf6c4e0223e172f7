//! What a team has seen, kept in world space.

mod file;
mod tiles;

use std::ops::Range;
use std::time::Instant;

use glam::{I64Vec2, UVec2};
use rayon::prelude::*;

use super::cull::Cull;
use super::gpu::{self, Gpu};
use super::painter::{Layer, LightMap, Painter, TILE};
use super::{Camera, FogError, Meshes, Vision, Work};
use crate::geometry::{Point, Rect};
pub use file::Saving;
use tiles::{Place, TILE_SIZE, Tiles};

/// A tile's outermost texels repeat its neighbours', so that filtering never needs two tiles.
const TILE_STRIDE: f64 = (TILE - 2) as f64;
/// A viewer's sight is remembered this many tiles to each side of its own, so that one with no range
/// in an endless world cannot take them all.
const REACH_IN_TILES: i64 = 7;

/// What one team has seen and when, in square tiles that are made as the world is explored.
///
/// A tile covers 510 by 510 texels and takes 2 MiB on the GPU. There are at most
/// [`MAX_TILES`](Self::MAX_TILES); after that, the tile that has gone unseen longest is forgotten to
/// make room.
pub struct Memory {
    gpu: Gpu,
    painter: Painter,
    texel: f64,
    /// In seconds. It starts at 1, since 0 in a texel means never.
    clock: f64,
    frame: u64,
    tiles: Tiles,
    /// The viewers that may see into each tile in this frame, and how many tiles away each is.
    visits: Vec<(Place, u32, i64)>,
    /// Each tile's turn, and its stretch of `visits`.
    turns: Vec<((bool, i64), Range<usize>)>,
    /// Sight and lights for each tile drawn in this frame.
    meshes: Vec<[Meshes; 2]>,
    light_map: Option<LightMap>,
    cull: Cull,
}

/// The tiles in a picture, for an effect to look up.
pub(super) struct Pages {
    pub size: UVec2,
    /// The picture's top left corner and its diagonal, in tiles from the table's corner.
    pub start: Point,
    pub span: Point,
}

impl Memory {
    /// The most tiles that a memory holds: 8,160 texels square, if they lie together.
    pub const MAX_TILES: u32 = 256;

    /// A memory of nothing. `texel` is its finest detail in world units: about a pixel at the usual
    /// zoom is right.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, texel: f64) -> Result<Self, FogError> {
        if !(texel.is_normal() && texel > 0.0) {
            return Err(FogError::TexelSize(texel));
        }
        let gpu = Gpu::new(device, queue);
        Ok(Self {
            painter: Painter::new(&gpu),
            tiles: Tiles::new(&gpu, 0, Self::MAX_TILES),
            gpu,
            texel,
            clock: 1.0,
            frame: 0,
            visits: Vec::new(),
            turns: Vec::new(),
            meshes: Vec::new(),
            light_map: None,
            cull: Cull::default(),
        })
    }

    /// Lowers the cap on tiles, to bound its size on the GPU. It never goes below those in use.
    #[must_use]
    pub fn with_cap(mut self, tiles: u32) -> Self {
        self.tiles.cap = tiles.clamp(self.tile_count().max(1), Self::MAX_TILES);
        self
    }

    /// Its finest detail, in world units.
    pub fn texel(&self) -> f64 {
        self.texel
    }

    /// How many tiles hold something.
    pub fn tile_count(&self) -> u32 {
        self.tiles.by_place.len() as u32
    }

    /// Forgets everything, and frees the tiles.
    pub fn reset(&mut self) {
        self.tiles = Tiles::new(&self.gpu, 0, self.tiles.cap);
    }

    /// Lets `seconds` pass, and adds all that `vision` sees, on screen or off. Call it at most once
    /// between submits.
    pub fn record(&mut self, encoder: &mut wgpu::CommandEncoder, vision: &Vision, seconds: f64) -> Work {
        self.clock += seconds.max(0.0);
        self.frame += 1;
        self.painter.set_clock(self.clock as f32);
        let started = Instant::now();
        let visited = self.find_visits(vision);
        let cull = if Layer::Memory.is_feathered(vision) {
            None
        } else {
            self.cull.run(vision, visited, self.texel)
        };
        if vision.night {
            self.light_map.get_or_insert_with(|| self.painter.light_map(TILE_SIZE));
        }
        let night = self.light_map.as_ref().filter(|_| vision.night);

        let (mut work, mut drawn) = (Work { mesh: started.elapsed(), ..Work::default() }, 0);
        for visits in self.turns.iter().map(|(_, stretch)| &self.visits[stretch.clone()]) {
            let place = visits[0].0;
            let camera = tile_camera(place, self.texel);
            self.meshes.resize_with(self.meshes.len().max(drawn + 1), Default::default);
            let [sight, lights] = &mut self.meshes[drawn];
            let meshed = sight.build_some(&camera, vision, visits.iter().map(|&(_, viewer, _)| viewer), cull);
            work += meshed;
            if meshed.triangles == 0 {
                continue;
            }
            let Some((layer, is_new)) = self.tiles.claim(&self.gpu, encoder, place, self.frame) else {
                break;
            };
            work += sight.upload(&self.gpu);
            if let Some(map) = night {
                work += lights.build_lights(&camera, vision, camera.bounds());
                work += lights.upload(&self.gpu);
                self.painter.draw_lights(encoder, lights, map);
            }
            let load = if is_new { gpu::CLEAR } else { gpu::KEEP };
            let targets = self.tiles.layers[layer as usize].each_ref().map(|view| gpu::attach(view, load));
            self.painter.draw(&mut gpu::begin(encoder, "memory", targets), sight, Layer::Memory, night);
            drawn += 1;
        }
        work
    }

    /// Gives the box around the tiles that are visited.
    fn find_visits(&mut self, vision: &Vision) -> Rect {
        self.visits.clear();
        for (view, viewer) in vision.views.iter().zip(0..).filter(|(view, _)| !view.is_empty()) {
            let bounds = view.bounds().grown(view.eye().face_depth + 2.0 * self.texel);
            let own = self.place_of(view.eye().position);
            let first = self.place_of(bounds.min).max(own - REACH_IN_TILES);
            let last = self.place_of(bounds.max).min(own + REACH_IN_TILES);
            for row in first.y..=last.y {
                let visit = |column| ([column, row], viewer, own.distance_squared(I64Vec2::new(column, row)));
                self.visits.extend((first.x..=last.x).map(visit));
            }
        }
        self.visits.par_sort_unstable();

        // Tiles that are held go first, so that none still in sight is given up for a new one. Then
        // come those nearest to an eye, in case there is no room for all.
        self.turns.clear();
        for visits in self.visits.chunk_by(|a, b| a.0 == b.0) {
            let start = self.turns.last().map_or(0, |(_, stretch)| stretch.end);
            let nearest = visits.iter().map(|visit| visit.2).min().unwrap_or_default();
            self.turns.push((
                (!self.tiles.by_place.contains_key(&visits[0].0), nearest),
                start..start + visits.len(),
            ));
        }
        self.turns.sort_unstable_by_key(|(turn, stretch)| (*turn, stretch.start));
        let tiles = self
            .turns
            .iter()
            .map(|(_, stretch)| tile_camera(self.visits[stretch.start].0, self.texel).bounds());
        tiles.fold(Rect::EMPTY, |visited, tile| visited.union(&tile))
    }

    fn place_of(&self, point: Point) -> I64Vec2 {
        // The bound keeps sums of places from overflowing.
        (point / (self.texel * TILE_STRIDE))
            .floor()
            .clamp(Point::splat(-1e18), Point::splat(1e18))
            .as_i64vec2()
    }

    /// Fills `table` with 1 more than the layer of each tile that `camera` shows, or with 0. Zoomed
    /// out past `limit` tiles to a side, the table covers the middle of the picture.
    pub(super) fn pages(&self, camera: &Camera, limit: u32, table: &mut Vec<u16>) -> Pages {
        let tile = self.texel * TILE_STRIDE;
        let most = Rect::centered(camera.bounds().center(), Point::splat(tile * f64::from(limit - 2)));
        let shown = camera.bounds().intersection(&most);
        let first = self.place_of(shown.min);
        let size = (self.place_of(shown.max) - first + 1).clamp(I64Vec2::ONE, I64Vec2::splat(limit.into()));
        table.clear();
        table.resize(size.element_product() as usize, 0);
        for (&place, tile) in &self.tiles.by_place {
            let cell = I64Vec2::from(place).saturating_sub(first);
            if cell.cmpge(I64Vec2::ZERO).all() && cell.cmplt(size).all() {
                table[(cell.y * size.x + cell.x) as usize] = tile.layer as u16 + 1;
            }
        }
        let span = (camera.bottom_right - camera.top_left) / tile;
        Pages { size: size.as_uvec2(), start: camera.top_left / tile - first.as_dvec2(), span }
    }

    pub(super) fn arrays(&self) -> &[wgpu::TextureView; 2] {
        &self.tiles.arrays
    }

    pub(super) fn clock(&self) -> f32 {
        self.clock as f32
    }
}

fn tile_camera(place: Place, texel: f64) -> Camera {
    let corner = I64Vec2::from(place).as_dvec2() * TILE_STRIDE - 1.0;
    Camera::new(corner * texel, (corner + f64::from(TILE)) * texel, TILE_SIZE)
}
