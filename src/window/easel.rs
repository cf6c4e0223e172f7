//! What draws in the window. It is all made anew with each graphics device.

use super::panel;
use super::screen::Screen;
use crate::render::{Hud, Renderer, Still};

pub struct Easel {
    pub renderer: Renderer,
    pub hud: Hud,
    pub still: Still,
    /// It is tied to the HUD's context, whose fonts lie on the device.
    pub egui_input: egui_winit::State,
}

impl Easel {
    pub fn new(screen: &Screen) -> Self {
        let (window, gpu, format) = (&screen.window, &screen.gpu, screen.format());
        let hud = Hud::new(gpu, format);
        panel::style(&hud.context);
        let (context, scale) = (hud.context.clone(), Some(window.scale_factor() as f32));
        let egui_input = egui_winit::State::new(context, egui::ViewportId::ROOT, window, scale, None, None);
        Self {
            renderer: Renderer::new(gpu, format),
            hud,
            still: Still::new(gpu, format, panel::BACKGROUND),
            egui_input,
        }
    }
}
