//! The map's part of the panel: its files, the rule and the picker for its walls, and its leaks.

use egui::{Color32, ScrollArea, Ui};
use fogline::map::{Editor, Map};

use crate::window::controls::Command;
use crate::window::desk::{Departure, Desk, Errand};
use crate::window::editor::{Action, Tools};

const WARNING: Color32 = Color32::from_rgb(255, 150, 130);
/// In points.
const LIST_HEIGHT: f32 = 150.0;

pub fn show_files(ui: &mut Ui, editor: &Editor, is_editing: bool, commands: &mut Vec<Command>) {
    let buttons = [
        (!is_editing, "Edit the map", "F2", Command::ToggleEditor),
        (true, "Open…", "Ctrl+O, or drop a file on the window", Command::ChooseFile(Errand::Open)),
        (!is_editing && editor.is_dirty(), "Save", "Ctrl+S", Command::Save),
        (is_editing, "Save as…", "Ctrl+Shift+S", Command::ChooseFile(Errand::SaveAs)),
        (is_editing, "Export VTT…", "Ctrl+E: for a tabletop program", Command::ChooseFile(Errand::Export)),
    ];
    ui.horizontal(|ui| {
        for (_, label, keys, command) in buttons.into_iter().filter(|button| button.0) {
            commands.extend(ui.button(label).on_hover_text(keys).clicked().then_some(command));
        }
    });
}

/// Gives the walls to read the file with again, if the user asks for that.
pub fn show_source(ui: &mut Ui, map: &Map, desk: &Desk) -> Option<Departure> {
    let mut walls = None;
    if desk.is_outdated() {
        ui.horizontal(|ui| {
            ui.colored_label(WARNING, "The file has changed on disk.");
            walls = ui.button("Reload").clicked().then(|| desk.walls().cloned());
        });
    }
    // Once it is saved as a fogmap, the imported file's rule and layers are in the past.
    if desk.path().is_none() || desk.path() != map.path.as_deref() {
        return walls.map(Departure::Reread);
    }
    ui.label(format!("{}. Walls: {}", map.format, map.rule.replace('`', "")));
    for warning in &map.warnings {
        ui.colored_label(WARNING, warning);
    }
    if !map.choices.is_empty() {
        ui.collapsing("Choose the walls", |ui| {
            list(ui, &map.choices, |ui, choice| {
                let label = format!("{} ({})", choice.name, choice.count);
                let row = match choice.one_of {
                    Some(_) => ui.radio(choice.chosen, &label),
                    None => ui.checkbox(&mut choice.chosen.clone(), &label),
                };
                if row.on_hover_text(label).clicked() {
                    walls = Some(Some(map.walls_after_click(choice)));
                }
            });
            if desk.walls().is_some() && ui.button("Back to the default rule").clicked() {
                walls = Some(None);
            }
        });
    }
    walls.map(Departure::Reread)
}

pub fn show_leaks(ui: &mut Ui, map: &Map, tools: &mut Tools, commands: &mut Vec<Command>) {
    if tools.leaks.is_empty() {
        ui.weak("No leaks between its walls");
        return;
    }
    ui.horizontal(|ui| {
        let count = tools.leaks.len();
        ui.colored_label(WARNING, format!("{count} leak{}", if count == 1 { "" } else { "s" }))
            .on_hover_text("Hairline gaps where sight slips between walls. Click a red ring to close one");
        commands.extend(ui.button("Close all").clicked().then_some(Command::Edit(Action::CloseAllLeaks)));
        ui.checkbox(&mut tools.shows_leaks, "Mark them");
    });
    ui.collapsing("List the leaks", |ui| {
        list(ui, &tools.leaks, |ui, &leak| {
            ui.horizontal(|ui| {
                commands.extend(ui.button("Show").clicked().then_some(Command::Show(leak.place)));
                commands
                    .extend(ui.button("Close").clicked().then_some(Command::Edit(Action::CloseLeak(leak))));
                let place = map.to_file(leak.place);
                ui.label(format!("{:.2e} wide", leak.width))
                    .on_hover_text(format!("{}, {}", place.x, place.y));
            });
        });
    });
}

/// One line an item, of which only those in view are laid out.
fn list<T>(ui: &mut Ui, items: &[T], mut show: impl FnMut(&mut Ui, &T)) {
    let area = ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT);
    area.auto_shrink([false, true]).show_rows(ui, ui.spacing().interact_size.y, items.len(), |ui, rows| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        items[rows].iter().for_each(|item| show(ui, item));
    });
}
