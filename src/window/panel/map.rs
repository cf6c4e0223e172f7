//! The map's part of the panel: its files, the rule and the picker for its walls, and its leaks.

use egui::{Color32, DragValue, ScrollArea, Ui};
use fogline::geometry::Point;
use fogline::map::{Choice, Coordinates, Editor, Map};

use crate::window::controls::Command;
use crate::window::desk::{Departure, Desk, Errand};
use crate::window::editor::{Action, Leaks, Unit};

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
                    walls = Some(Some(walls_after_click(map, choice)));
                }
            });
            if desk.walls().is_some() && ui.button("Back to the default rule").clicked() {
                walls = Some(None);
            }
        });
    }
    walls.map(Departure::Reread)
}

/// The walls to open the file with after a click on `clicked`.
fn walls_after_click(map: &Map, clicked: &Choice) -> Vec<String> {
    let is_wanted = |choice: &&Choice| match choice.name == clicked.name {
        true => !choice.chosen || choice.one_of.is_some(),
        false => choice.chosen && (choice.one_of.is_none() || choice.one_of != clicked.one_of),
    };
    map.choices.iter().filter(is_wanted).map(|choice| choice.name.clone()).collect()
}

pub fn show_leaks(ui: &mut Ui, map: &Map, leaks: &mut Leaks, commands: &mut Vec<Command>) {
    let unit = leaks.unit;
    ui.horizontal(|ui| {
        match leaks.found.len() {
            0 => ui.label("No leaks up to"),
            1 => ui.colored_label(WARNING, "1 leak up to"),
            count => ui.colored_label(WARNING, format!("{count} leaks up to")),
        }
        .on_hover_text("Hairline gaps where sight slips between walls. Click a red ring to close one");
        let mut width = leaks.widest() / unit.length;
        let speed = width / 50.0;
        let field = DragValue::new(&mut width).speed(speed).update_while_editing(false);
        let field = ui.add(field.custom_formatter(|width, _| Unit::digits(width)));
        if field.on_hover_text("Drag or type to look for wider gaps").changed() {
            leaks.search_up_to(width * unit.length);
        }
        ui.label(format!("{} wide", unit.name));
    });
    if leaks.found.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        commands.extend(ui.button("Close all").clicked().then_some(Command::Edit(Action::CloseAllLeaks)));
        ui.checkbox(&mut leaks.are_marked, "Mark them");
    });
    let decimals = if matches!(map.coordinates, Coordinates::Degrees { .. }) { 5 } else { 2 };
    ui.collapsing("List the leaks", |ui| {
        list(ui, &leaks.found, |ui, &leak| {
            ui.horizontal(|ui| {
                commands.extend(ui.button("Show").clicked().then_some(Command::Show(leak.place)));
                commands
                    .extend(ui.button("Close").clicked().then_some(Command::Edit(Action::CloseLeak(leak))));
                let Point { x, y } = map.to_file(leak.place);
                ui.label(format!("{} at {x:.decimals$}, {y:.decimals$}", unit.spell(leak.width)));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_on_one_of_a_set_takes_the_place_of_the_other() {
        let map = Map::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/maps/keep.ldtk")).unwrap();
        assert_eq!(walls_after_click(&map, map.choices.last().unwrap()), ["Ground/walls", "depth/1"]);
    }
}
