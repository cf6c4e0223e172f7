//! A picture of the terrain, a little larger than the view, to copy from while the camera only pans.

use std::sync::{Arc, Weak};

use fogline::fog::Camera;
use fogline::fog::gpu::{self, Gpu};
use fogline::geometry::Point;
use glam::UVec2;

use super::terrain::{Ground, Part};
use super::view::View;
use super::{Shot, clear_to};
use crate::scene::Terrain;

/// In pixels, on each side.
const MARGIN: u32 = 160;
/// A larger picture is an export, which would only run out of memory sooner.
const MOST_PIXELS: u32 = 1 << 24;

pub struct Backcloth {
    view: View,
    /// What the last frame showed.
    last: Option<(Weak<Terrain>, Camera)>,
    painted: Option<(wgpu::TextureView, Camera)>,
}

impl Backcloth {
    pub fn new(gpu: &Gpu) -> Self {
        Self { view: View::new(gpu), last: None, painted: None }
    }

    /// Gets ready for `shot`, if it shows what the last did at the same zoom. Gives its camera, moved
    /// by up to half a pixel so that its pixels fall on the cloth's.
    pub fn align(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        ground: &mut Ground,
        format: wgpu::TextureFormat,
    ) -> Camera {
        let Shot { camera, frame, .. } = *shot;
        let size = camera.size + 2 * MARGIN;
        let fits = size.max_element() <= gpu.device.limits().max_texture_dimension_2d
            && size.x.saturating_mul(size.y) <= MOST_PIXELS;
        let terrain = frame.terrain.as_ref().filter(|_| fits && frame.backdrop.is_empty());
        let last =
            std::mem::replace(&mut self.last, terrain.map(|terrain| (Arc::downgrade(terrain), camera)));
        let is_steady = |terrain: &&Arc<Terrain>| {
            last.as_ref().is_some_and(|(known, last)| {
                known.as_ptr() == Arc::as_ptr(terrain)
                    && last.size == camera.size
                    && is_same_zoom(last, &camera)
            })
        };
        let Some(terrain) = terrain.filter(is_steady) else {
            self.painted = None;
            return camera;
        };
        let covers = |cloth: &Camera| {
            is_same_zoom(cloth, &camera)
                && (cloth.to_pixel(camera.top_left) - f64::from(MARGIN)).abs().max_element()
                    <= f64::from(MARGIN)
        };
        let cloth = match &self.painted {
            Some((_, cloth)) if covers(cloth) => *cloth,
            _ => {
                let margin = Point::splat(MARGIN.into());
                let cloth = Camera::new(
                    camera.to_world(-margin),
                    camera.to_world(camera.size.as_dvec2() + margin),
                    size,
                );
                let picture = self
                    .painted
                    .take()
                    .map_or_else(|| gpu.texture("backcloth", size, format), |(picture, _)| picture);
                self.view.aim(gpu, &cloth, terrain.origin_and_pace(), shot.pixels_per_point);
                let mut pass =
                    gpu::begin(encoder, "backcloth", [gpu::attach(&picture, clear_to(terrain.background))]);
                self.view.enter(&mut pass, &cloth);
                ground.draw(gpu, &mut pass, terrain, Part::Layers);
                self.painted.insert((picture, cloth)).1
            }
        };
        let corner = cloth.to_pixel(camera.top_left);
        let shift = (corner.round() - corner) / camera.scale();
        Camera::new(camera.top_left + shift, camera.bottom_right + shift, camera.size)
    }

    /// Copies what an aligned camera shows to `scene`. False if the terrain must be drawn instead.
    pub fn copy(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        camera: &Camera,
        scene: &wgpu::TextureView,
    ) -> bool {
        let Some((picture, cloth)) = &self.painted else { return false };
        let UVec2 { x, y } = cloth.to_pixel(camera.top_left).round().as_uvec2().min(UVec2::splat(2 * MARGIN));
        let from = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..picture.texture().as_image_copy()
        };
        encoder.copy_texture_to_texture(from, scene.texture().as_image_copy(), gpu::extent(camera.size, 1));
        true
    }
}

/// To well within a pixel across any picture, since a pan changes the scale by rounding.
fn is_same_zoom(a: &Camera, b: &Camera) -> bool {
    (a.scale() / b.scale() - 1.0).abs().max_element() < 1e-6
}
