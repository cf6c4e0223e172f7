//! The panel, and the bars and messages that lie over the picture.

mod effects;
mod icons;
mod knobs;
mod map;
mod messages;
mod timings;
mod toolbar;

use egui::{Color32, Ui};
use fogline::geometry::Point;
use glam::UVec2;

use super::controls::{Command, keys_in};
use super::desk::{Departure, Desk};
use super::editor::{Pointer, Tools};
use super::menu::{Choice, Menu};
use super::notices::Notices;
use super::workbench::Workbench;
use crate::games::Sandbox;
use crate::render::{ACCENT, Adapter, Look, show_text};
use crate::scene::{Color, Play};
pub use timings::History;

/// In points.
const WIDTH: f32 = 300.0;
/// It is cleared to this, which costs a software driver far less than having egui paint it.
pub const BACKGROUND: Color = Color::hex(0x14161e);

pub struct Panel<'a> {
    pub play: &'a mut Play,
    pub desk: &'a mut Desk,
    pub tools: Option<&'a mut Tools>,
    pub pointer: Pointer,
    /// Whether Esc is for a popup or a field in this frame.
    pub widget_takes_escape: bool,
    /// Whether it stands beside the picture, and is not folded away.
    pub is_open: &'a mut bool,
    /// What the user asks for that would leave the map.
    pub departure: Option<Departure>,
    pub menu: &'a mut Menu,
    pub choice: Option<Choice>,
    pub look: &'a mut Look,
    pub workbench: &'a mut Workbench,
    pub history: &'a History,
    pub notices: &'a mut Notices,
    pub commands: &'a mut Vec<Command>,
    pub adapter: &'a Adapter,
}

pub fn style(context: &egui::Context) {
    icons::install(context);
    context.all_styles_mut(|style| {
        style.spacing.slider_width = 92.0;
        style.interaction.selectable_labels = false;
        style.visuals.window_fill = Color32::from_rgb(BACKGROUND.0[0], BACKGROUND.0[1], BACKGROUND.0[2]);
        style.visuals.window_shadow = egui::Shadow::NONE;
        style.visuals.slider_trailing_fill = true;
        style.visuals.selection.bg_fill = Color32::from_rgb(140, 92, 30);
        style.visuals.selection.stroke.color = Color32::WHITE;
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(195);
    });
}

/// What an open panel leaves of a window for the picture, in pixels.
pub fn picture_beside(window: UVec2, pixels_per_point: f32) -> UVec2 {
    window.with_x(window.x.saturating_sub((WIDTH * pixels_per_point) as u32).max(1))
}

/// Whether a window of this many points has room for the panel.
pub fn fits_in(window: UVec2) -> bool {
    window.x as f32 >= 2.0 * WIDTH
}

/// Whether a click on `pixel` is for something that floats over the picture.
pub fn covers(context: &egui::Context, pixel: Point) -> bool {
    let place = (pixel.as_vec2() / context.pixels_per_point()).to_array().into();
    context.layer_id_at(place).is_some_and(|layer| layer.order != egui::Order::Background)
}

/// Ask before the frame, at whose start egui takes the focus from a field.
pub fn takes_escape(context: &egui::Context) -> bool {
    egui::Popup::is_any_open(context) || context.text_edit_focused()
}

impl Panel<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let sandbox = Sandbox::of(self.play);
        let is_editing = sandbox.as_ref().is_some_and(|sandbox| sandbox.is_editing());
        let was_asking = self.desk.is_asking();
        self.desk.show(ui, sandbox.map(Sandbox::editor_mut), self.notices);
        if self.desk.is_starting() {
            return;
        }
        if !was_asking && !self.desk.is_asking() {
            let tools = self.tools.as_deref().filter(|_| is_editing && !self.menu.is_open);
            toolbar::shortcuts(ui, tools, !self.widget_takes_escape, self.commands);
        }
        if self.menu.is_open {
            self.choice = self.menu.show(ui);
            messages::show(
                ui,
                std::iter::empty(),
                self.notices.current().iter().filter(|notice| notice.is_error),
            );
            return;
        }
        let window = ui.max_rect();
        let (picture, beside) =
            window.split_left_right_at_x(self.pointer.camera.size.x as f32 / ui.pixels_per_point());
        let mut child = |area: egui::Rect| {
            let mut child = ui.new_child(egui::UiBuilder::new().max_rect(area));
            child.set_clip_rect(area);
            child
        };
        let (ui, beside) = (&mut child(picture), &mut child(beside));
        messages::show(ui, self.workbench.errors().chain(self.desk.trouble()), self.notices.current().iter());
        if !self.look.hud {
            return;
        }
        self.show_over_map(ui, is_editing);
        effects::show_divide(ui, self.workbench, self.history);
        let corner = egui::Area::new(egui::Id::unique("fold")).anchor(egui::Align2::RIGHT_TOP, [-10.0, 8.0]);
        corner.fade_in(false).show(ui.ctx(), |ui| {
            *self.is_open ^= ui.small_button(if *self.is_open { "fold" } else { "panel" }).clicked();
        });
        if beside.max_rect().width() > 1.0 {
            egui::Frame::new().inner_margin(8).show(beside, |ui| {
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.sections(ui, is_editing));
            });
        }
    }

    fn show_over_map(&mut self, ui: &mut Ui, is_editing: bool) {
        match (self.tools.as_deref(), Sandbox::in_play(self.play)) {
            (Some(tools), Some(sandbox)) if is_editing => {
                tools.show_overlay(ui, sandbox.editor(), &self.pointer);
                tools.show_leaks(ui, &self.pointer, tools.only_points());
                toolbar::show(ui, tools, sandbox.editor(), self.commands);
                messages::show_keys(ui, tools.hints());
            }
            (tools, _) => {
                if self.workbench.effects.needs().dressing {
                    tools.iter().for_each(|tools| tools.show_leaks(ui, &self.pointer, true));
                    show_text(ui, &self.play.frame, &self.pointer.camera);
                }
                messages::show_keys(ui, keys_in(&*self.play.scene));
            }
        }
    }

    fn map_sections(&mut self, ui: &mut Ui, is_editing: bool) {
        let (Some(tools), Some(editor)) = (&mut self.tools, Sandbox::of(self.play).map(Sandbox::editor_mut))
        else {
            return;
        };
        section(ui, "Map", true, |ui| {
            map::show_files(ui, editor, is_editing, self.commands);
            self.departure = self.departure.take().or(map::show_source(ui, editor.map(), self.desk));
            if is_editing || self.desk.path().is_some() || !tools.leaks.found.is_empty() {
                map::show_leaks(ui, editor.map(), &mut tools.leaks, self.commands);
            }
        });
        if is_editing {
            section(ui, "Snap", true, |ui| tools.show_snapping(ui));
            section(ui, "Selection", true, |ui| {
                if let Err(error) = tools.show_selection(ui, editor) {
                    self.notices.post(Err(error.into()));
                }
            });
        }
    }

    fn sections(&mut self, ui: &mut Ui, is_editing: bool) {
        self.map_sections(ui, is_editing);
        // Someone who comes with effects of their own needs the room for those.
        let has_room = !self.workbench.is_in_use();
        ui.push_id(is_editing, |ui| {
            section(ui, "Scene", !is_editing, |ui| knobs::show(ui, &mut *self.play.scene));
        });
        if is_editing {
            return;
        }
        section(ui, "Sight", has_room, |ui| self.sight(ui));
        section(ui, "Effect", true, |ui| effects::show(ui, self.workbench, self.notices));
        section(ui, "Time", true, |ui| timings::show(ui, self.history, self.adapter));
    }

    fn sight(&mut self, ui: &mut Ui) {
        let Look { technique, overlays, reveal, .. } = self.look;
        choice(ui, "Method", &mut technique.method);
        ui.horizontal(|ui| {
            choice(ui, "Mesher", &mut technique.mesher);
            ui.toggle_value(&mut technique.no_cull, "no cull")
                .on_hover_text("Draw even what adds nothing to a crowd's mask");
            ui.toggle_value(&mut overlays.overdraw, "overdraw")
                .on_hover_text("Dark red for one triangle, yellow for 20, white for 100");
        });
        ui.horizontal(|ui| {
            ui.label("Show");
            ui.toggle_value(&mut overlays.rays, "rays");
            ui.toggle_value(&mut overlays.corners, "corners");
            ui.toggle_value(&mut overlays.triangles, "triangles").on_hover_text("What the mesher makes");
            ui.toggle_value(&mut overlays.cells, "cells")
                .on_hover_text("The triangles that rays travel through");
        });
        ui.horizontal(|ui| {
            ui.label("Memory");
            for (label, command) in [
                ("save", Command::SaveMemory),
                ("load", Command::LoadMemory),
                ("reset", Command::ResetMemory),
            ] {
                self.commands.extend(ui.button(label).clicked().then_some(command));
            }
            ui.toggle_value(reveal, "reveal");
        });
    }
}

fn section(ui: &mut Ui, title: &str, open: bool, contents: impl FnOnce(&mut Ui)) {
    egui::CollapsingHeader::new(egui::RichText::new(title).color(ACCENT))
        .default_open(open)
        .show_unindented(ui, contents);
}

/// A row with the values that the command line takes.
fn choice<T: crate::render::Choice>(ui: &mut Ui, label: &str, current: &mut T) {
    ui.horizontal(|ui| {
        ui.label(label);
        for &(value, name, about) in T::ALL {
            ui.selectable_value(current, value, name).on_hover_text(about);
        }
    });
}
