//! Errors, notices and the list of keys.

use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, RichText, TextFormat, Ui};

use crate::render::{ACCENT, show_plate};
use crate::window::notices::Notice;

const ERROR_FILL: Color32 = Color32::from_rgb(84, 16, 22);

pub fn show<'a>(ui: &Ui, errors: impl Iterator<Item = &'a str>, notices: impl Iterator<Item = &'a Notice>) {
    let messages =
        errors.map(|error| (error, true)).chain(notices.map(|notice| (&*notice.text, notice.is_error)));
    let width = (ui.max_rect().width() - 40.0).max(200.0);
    let area = egui::Area::new(ui.scope_id().with("messages"))
        .anchor(Align2::LEFT_TOP, [10.0, 72.0])
        .interactable(false);
    area.fade_in(false).show(ui.ctx(), |ui| {
        ui.set_max_width(width);
        for (text, is_error) in messages {
            let fill = if is_error { ERROR_FILL } else { ui.visuals().window_fill };
            egui::Frame::new().fill(fill).corner_radius(5).inner_margin(8).show(ui, |ui| {
                ui.label(RichText::new(text).monospace().size(13.0).color(Color32::WHITE));
            });
        }
    });
}

pub fn show_keys<'a>(ui: &Ui, keys: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let mut job = LayoutJob::default();
    job.wrap.max_width = ui.max_rect().width() - 36.0;
    for (number, (key, action)) in keys.into_iter().enumerate() {
        let format = |color| TextFormat::simple(FontId::proportional(12.0), color);
        job.append(key, if number == 0 { 0.0 } else { 7.0 }, format(ACCENT));
        job.append(&format!("\u{a0}{action} "), 0.0, format(Color32::from_gray(205)));
    }
    let text = ui.painter().layout_job(job);
    let corner = ui.max_rect().left_bottom() + egui::vec2(18.0, -14.0 - text.size().y);
    show_plate(ui, corner, text);
}
