//! Effects that run one after another.

use super::{Effect, Inputs};
use crate::fog::gpu;

/// Effects that run in order. Each takes the one before's output as its `px.color`. Once one has read the
/// lights, `fx_lit` in those after it leaves that colour as it is.
#[derive(Default)]
pub struct Stack {
    /// The effects, all made for the target's format. With none, nothing is drawn.
    pub effects: Vec<Effect>,
    between: [Option<wgpu::TextureView>; 2],
}

impl Stack {
    /// A stack of these, first to last.
    pub fn new(effects: impl IntoIterator<Item = Effect>) -> Self {
        Self { effects: effects.into_iter().collect(), between: Default::default() }
    }

    /// Like [`Effect::apply`].
    pub fn apply(&mut self, encoder: &mut wgpu::CommandEncoder, inputs: &Inputs, target: &wgpu::TextureView) {
        let Some((last, earlier)) = self.effects.split_last_mut() else { return };
        let (mut scene, size) = (inputs.scene.clone(), inputs.mask.camera.size);
        let mut is_lit = false;
        for (number, effect) in earlier.iter_mut().enumerate() {
            let output = &mut self.between[number % 2];
            output
                .take_if(|view| gpu::size_of_view(view) != size || view.texture().format() != effect.format);
            let output =
                output.get_or_insert_with(|| effect.gpu.texture("between effects", size, effect.format));
            // In full, since the next effect may sample any of it.
            effect.apply(encoder, &Inputs { scene: &scene, columns: None, is_lit, ..inputs.clone() }, output);
            scene = output.clone();
            is_lit |= effect.shader.reads().light;
        }
        last.apply(encoder, &Inputs { scene: &scene, is_lit, ..inputs.clone() }, target);
    }
}
