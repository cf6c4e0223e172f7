//! Draws a frame's description: the mask, memory, the world, the effects, then the markers. The
//! window, `render`, `bench` and the tests all come through here.

mod backcloth;
mod compiler;
mod device;
mod effects;
mod export;
mod hud;
mod marks;
mod offscreen;
mod overdraw;
mod overlays;
mod pictures;
mod settings;
mod sheets;
mod sighting;
mod still;
mod stopwatch;
mod terrain;
mod text;
mod trial;
mod view;

use std::time::Duration;

use anyhow::Result;
use fogline::fog::gpu::{self, Gpu};
use fogline::fog::{Camera, Inputs, Mask, Memory, Work};
use fogline::geometry::Point;
use fogline::sight::World;
use fogline::timing::{Stage, Timings};

use crate::scene::{Color, Frame, Mark, Terrain};
use backcloth::Backcloth;
pub use compiler::{Compiler, UserImage, load_image, load_shader};
pub use device::{Adapter, no_adapter};
pub use effects::{Effects, Side};
pub use export::{Animation, encode_png, save};
pub use hud::{Hud, show_plate};
use marks::{Brushes, Marks};
pub use offscreen::{Offscreen, read_pixels};
use overdraw::Overdraw;
pub use overlays::Overlays;
pub use sighting::{Choice, Needs, Sighting, Technique};
pub use still::Still;
use stopwatch::Stopwatch;
use terrain::{Ground, Part};
pub use text::{ACCENT, show_text};
use view::View;

/// The user's choices about how any scene is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub technique: Technique,
    pub reveal: bool,
    pub hud: bool,
    pub overlays: Overlays,
    /// Whether to remember even while no effect reads memory, since the next one may.
    pub always_remember: bool,
}

/// One frame to draw.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub world: &'a World,
    pub frame: &'a Frame,
    pub look: &'a Look,
    pub camera: Camera,
    /// Seconds since the start, and since the last frame.
    pub time: f64,
    pub elapsed: f64,
    /// From 0 to 1.
    pub cursor: [f32; 2],
    pub pixels_per_point: f32,
}

/// What a frame took. The GPU's times are those of the last frame that it finished.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub timings: Timings,
    /// The GPU's time for the effects that are compared.
    pub rival: Option<Duration>,
    pub viewers: usize,
    pub corners: usize,
    pub work: Work,
}

/// A frame's marks, in the order that they are drawn. The last two lie over the effect.
struct Layers {
    backdrop: Marks,
    fixtures: Marks,
    entities: Marks,
    glows: Marks,
    markers: Marks,
}

pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    sighting: Sighting,
    mask: Mask,
    mask_layout: wgpu::BindGroupLayout,
    /// By team.
    memories: Vec<Memory>,
    /// The team and the round that the last frame showed.
    team: usize,
    round: u32,
    scene: wgpu::TextureView,
    view: View,
    ground: Ground,
    backcloth: Backcloth,
    brushes: Brushes,
    layers: Layers,
    markers: Vec<Mark>,
    overdraw: Option<Overdraw>,
    stopwatch: Option<Stopwatch>,
    report: Report,
}

impl Renderer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let view = View::new(gpu);
        Self {
            gpu: gpu.clone(),
            format,
            sighting: Sighting::default(),
            mask: Mask::new(&gpu.device, &gpu.queue),
            mask_layout: gpu.layout(&[gpu::TEXTURE]),
            memories: Vec::new(),
            team: 0,
            round: 0,
            scene: gpu.texture("scene", glam::UVec2::ONE, format),
            ground: Ground::new(gpu, format, &view),
            backcloth: Backcloth::new(gpu),
            brushes: Brushes::new(gpu, format, &view),
            layers: Layers {
                backdrop: Marks::everywhere(),
                fixtures: Marks::everywhere(),
                entities: Marks::only_in_sight(),
                glows: Marks::only_in_sight(),
                markers: Marks::everywhere(),
            },
            view,
            markers: Vec::new(),
            overdraw: None,
            stopwatch: Stopwatch::new(gpu),
            report: Report::default(),
        }
    }

    /// The picture takes the top left of `target`, which may be larger than the camera's size.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        effects: &mut Effects,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        let Shot { world, frame, look, mut camera, .. } = *shot;
        let mut needs = effects.needs();
        camera.check(&self.gpu.device)?;
        if needs.scene {
            camera = self.backcloth.align(&self.gpu, encoder, shot, &mut self.ground, self.format);
        }
        let shot = &Shot { camera, ..*shot };
        needs.memory |= look.always_remember;
        if std::mem::replace(&mut self.team, frame.team) != frame.team {
            effects.forget();
        }
        if std::mem::replace(&mut self.round, frame.round) != frame.round {
            self.memories.clear();
            effects.forget();
        }
        self.prepare(shot, needs)?;
        let reveal = look.reveal || frame.revealed;

        self.stamp(encoder);
        self.mask.draw(encoder);
        self.stamp(encoder);
        for (team, memory) in self.memories.iter_mut().enumerate() {
            // A polygon is meshed again for each tile that it touches, so the cheap mesher does it.
            let technique = Technique { mesher: fogline::fog::Mesher::Fan, ..look.technique };
            self.report.work += memory.record(
                encoder,
                &self.sighting.vision(team, world, frame, technique, needs),
                shot.elapsed,
            );
        }
        self.stamp(encoder);
        let mask =
            self.gpu.bind(&self.mask_layout, [wgpu::BindingResource::TextureView(self.mask.texture())]);
        if needs.scene {
            self.draw_scene(encoder, shot, &mask);
        }
        self.stamp(encoder);

        let mut inputs = Inputs::new(&self.scene, &self.mask).at_time(shot.time as f32);
        (inputs.memory, inputs.cursor, inputs.reveal) = (self.memories.get(frame.team), shot.cursor, reveal);
        inputs.ground = frame.terrain.as_deref().map(Terrain::origin_and_pace);
        let divide = effects.divide(camera.size.x);
        for (stack, columns) in [(&mut effects.main, 0..divide), (&mut effects.rival, divide..camera.size.x)]
        {
            inputs.columns = Some(columns);
            stack.apply(encoder, &inputs, target);
            self.stopwatch.iter_mut().for_each(|stopwatch| stopwatch.stamp(encoder));
        }

        if look.overlays.overdraw {
            let overdraw =
                self.overdraw.get_or_insert_with(|| Overdraw::new(&self.gpu, self.format, &self.view));
            overdraw.draw(&self.gpu, encoder, (&self.mask, &camera), &self.view, target);
        }
        self.markers.clear();
        let dressed = look.hud && needs.dressing;
        let views = &self.sighting.views[frame.team];
        look.overlays.draw(world, views, self.mask.triangles(), camera.bounds(), &mut self.markers);
        self.markers.extend(frame.markers.iter().filter(|_| dressed));
        let Layers { glows, markers, .. } = &mut self.layers;
        glows.prepare(&mut self.brushes, shot, if dressed { &frame.glows } else { &[] })?;
        markers.prepare(&mut self.brushes, shot, &self.markers)?;
        self.draw_over(encoder, shot, dressed && reveal, &mask, target);
        self.report.timings[Stage::Mesh] = Some(self.report.work.mesh);
        self.report.timings[Stage::Upload] = Some(self.report.work.upload);
        Ok(())
    }

    /// What the last frame took.
    pub fn report(&mut self) -> Report {
        if let Some([mask, memory, world, effect, rival]) = self.stopwatch.as_mut().and_then(Stopwatch::laps)
        {
            let laps = [
                (Stage::Mask, mask),
                (Stage::Memory, memory),
                (Stage::World, world),
                (Stage::Effect, effect),
            ];
            laps.into_iter().for_each(|(stage, lap)| self.report.timings[stage] = Some(lap));
            self.report.rival = Some(rival);
        }
        self.report
    }

    /// Each team's memory.
    pub fn memories(&mut self) -> &mut Vec<Memory> {
        &mut self.memories
    }

    fn prepare(&mut self, shot: &Shot, needs: Needs) -> Result<()> {
        let Shot { world, frame, look, camera, .. } = *shot;
        self.report = self.sighting.look(world, frame, look.technique, needs)?;
        self.report.work = self
            .mask
            .prepare(&camera, &self.sighting.vision(frame.team, world, frame, look.technique, needs))?;

        let texel = frame.memory_texel.filter(|_| needs.memory);
        self.memories.retain(|memory| Some(memory.texel()) == texel);
        self.memories.truncate(self.sighting.views.len());
        while let Some(texel) = texel.filter(|_| self.memories.len() < self.sighting.views.len()) {
            self.memories.push(Memory::new(&self.gpu.device, &self.gpu.queue, texel)?);
        }
        if needs.scene && gpu::size_of_view(&self.scene) != camera.size {
            self.scene = self.gpu.texture("scene", camera.size, self.format);
        }
        for sheet in frame.sheets {
            self.brushes.sheets.load(sheet)?;
        }
        if needs.scene {
            self.layers.backdrop.prepare(&mut self.brushes, shot, &frame.backdrop)?;
            self.layers.fixtures.prepare(&mut self.brushes, shot, &frame.fixtures)?;
            self.layers.entities.prepare(&mut self.brushes, shot, &frame.entities)?;
        }
        let ground = frame.terrain.as_deref().map_or((Point::ZERO, 1.0), Terrain::origin_and_pace);
        self.view.aim(&self.gpu, &camera, ground, shot.pixels_per_point);
        Ok(())
    }

    fn draw_scene(&mut self, encoder: &mut wgpu::CommandEncoder, shot: &Shot, mask: &wgpu::BindGroup) {
        let background = shot.frame.terrain.as_ref().map(|terrain| terrain.background).unwrap_or_default();
        let is_copied = self.backcloth.copy(encoder, &shot.camera, &self.scene);
        let load = if is_copied { gpu::KEEP } else { clear_to(background) };
        let mut pass = gpu::begin(encoder, "scene", [gpu::attach(&self.scene, load)]);
        self.view.enter(&mut pass, &shot.camera);
        let Layers { backdrop, fixtures, entities, .. } = &self.layers;
        backdrop.draw(&self.brushes, &mut pass, mask);
        if let Some(terrain) = shot.frame.terrain.as_ref().filter(|_| !is_copied) {
            self.ground.draw(&self.gpu, &mut pass, terrain, Part::Layers);
        }
        fixtures.draw(&self.brushes, &mut pass, mask);
        entities.draw(&self.brushes, &mut pass, mask);
    }

    fn draw_over(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        outlines: bool,
        mask: &wgpu::BindGroup,
        target: &wgpu::TextureView,
    ) {
        let Layers { glows, markers, .. } = &self.layers;
        let outlined = shot.frame.terrain.as_ref().filter(|_| outlines);
        if outlined.is_none() && glows.is_empty() && markers.is_empty() {
            return;
        }
        let mut pass = gpu::begin(encoder, "markers", [gpu::attach(target, gpu::KEEP)]);
        self.view.enter(&mut pass, &shot.camera);
        if let Some(terrain) = outlined {
            self.ground.draw(&self.gpu, &mut pass, terrain, Part::Outlines);
        }
        glows.draw(&self.brushes, &mut pass, mask);
        markers.draw(&self.brushes, &mut pass, mask);
    }

    fn stamp(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.stamp(encoder);
        }
    }
}

pub fn clear_to(color: Color) -> wgpu::LoadOp<wgpu::Color> {
    let [r, g, b] = [0, 1, 2].map(|channel| egui::ecolor::linear_f32_from_gamma_u8(color.0[channel]).into());
    wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 })
}
