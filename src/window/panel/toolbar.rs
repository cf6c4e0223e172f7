//! The editor's buttons and keys.

use egui::{Align2, Button, Id, Key, Modifiers, Ui};
use fogline::map::Editor;

use crate::window::controls::Command;
use crate::window::desk::Errand;
use crate::window::editor::{Action, TOOLS, Tools};

const NUMBERS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];

/// Takes the keys for files and editing out of egui's input. `tools` are given while the editor is open.
pub fn shortcuts(ui: &Ui, tools: Option<&Tools>, with_escape: bool, commands: &mut Vec<Command>) {
    let (plain, control) = (Modifiers::NONE, Modifiers::COMMAND);
    // With Shift first, since egui lets a shortcut without it match too.
    let mut keys = vec![
        (control | Modifiers::SHIFT, Key::S, Command::ChooseFile(Errand::SaveAs)),
        (control, Key::S, Command::Save),
        (control, Key::E, Command::ChooseFile(Errand::Export)),
        (control, Key::O, Command::ChooseFile(Errand::Open)),
        (control, Key::Q, Command::Quit),
        (plain, Key::F2, Command::ToggleEditor),
    ];
    keys.extend(with_escape.then_some((plain, Key::Escape, Command::Back)));
    if !ui.ctx().text_edit_focused() {
        let mut edits = vec![
            (control | Modifiers::SHIFT, Key::Z, Action::Redo),
            (control, Key::Y, Action::Redo),
            (control, Key::Z, Action::Undo),
        ];
        if let Some(tools) = tools {
            edits.extend([Key::Delete, Key::Backspace].map(|key| (plain, key, Action::Delete)));
            edits.extend(
                NUMBERS.into_iter().zip(TOOLS).map(|(key, (tool, _))| (plain, key, Action::Pick(tool))),
            );
            edits.extend(tools.is_busy().then_some((plain, Key::Enter, Action::Finish)));
        }
        keys.extend(
            edits.into_iter().map(|(modifiers, key, action)| (modifiers, key, Command::Edit(action))),
        );
    }
    // In the order of the presses, since a slow frame can hold several.
    ui.input_mut(|input| {
        input.events.retain(|event| {
            let egui::Event::Key { key: pressed, modifiers: held, pressed: true, repeat, .. } = event else {
                return true;
            };
            let found =
                keys.iter().find(|(modifiers, key, _)| key == pressed && held.matches_logically(*modifiers));
            let command = found.map(|&(.., command)| command);
            commands.extend(command.filter(|&command| !repeat || command != Command::Back));
            found.is_none()
        });
    });
}

pub fn show(ui: &Ui, tools: &Tools, editor: &Editor, commands: &mut Vec<Command>) {
    let mut button = |ui: &mut Ui, button: Button, is_enabled, keys: &str, command| {
        let response = ui.add_enabled(is_enabled, button).on_hover_text(keys);
        commands.extend(response.clicked().then_some(command));
    };
    let area = egui::Area::new(Id::unique("toolbar")).anchor(Align2::LEFT_TOP, [10.0, 10.0]).fade_in(false);
    area.show(ui.ctx(), |ui| {
        egui::Frame::window(ui.style()).inner_margin(4).show(ui, |ui| {
            ui.spacing_mut().button_padding = [8.0, 4.0].into();
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.horizontal(|ui| {
                for ((tool, name), number) in TOOLS.into_iter().zip(1..) {
                    let (face, pick) = (Button::selectable(tools.tool() == tool, name), Action::Pick(tool));
                    button(ui, face, true, &format!("Key {number}"), Command::Edit(pick));
                }
                ui.separator();
                let can_undo = editor.can_undo() || tools.is_busy();
                button(ui, Button::new("Undo"), can_undo, "Ctrl+Z", Command::Edit(Action::Undo));
                button(ui, Button::new("Redo"), editor.can_redo(), "Ctrl+Y", Command::Edit(Action::Redo));
                ui.separator();
                button(ui, Button::new("Save").selected(editor.is_dirty()), true, "Ctrl+S", Command::Save);
                button(ui, Button::new("Done"), true, "F2 or Esc: back to walking", Command::ToggleEditor);
            });
        });
    });
}
