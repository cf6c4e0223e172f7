//! Lays out a frame's text: its labels, readouts, status and card.

use egui::text::LayoutJob;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, TextFormat, Ui, vec2};
use fogline::fog::Camera;

use super::hud::show_status;
use crate::scene::{Card, Color, Frame, Label, Readout};

const PLATE: Color32 = Color32::from_rgb(16, 18, 25);
pub const ACCENT: Color32 = Color32::from_rgb(255, 190, 96);
const BRIGHT: Color32 = Color32::from_gray(240);
const DIM: Color32 = Color32::from_gray(165);
/// In points. Larger letters would crowd the font's atlas.
const TALLEST_LABEL: f32 = 160.0;
/// In a lower picture, readouts and cards shrink to fit. In points.
const FULL_HEIGHT: f32 = 560.0;

pub fn show_text(ui: &Ui, frame: &Frame, camera: &Camera) {
    let (painter, screen) = (ui.painter(), ui.max_rect());
    let zoom = (screen.height() / FULL_HEIGHT).min(screen.width() / FULL_HEIGHT).clamp(0.3, 1.0);
    frame.labels.iter().for_each(|label| show_label(painter, label, camera));
    let mut corner = screen.left_top() + vec2(12.0, 10.0) * zoom;
    for readout in &frame.readouts {
        corner.x = show_readout(painter, readout, corner, zoom) + 6.0 * zoom;
    }
    show_status(ui, frame);
    if let Some(card) = &frame.card {
        show_card(painter, card, screen.center(), zoom);
    }
}

fn ink(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

fn show_label(painter: &Painter, label: &Label, camera: &Camera) {
    let density = painter.pixels_per_point();
    let height = ((label.height * camera.scale().y.abs()) as f32 / density).round();
    let center = Pos2::from((camera.to_pixel(label.center).as_vec2() / density).to_array());
    let font = FontId::proportional(height.clamp(1.0, TALLEST_LABEL));
    // Written twice, since the font has no bold face.
    for _ in 0..2 {
        painter.text(center, Align2::CENTER_CENTER, &label.text, font.clone(), ink(label.color));
    }
}

/// Gives its right edge.
fn show_readout(painter: &Painter, readout: &Readout, corner: Pos2, zoom: f32) -> f32 {
    let lay_out =
        |text, size: f32, color| painter.layout_no_wrap(text, FontId::proportional(size * zoom), color);
    let (name, value) =
        (lay_out(readout.name.to_uppercase(), 11.0, DIM), lay_out(readout.value.to_string(), 22.0, BRIGHT));
    let least_width = zoom * if readout.bar.is_some() { 110.0 } else { 52.0 };
    let width = name.size().x.max(value.size().x).max(least_width);
    let plate = Rect::from_min_size(corner, vec2(width + 20.0 * zoom, 54.0 * zoom));
    let inset = |down: f32| corner + vec2(10.0, down) * zoom;
    painter.rect_filled(plate, 6.0 * zoom, PLATE);
    painter.galley(inset(5.0), name, DIM);
    painter.galley(inset(17.0), value, BRIGHT);
    if let Some((share, color)) = readout.bar {
        for (length, color) in [(width, Color32::from_gray(45)), (width * share as f32, ink(color))] {
            painter.rect_filled(Rect::from_min_size(inset(44.0), vec2(length, 4.0 * zoom)), 2.0, color);
        }
    }
    plate.right()
}

fn show_card(painter: &Painter, card: &Card, center: Pos2, zoom: f32) {
    let paragraph = |pieces: &[(&str, Color32)], size: f32| {
        let mut job = LayoutJob { halign: egui::Align::Center, ..Default::default() };
        job.wrap.max_width = 440.0 * zoom;
        for &(text, color) in pieces {
            job.append(text, 0.0, TextFormat::simple(FontId::proportional(size * zoom), color));
        }
        painter.layout_job(job)
    };
    let keys =
        card.keys.iter().flat_map(|&(key, action)| [("\n", DIM), (key, ACCENT), ("  ", DIM), (action, DIM)]);
    let mut paragraphs =
        vec![paragraph(&[(card.title, ACCENT)], 42.0), paragraph(&[(&card.text, BRIGHT)], 17.0)];
    paragraphs.extend((!card.keys.is_empty()).then(|| paragraph(&keys.skip(1).collect::<Vec<_>>(), 16.0)));
    paragraphs.push(paragraph(&[(card.prompt, ACCENT)], 16.0));

    let gap = 18.0 * zoom;
    let height = paragraphs.iter().map(|paragraph| paragraph.size().y + gap).sum::<f32>() + gap;
    let plate = Rect::from_center_size(center, vec2(500.0 * zoom, height));
    painter.rect(plate, 12.0 * zoom, PLATE, Stroke::new(1.0, ACCENT.gamma_multiply(0.4)), StrokeKind::Inside);
    let mut top = plate.center_top() + vec2(0.0, gap);
    for paragraph in paragraphs {
        let step = paragraph.size().y + gap;
        painter.galley(top, paragraph, BRIGHT);
        top.y += step;
    }
}
