//! A scene's tunables, as widgets.

use std::ops::RangeInclusive;

use egui::{Slider, SliderClamping, Ui};

use crate::scene::{Knobs, Scene};

/// Sliders take a row each. Toggles and buttons share one.
pub fn show(ui: &mut Ui, scene: &mut dyn Scene) {
    ui.horizontal_wrapped(|ui| scene.tune(&mut Widgets(ui)));
}

struct Widgets<'a>(&'a mut Ui);

impl Widgets<'_> {
    fn row(&mut self, slider: Slider) {
        if self.0.cursor().left() > self.0.max_rect().left() {
            self.0.end_row();
        }
        self.0.add(slider.clamping(SliderClamping::Edits));
        self.0.end_row();
    }
}

impl Knobs for Widgets<'_> {
    fn slider(&mut self, label: &str, value: &mut f64, range: RangeInclusive<f64>) {
        self.row(Slider::new(value, range).text(label));
    }

    fn count(&mut self, label: &str, value: &mut usize, range: RangeInclusive<usize>) {
        self.row(Slider::new(value, range).logarithmic(true).text(label));
    }

    fn toggle(&mut self, label: &str, value: &mut bool) {
        self.0.checkbox(value, label);
    }

    fn button(&mut self, label: &str) -> bool {
        self.0.button(label).clicked()
    }
}
