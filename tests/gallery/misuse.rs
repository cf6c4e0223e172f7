//! Inputs that do not fit together are named, and draw no wrong picture.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fogline::fog::{Inputs, Mask, wgpu};

use crate::rig::GPU;
use crate::stage::{SIZE, Stage, returning};

#[test]
fn an_effect_names_the_input_that_does_not_fit() {
    let small = GPU.texture("small", SIZE / 2, wgpu::TextureFormat::Rgba8UnormSrgb);
    let (unprepared, mut effect) = (Mask::new(&GPU.device, &GPU.queue), returning("px.color"));
    Stage::new().film(|encoder, &Inputs { scene, mask, .. }, target| {
        for (scene, mask, target, cause) in [
            (&small, mask, target, "the scene is 80x48, but the camera is 160x96"),
            (scene, mask, &small, "the target is 80x48"),
            (scene, &unprepared, target, "call `Mask::prepare`"),
            (scene, mask, &scene.texture().create_view(&Default::default()), "two textures"),
        ] {
            let apply = || effect.apply(encoder, &Inputs::new(scene, mask), target);
            let panic = catch_unwind(AssertUnwindSafe(apply)).unwrap_err();
            let message =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            assert!(message.unwrap().contains(cause), "{message:?}");
        }
    });
}
