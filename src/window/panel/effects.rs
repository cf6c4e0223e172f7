//! Choosing, stacking, comparing and tuning effects.

use egui::{Color32, Slider, SliderClamping, Ui};
use fogline::fog::{Control, Param};
use fogline::timing::Stage;

use super::History;
use crate::render::{ACCENT, Side, show_plate};
use crate::window::notices::Notices;
use crate::window::workbench::Workbench;

pub fn show(ui: &mut Ui, workbench: &mut Workbench, notices: &mut Notices) {
    for side in Side::BOTH {
        if side == Side::Rival && !workbench.slots[Side::Rival].is_empty() {
            ui.weak("On the right");
        }
        let mut index = 0;
        while index < workbench.slots[side].len() {
            ui.push_id((side, index), |ui| slot(ui, workbench, side, index));
            index += 1;
        }
    }
    ui.horizontal(|ui| {
        for (side, label, help) in [
            (Side::Main, "stack", "Run another effect after these"),
            (Side::Rival, "compare", "Add an effect on the right"),
        ] {
            let menu = ui.menu_button(label, |ui| pick(ui, &workbench.choices, ""));
            menu.inner.flatten().inspect(|name| workbench.add(side, name));
            menu.response.on_hover_text(help);
        }
        if ui.button("copy").on_hover_text("Copy these effects and values as a command line").clicked() {
            let line = format!(
                "fogline {}",
                workbench.effects.command_line(workbench.image.as_ref().map(|image| &*image.path))
            );
            notices.post(Ok(format!("Copied: {line}")));
            ui.ctx().copy_text(line);
        }
        if ui.button("defaults").clicked() {
            workbench.effects.iter_mut().for_each(|effect| effect.params_mut().reset());
        }
    });
}

fn slot(ui: &mut Ui, workbench: &mut Workbench, side: Side, index: usize) {
    ui.horizontal(|ui| {
        let name = workbench.slots[side][index].name.clone();
        let list = egui::ComboBox::from_id_salt("effect")
            .selected_text(file_name(&name))
            .width(170.0)
            .height(400.0)
            .truncate();
        let chosen = list.show_ui(ui, |ui| pick(ui, &workbench.choices, &name)).inner.flatten();
        chosen.inspect(|name| workbench.choose(side, index, name));
        if index > 0 && ui.small_button("up").clicked() {
            workbench.raise(side, index);
        }
        if workbench.can_remove_from(side) && ui.small_button("x").on_hover_text("Remove").clicked() {
            workbench.remove(side, index);
        }
    });
    if let Some(effect) = workbench.effects.side(side).get_mut(index) {
        effect.params_mut().iter_mut().for_each(|param| control(ui, param));
    }
}

fn pick(ui: &mut Ui, choices: &[String], current: &str) -> Option<String> {
    let clicked =
        choices.iter().filter(|name| ui.selectable_label(*name == current, file_name(name)).clicked());
    clicked.last().cloned()
}

fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

fn control(ui: &mut Ui, param: &mut Param) {
    let (label, control) = (param.label.clone(), param.control.clone());
    match (control, param.value_mut()) {
        (Control::Toggle, [value]) => {
            let mut on = *value != 0.0;
            ui.checkbox(&mut on, label);
            *value = on.into();
        }
        (Control::Slider { range, whole }, values) => {
            let is_vector = values.len() > 1;
            for (value, axis) in values.iter_mut().zip(["x", "y", "z", "w"]) {
                let label = if is_vector { format!("{label} {axis}") } else { label.clone() };
                let slider = Slider::new(value, range.clone()).clamping(SliderClamping::Never).text(label);
                ui.add(if whole { slider.integer() } else { slider });
            }
        }
        (_, values) => {
            ui.horizontal(|ui| {
                // The picker rounds what it is given, so it gets a copy.
                let mut color = [1.0; 4];
                color[..values.len()].copy_from_slice(values);
                let picker = match color.first_chunk_mut().filter(|_| values.len() == 3) {
                    Some(rgb) => ui.color_edit_button_rgb(rgb),
                    None => ui.color_edit_button_rgba_unmultiplied(&mut color),
                };
                if picker.changed() {
                    values.copy_from_slice(&color[..values.len()]);
                }
                ui.label(label);
            });
        }
    }
}

/// The line between two effects that are compared, with each one's time, and a handle to move it.
pub fn show_divide(ui: &Ui, workbench: &mut Workbench, history: &History) {
    if workbench.slots[Side::Rival].is_empty() {
        return;
    }
    let screen = ui.max_rect();
    let share = 0.5 + workbench.effects.divide_offset;
    let x = screen.left() + screen.width() * share;
    ui.painter().vline(x, screen.y_range(), (1.5, ACCENT));
    let times =
        [history.spread(|report| report.timings[Stage::Effect]), history.spread(|report| report.rival)];
    for (side, (time, share)) in Side::BOTH.into_iter().zip(times.into_iter().zip([share, 1.0 - share])) {
        let names: Vec<_> = workbench.slots[side].iter().map(|slot| file_name(&slot.name)).collect();
        // Scaled to the whole picture, so that the two compare wherever the divide is.
        let time = time.map_or("no GPU timers".to_owned(), |time| {
            format!("{:.2} ms a full frame", time.median_ms / f64::from(share))
        });
        let text = format!("{}: {time}", names.join(" + "));
        let text = ui.painter().layout_no_wrap(text, egui::FontId::proportional(14.0), Color32::WHITE);
        let left = if side == Side::Main { x - 18.0 - text.size().x } else { x + 18.0 };
        show_plate(ui, egui::pos2(left, screen.bottom() - 72.0), text);
    }
    let handle = egui::Area::new(ui.scope_id().with("divide")).fixed_pos([x - 9.0, screen.bottom() - 150.0]);
    handle.fade_in(false).show(ui.ctx(), |ui| {
        let (place, response) = ui.allocate_exact_size([18.0, 44.0].into(), egui::Sense::drag());
        ui.painter().rect_filled(place.shrink2([3.0, 0.0].into()), 6.0, ACCENT);
        let moved =
            response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal).drag_delta().x / screen.width();
        workbench.effects.divide_offset = (workbench.effects.divide_offset + moved).clamp(-0.45, 0.45);
    });
}
