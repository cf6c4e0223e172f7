//! The start screen: the scenes with their pictures, the player's name and the best scores.

mod scores;

use egui::{
    Align, Button, Color32, Label, Layout, Rect, RichText, Sense, TextureHandle, Ui, UiBuilder, Vec2, vec2,
};

use super::folder::data_folder;
use super::notices::log;
use crate::games::{Entry, SCENES};
use crate::render::ACCENT;
pub use scores::Scores;

const BACKGROUND: Color32 = Color32::from_rgb(11, 12, 18);
const CARD_FILL: Color32 = Color32::from_rgb(24, 27, 37);
/// In points: a card, its picture, and the gap between two cards.
const CARD: Vec2 = vec2(288.0, 284.0);
const PICTURE: Vec2 = vec2(CARD.x, CARD.x * 9.0 / 16.0);
const GAP: f32 = 16.0;
const MOST_COLUMNS: usize = 4;
const LONGEST_NAME: usize = 20;
const NAMES_RANKED: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Play(&'static str),
    /// Back to the scene that waits behind the start screen.
    Resume,
}

pub struct Menu {
    pub is_open: bool,
    pub scores: Scores,
    /// The name of the scene that waits, unless none has been played yet.
    pub waiting: Option<String>,
    /// One for each scene, once it has been open.
    pictures: Vec<Option<TextureHandle>>,
}

impl Menu {
    pub fn new(is_open: bool) -> Self {
        let scores = Scores::open(data_folder());
        scores.trouble.iter().for_each(|trouble| log(trouble));
        Self { is_open, scores, waiting: None, pictures: Vec::new() }
    }

    /// They are loaded again when next shown.
    pub fn forget_pictures(&mut self) {
        self.pictures.clear();
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        if self.pictures.is_empty() {
            self.pictures.extend(SCENES.iter().map(|entry| load_picture(ui.ctx(), entry)));
        }
        let screen = ui.max_rect();
        ui.painter().rect_filled(screen, 0.0, BACKGROUND);
        let columns = (((screen.width() - GAP) / (CARD.x + GAP)) as usize).clamp(1, MOST_COLUMNS);
        let page = Rect::from_center_size(
            screen.center(),
            vec2(columns as f32 * (CARD.x + GAP) - GAP, screen.height() - 2.0 * GAP),
        );
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(page));
        let mut choice = self.show_heading(ui);
        egui::ScrollArea::vertical().show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            for (entries, pictures) in SCENES.chunks(columns).zip(self.pictures.chunks(columns)) {
                ui.horizontal(|ui| {
                    for (entry, picture) in entries.iter().zip(pictures) {
                        if self.show_card(ui, entry, picture.as_ref()) {
                            choice = Some(Choice::Play(entry.name));
                        }
                    }
                });
            }
        });
        choice
    }

    fn show_heading(&mut self, ui: &mut Ui) -> Option<Choice> {
        let mut choice = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            ui.label(RichText::new("fogline").size(44.0).color(ACCENT));
            ui.add_space(2.0 * GAP);
            ui.label(RichText::new("Your name").size(16.0));
            let name = egui::TextEdit::singleline(&mut self.scores.player)
                .hint_text("Player")
                .char_limit(LONGEST_NAME);
            ui.add(
                name.font(egui::FontId::proportional(20.0))
                    .desired_width(200.0)
                    .margin(6)
                    .background_color(CARD_FILL),
            );
            if let Some(scene) = &self.waiting {
                let back = Button::new(RichText::new(format!("Esc: back to {scene}")).size(16.0));
                choice = ui.add(back.truncate()).clicked().then_some(Choice::Resume);
            }
        });
        if let Some(trouble) = &self.scores.trouble {
            ui.colored_label(Color32::from_rgb(255, 130, 120), trouble);
        }
        ui.add_space(GAP);
        choice
    }

    /// Says whether it was chosen.
    fn show_card(&self, ui: &mut Ui, entry: &Entry, picture: Option<&TextureHandle>) -> bool {
        let (card, response) = ui.allocate_exact_size(CARD, Sense::CLICK);
        ui.painter().rect_filled(card, 8.0, CARD_FILL);
        if let Some(picture) = picture {
            egui::Image::new(picture).corner_radius(8).paint_at(ui, Rect::from_min_size(card.min, PICTURE));
        }
        if response.contains_pointer() {
            ui.painter().rect_stroke(card, 8.0, egui::Stroke::new(2.0, ACCENT), egui::StrokeKind::Inside);
        }
        let text = card.with_min_y(card.top() + PICTURE.y).shrink2(vec2(12.0, 8.0));
        let ui = &mut ui.new_child(
            UiBuilder::new().id_salt(entry.name).max_rect(text).layout(Layout::top_down(Align::Min)),
        );
        ui.spacing_mut().item_spacing.y = 3.0;
        let title = ui.horizontal(|ui| {
            ui.label(RichText::new(entry.name).size(22.0).color(Color32::WHITE));
            let play = Button::new(RichText::new("Play").size(16.0).color(Color32::BLACK)).fill(ACCENT);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(play.min_size(vec2(70.0, 26.0))).clicked()
            })
            .inner
        });
        ui.add(Label::new(entry.about).truncate());
        let ranking = self.scores.ranking(entry.name);
        let own = ranking.iter().position(|&(name, _)| name == self.scores.name());
        // The last row is the player's own, if that is further down.
        let last = own.unwrap_or(0).max(NAMES_RANKED - 1);
        for (rank, (name, points)) in
            ranking.iter().enumerate().filter(|&(rank, _)| rank < NAMES_RANKED - 1 || rank == last)
        {
            let color = if Some(rank) == own { ACCENT } else { Color32::from_gray(150) };
            ui.add(
                Label::new(RichText::new(format!("{}.  {points}   {name}", rank + 1)).color(color))
                    .truncate(),
            );
        }
        title.inner || response.clicked()
    }
}

/// Shrunk to the screen's own pixels here, since egui makes no mipmaps.
fn load_picture(context: &egui::Context, entry: &Entry) -> Option<TextureHandle> {
    let size = PICTURE * context.pixels_per_point();
    let picture = image::load_from_memory(entry.picture)
        .ok()?
        .thumbnail_exact(size.x as u32, size.y as u32)
        .into_rgb8();
    let pixels = egui::ColorImage::from_rgb([picture.width() as usize, picture.height() as usize], &picture);
    Some(context.load_texture(entry.name, pixels, egui::TextureOptions::LINEAR))
}
