//! A scene's tunables, as widgets.

use std::ops::RangeInclusive;

use egui::{Slider, SliderClamping, Ui};

use crate::scene::Knobs;

pub struct Widgets<'a>(pub &'a mut Ui);

impl Knobs for Widgets<'_> {
    fn slider(&mut self, label: &str, value: &mut f64, range: RangeInclusive<f64>) {
        self.0.add(Slider::new(value, range).clamping(SliderClamping::Edits).text(label));
    }

    fn count(&mut self, label: &str, value: &mut usize, range: RangeInclusive<usize>) {
        self.0.add(Slider::new(value, range).clamping(SliderClamping::Edits).logarithmic(true).text(label));
    }

    fn toggle(&mut self, label: &str, value: &mut bool) {
        self.0.checkbox(value, label);
    }

    fn button(&mut self, label: &str) -> bool {
        self.0.button(label).clicked()
    }
}
