//! What one team sees now, as a picture.

use glam::UVec2;

use super::gpu::{self, Gpu};
use super::painter::{Layer, LightMap, MASK_FORMAT, Painter};
use super::samples::Samples;
use super::{Camera, FogError, Meshes, Vision, Work};
use crate::geometry::{Point, Rect};
use crate::sight::Visibility;

/// What one team sees now, and where the lights fall, as textures of the picture's size.
pub struct Mask {
    gpu: Gpu,
    painter: Painter,
    sight: Meshes,
    lights: Meshes,
    /// Kept only while edges are hard.
    samples: Option<Samples>,
    resolved: wgpu::TextureView,
    /// Kept only while there are lights, or it is night.
    light_map: Option<LightMap>,
    night: bool,
    is_prepared: bool,
    pub(super) camera: Camera,
    pub(super) ambient: [f32; 3],
    /// Where the first viewer is.
    pub(super) first_eye: Point,
}

impl Mask {
    /// A mask in which nothing is seen.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let gpu = Gpu::new(device, queue);
        let resolved = gpu.texture("mask", UVec2::ONE, MASK_FORMAT);
        Self {
            painter: Painter::new(&gpu),
            gpu,
            sight: Meshes::default(),
            lights: Meshes::default(),
            samples: None,
            resolved,
            light_map: None,
            night: false,
            is_prepared: false,
            camera: Camera::new(Point::ZERO, Point::ONE, UVec2::ONE),
            ambient: [1.0; 3],
            first_eye: Point::ZERO,
        }
    }

    /// Meshes the polygons that `camera` shows, and uploads them.
    pub fn prepare(&mut self, camera: &Camera, vision: &Vision) -> Result<Work, FogError> {
        camera.check(&self.gpu.device)?;
        self.is_prepared = true;
        if camera.size != self.camera.size {
            self.resolved = self.gpu.texture("mask", camera.size, MASK_FORMAT);
            (self.samples, self.light_map) = (None, None);
        }
        (self.camera, self.ambient, self.night) = (*camera, vision.ambient, vision.night);
        self.first_eye = vision.views.first().map_or(camera.bounds().center(), |view| view.eye().position);

        let mut work = self.sight.build(camera, vision);
        work += self.sight.upload(&self.gpu);
        // At night each pixel reads the light at its own place in the target.
        let drawn = if vision.night { [UVec2::ZERO, camera.size] } else { self.sight.pixels };
        self.samples = (!Layer::Mask.is_feathered(vision))
            .then(|| Samples::over(&self.gpu, drawn, camera.size, self.samples.take()));
        if vision.night || !vision.pools().is_empty() {
            self.light_map.get_or_insert_with(|| self.painter.light_map(camera.size));
            let seen = |view: &Visibility| view.bounds().grown(2.0 * view.eye().face_depth);
            let mut area = camera.bounds();
            if !vision.lights_unseen {
                area = area.intersection(
                    &vision.views.iter().fold(Rect::EMPTY, |area, view| area.union(&seen(view))),
                );
            }
            work += self.lights.build_lights(camera, vision, area);
            work += self.lights.upload(&self.gpu);
        } else {
            self.light_map = None;
        }
        Ok(work)
    }

    /// Draws what was prepared.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(map) = &self.light_map {
            self.painter.draw_lights(encoder, &self.lights, map);
        }
        let night = self.light_map.as_ref().filter(|_| self.night);
        let paint = |pass: &mut wgpu::RenderPass| self.painter.draw(pass, &self.sight, Layer::Mask, night);
        match &self.samples {
            Some(samples) => samples.draw(encoder, &self.resolved, paint),
            None => paint(&mut gpu::begin(encoder, "mask", [gpu::attach(&self.resolved, gpu::CLEAR)])),
        }
    }

    /// The mask, in `Rg8Unorm`. Red is sight over open ground, from 0 to 1: clip entities by it.
    /// Green is the faces of solids. A new size of picture makes a new texture.
    pub fn texture(&self) -> &wgpu::TextureView {
        &self.resolved
    }

    /// The lights, in `Rgba16Float`, if there are any: their summed colour, and in alpha how far any
    /// reaches the pixel.
    pub fn light(&self) -> Option<&wgpu::TextureView> {
        self.light_map.as_ref().map(|map| &map.view)
    }

    /// The triangles that were prepared, in world coordinates: for looking at a mesher's work.
    #[doc(hidden)]
    pub fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        let half = self.camera.size.as_dvec2() / 2.0;
        let to_world = move |clip: glam::Vec2| {
            self.camera.to_world(half + half * Point::new(clip.x.into(), (-clip.y).into()))
        };
        self.sight.triangles().map(move |triangle| triangle.map(to_world))
    }

    pub(super) fn assert_prepared(&self) {
        assert!(self.is_prepared, "the mask is empty: call `Mask::prepare` and `Mask::draw` first");
    }

    pub(super) fn assert_size_of(&self, what: &str, picture: &wgpu::TextureView) {
        let (size, given) = (self.camera.size, gpu::size_of_view(picture));
        // A view does not tell which of its texture's levels it shows.
        let fits =
            (0..picture.texture().mip_level_count()).any(|level| (given >> level).max(UVec2::ONE) == size);
        assert!(fits, "the {what} is {}x{}, but the camera is {}x{}", given.x, given.y, size.x, size.y);
    }

    pub(super) fn light_or_darkness(&self) -> &wgpu::TextureView {
        self.light().unwrap_or(self.painter.darkness())
    }
}
