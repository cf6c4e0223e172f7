//! The editor's part of the panel: the selection, the tool in hand, and snapping.

use std::ops::RangeInclusive;

use egui::{DragValue, Slider, SliderClamping, Ui};
use fogline::map::{Editor, Target};
use fogline::sight::{Eye, Role, WallKind};

use super::tools::{Tool, WALL_KINDS};
use super::{Action, Outcome, Tools};

impl Tools {
    /// The settings of what is selected, or else of what the tool will make.
    pub fn show_selection(&mut self, ui: &mut Ui, editor: &mut Editor) -> Outcome {
        self.selection = self.selection.filter(|&target| editor.position(target, [0.0; 2]).is_some());
        // All that one pull on a slider changes is one step to undo.
        if ui.input(|input| input.pointer.any_down()) {
            editor.begin_step();
        }
        match (self.tool, self.selection) {
            (Tool::Wall, _) => {
                ui.label("New walls are");
                wall_kinds(ui, &mut self.wall_kind);
            }
            (Tool::Polygon | Tool::Box, _) => {
                ui.horizontal(|ui| {
                    ui.label("New shapes are");
                    ui.selectable_value(&mut self.lays_floor, false, "solid");
                    ui.selectable_value(&mut self.lays_floor, true, "floor")
                        .on_hover_text("Adds ground to stand on");
                });
            }
            (_, None) => {
                ui.label("Click a wall, a corner, a viewer or a light, or take a tool from the top.");
                let mut ambient = editor.map().ambient;
                if color(ui, "Ambient light", &mut ambient) {
                    editor.set_ambient(ambient)?;
                }
            }
            (_, Some(target)) => {
                tune(ui, editor, target)?;
                if ui.button("Delete").clicked() {
                    self.act(editor, Action::Delete)?;
                }
            }
        }
        Ok(())
    }

    pub fn show_snapping(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.snaps_to_corners, "To corners");
            ui.checkbox(&mut self.snaps_to_grid, "To a grid of");
            let sizes = self.pace / 100.0..=self.pace * 100.0;
            ui.add(DragValue::new(&mut self.grid).range(sizes).speed(self.pace / 50.0));
        });
    }
}

fn tune(ui: &mut Ui, editor: &mut Editor, target: Target) -> Outcome {
    let farthest = editor.map().bounds.size().max_element();
    match (target, target.shape()) {
        (Target::Viewer(index), _) => {
            let mut viewer = editor.map().viewers[index];
            ui.strong(format!("Viewer {}", index + 1));
            let mut is_limited = viewer.range.is_finite();
            if ui.checkbox(&mut is_limited, "Limited range").changed() {
                viewer.range = if is_limited { farthest / 4.0 } else { f64::INFINITY };
            }
            gaze(ui, &mut viewer, farthest);
            editor.set_viewer(index, viewer)
        }
        (Target::Light(index), _) => {
            let mut light = editor.map().lights[index];
            ui.strong(format!("Light {}", index + 1));
            let mut beam = light.eye();
            gaze(ui, &mut beam, farthest);
            (light.range, light.facing, light.fov) = (beam.range.min(f64::MAX), beam.facing, beam.fov);
            ui.add(slider(&mut light.intensity, 0.0..=4.0, "Intensity"));
            let mut tint = light.color;
            if color(ui, "Colour", &mut tint) {
                light.color = tint;
            }
            editor.set_light(index, light)
        }
        (_, Some(index)) => tune_shape(ui, editor, target, index),
        _ => Ok(()),
    }
}

fn tune_shape(ui: &mut Ui, editor: &mut Editor, target: Target, index: usize) -> Outcome {
    let role = editor.map().shapes[index].role();
    let part = match target {
        Target::Corner(_) => "A corner of a",
        Target::Hole { .. } => "A hole in a",
        _ => "A",
    };
    let whole = match role {
        Role::Wall(_) => "thin wall",
        Role::Solid => "solid",
        Role::Floor => "floor",
    };
    ui.strong(format!("{part} {whole}"));
    let Role::Wall(mut kind) = role else { return Ok(()) };
    wall_kinds(ui, &mut kind);
    if kind == WallKind::OneWay && ui.button("See through from the other side").clicked() {
        editor.reverse(index)?;
    }
    editor.set_kind(index, kind)
}

fn wall_kinds(ui: &mut Ui, current: &mut WallKind) {
    ui.horizontal_wrapped(|ui| {
        for (kind, name, meaning) in WALL_KINDS {
            ui.selectable_value(current, kind, name).on_hover_text(meaning);
        }
    });
}

fn gaze(ui: &mut Ui, eye: &mut Eye, farthest: f64) {
    if eye.range.is_finite() {
        ui.add(slider(&mut eye.range, 0.0..=farthest, "Range"));
    }
    ui.add(slider(&mut eye.fov, 0.0..=360.0, "Cone").suffix("°"));
    ui.add(slider(&mut eye.facing, -180.0..=180.0, "Facing").suffix("°"));
}

/// It leaves a value that is out of its range alone, or merely selecting would be an edit.
fn slider<'a, T: egui::emath::Numeric>(
    value: &'a mut T,
    range: RangeInclusive<T>,
    label: &str,
) -> Slider<'a> {
    Slider::new(value, range).clamping(SliderClamping::Edits).text(label)
}

/// Whether it was changed.
fn color(ui: &mut Ui, label: &str, color: &mut [f32; 3]) -> bool {
    let row = ui.horizontal(|ui| (ui.color_edit_button_rgb(color).changed(), ui.label(label)));
    row.inner.0
}
