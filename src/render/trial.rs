//! Tries an effect on a few pixels, so that a very slow one is refused before it can hang the program.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use fogline::fog::gpu::Gpu;
use fogline::fog::{Camera, Effect, Inputs, Mask, Memory, Params, Shader, Vision};
use fogline::geometry::Rect;
use fogline::sight::{Eye, Light, Lights, World};
use glam::UVec2;

use super::Adapter;

/// An effect is refused if a picture of this size would take longer than this.
const FULL_SIZE: UVec2 = UVec2::new(1280, 720);
const LONGEST_FRAME: Duration = Duration::from_secs(2);
/// Each is tried in turn, while the last was too quick to judge by. No side is a power of two, for which
/// a software driver would compile the effect a second time.
const SIZES: [UVec2; 4] = [UVec2::new(7, 5), UVec2::new(40, 22), UVec2::new(160, 90), UVec2::new(320, 180)];
/// Well above the wait behind a pass of the window's, which a software driver draws on the same threads.
const LONG_ENOUGH_TO_JUDGE: Duration = Duration::from_millis(125);
const TRIES: usize = 4;
/// For the first draw, which may include a software driver's compiling.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Trial {
    adapter: Adapter,
    format: wgpu::TextureFormat,
    /// A device of its own, so that an endless shader blocks no queue that the window needs.
    stage: Option<Stage>,
}

/// A little of everything that an effect can read.
struct Stage {
    gpu: Gpu,
    memory: Memory,
    /// A mask, a scene and a target for each size.
    sets: Vec<(Mask, [wgpu::TextureView; 2])>,
}

impl Trial {
    pub fn new(adapter: &Adapter, format: wgpu::TextureFormat) -> Self {
        Self { adapter: adapter.clone(), format, stage: None }
    }

    pub fn run(&mut self, shader: &Shader, params: &Params) -> Result<()> {
        let stage = self.stage.take().map_or_else(|| Stage::new(&self.adapter, self.format), Ok)?;
        let mut effect = Effect::new(&stage.gpu.device, &stage.gpu.queue, self.format, shader)?;
        effect.params_mut().clone_from(params);
        let Some(estimate) = stage.estimate(&mut effect) else {
            // Dropping a device waits for its work, which may never end.
            std::mem::forget((stage, effect));
            bail!(shader.error(
                "this effect is too slow: a few pixels took seconds. Look for a loop that does not end"
            ));
        };
        self.stage = Some(stage);
        if estimate > LONGEST_FRAME {
            bail!(shader.error(format!(
                "this effect is too slow: a {}x{} frame would take about {:.0} seconds on {}, and the limit is {}",
                FULL_SIZE.x,
                FULL_SIZE.y,
                estimate.as_secs_f64(),
                self.adapter.name(),
                LONGEST_FRAME.as_secs(),
            )));
        }
        Ok(())
    }
}

impl Stage {
    fn new(adapter: &Adapter, format: wgpu::TextureFormat) -> Result<Self> {
        let gpu = adapter.open()?;
        let (world, eye) = (World::default(), Eye::at([0.0, 0.0]).with_range(8.0));
        let views = [world.see(&eye)?];
        let mut lights = Lights::default();
        lights.shine(&world, &[Light::new(eye, [1.0; 3])])?;
        let vision = Vision::of(&views).with_lights(&lights, [0.5; 3]);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut sets = Vec::new();
        for size in SIZES {
            let mut mask = Mask::new(&gpu.device, &gpu.queue);
            mask.prepare(&Camera::fit(Rect::centered([0.0, 0.0], [32.0, 18.0]), size), &vision)?;
            mask.draw(&mut encoder);
            sets.push((mask, [(); 2].map(|()| gpu.texture("trial", size, format))));
        }
        gpu.queue.submit([encoder.finish()]);
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(Self { memory: Memory::new(&gpu.device, &gpu.queue, 1.0)?, gpu, sets })
    }

    /// How long a full frame would take, unless the trial itself did not finish.
    fn estimate(&self, effect: &mut Effect) -> Option<Duration> {
        let mut estimate = Duration::ZERO;
        for (set, size) in self.sets.iter().zip(SIZES) {
            let scaled = |time: Duration| time * (FULL_SIZE.element_product() / size.element_product());
            // Compiling, a busy machine and the window's own frames can only add time, so one quick draw
            // settles a size, and only a slow one is tried again.
            let mut least = Duration::MAX;
            for _ in 0..TRIES {
                least = least.min(self.time(effect, set)?);
                if least < LONG_ENOUGH_TO_JUDGE {
                    break;
                }
            }
            estimate = scaled(least);
            if estimate <= LONGEST_FRAME || least >= LONG_ENOUGH_TO_JUDGE {
                break;
            }
        }
        Some(estimate)
    }

    fn time(
        &self,
        effect: &mut Effect,
        (mask, [scene, target]): &(Mask, [wgpu::TextureView; 2]),
    ) -> Option<Duration> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        effect.apply(&mut encoder, &Inputs::new(scene, mask).with_memory(&self.memory).at_time(1.0), target);
        let started = Instant::now();
        let submission_index = Some(self.gpu.queue.submit([encoder.finish()]));
        self.gpu.device.poll(wgpu::PollType::Wait { submission_index, timeout: Some(PATIENCE) }).ok()?;
        Some(started.elapsed())
    }
}
