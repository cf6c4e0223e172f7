//! Visibility polygons to meshes to a mask to an effect, on the caller's wgpu device.
//!
//! Everything is recorded in the caller's encoder, and nothing here submits. Uploads go through the
//! queue, so each [`Mask`], [`Memory`] and [`Effect`] serves one picture between submits: for a split
//! screen, make a mask and an effect for each player.
//!
//! ```no_run
//! # use fogline::{fog::*, geometry::Rect, sight::Team};
//! # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat, team: &Team,
//! #     encoder: &mut wgpu::CommandEncoder, scene: &wgpu::TextureView, target: &wgpu::TextureView,
//! # ) -> Result<(), FogError> {
//! // Once:
//! let mut mask = Mask::new(device, queue);
//! let mut memory = Memory::new(device, queue, 0.05)?;
//! let mut effect = Effect::new(device, queue, format, &Shader::built_in("fog")?)?;
//!
//! // Each frame:
//! let camera = Camera::fit(Rect::new([0.0, 0.0], [64.0, 36.0]), [1280, 720]);
//! let vision = Vision::of(team.views());
//! mask.prepare(&camera, &vision)?;
//! mask.draw(encoder);
//! memory.record(encoder, &vision, 1.0 / 60.0);
//! effect.apply(encoder, &Inputs::new(scene, &mask).with_memory(&memory), target);
//! # Ok(())
//! # }
//! ```

mod camera;
mod clip;
mod cull;
mod effect;
mod error;
#[doc(hidden)]
pub mod gpu;
mod mask;
mod memory;
mod mesh;
mod painter;
mod samples;
mod vision;

pub use camera::Camera;
pub use clip::Clip;
pub use effect::{Control, Effect, Inputs, Param, Params, Reads, Shader, Stack};
pub use error::{FogError, ShaderError};
pub use mask::Mask;
pub use memory::{Memory, Saving};
pub use mesh::{Meshes, Work};
pub use vision::{Mesher, Vision};
pub use wgpu;
