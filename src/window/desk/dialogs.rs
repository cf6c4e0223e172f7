//! The questions that the window asks, and the progress of loading.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use egui::{Align2, Button, Id, Key, Modal, Modifiers, ProgressBar, RichText, Ui};
use fogline::map::{Editor, Map};

use super::chooser::Chooser;
use super::recovery::Orphan;
use super::{Desk, Errand};
use crate::window::notices::Notices;

/// In points.
const WIDTH: f32 = 360.0;
/// A quicker load shows no progress, which would only flicker.
const BLINK: Duration = Duration::from_millis(150);

pub enum Dialog {
    Unsaved,
    Choose(Errand, Chooser),
    Replace(Errand, PathBuf),
    Recover(Orphan),
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    Discard,
    Cancel,
}

impl Desk {
    pub fn show(&mut self, ui: &Ui, editor: Option<&mut Editor>, notices: &mut Notices) {
        self.show_progress(ui);
        let Some(mut dialog) = self.dialog.take() else { return };
        let id = Id::unique(std::mem::discriminant(&dialog));
        let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false));
        let frame = egui::Frame::window(ui.style()).inner_margin(16);
        match modal.frame(frame).show(ui.ctx(), |ui| dialog.ask(ui)).inner {
            Some(answer) => self.obey(dialog, answer, editor, notices),
            None => self.dialog = Some(dialog),
        }
    }

    fn obey(&mut self, dialog: Dialog, answer: Answer, editor: Option<&mut Editor>, notices: &mut Notices) {
        match (dialog, answer, editor) {
            (Dialog::Choose(errand, mut chooser), Answer::Yes, editor) => match chooser.confirm() {
                Some(path) => self.run_errand(errand, path, editor, notices),
                None => self.dialog = Some(Dialog::Choose(errand, chooser)),
            },
            (Dialog::Unsaved, Answer::Yes, Some(editor)) => self.save(editor, notices),
            (Dialog::Unsaved, Answer::Discard, _) => self.cleared = self.pending.take(),
            (Dialog::Replace(errand, path), Answer::Yes, Some(editor)) => {
                self.write(errand, &path, editor, notices)
            }
            (Dialog::Recover(orphan), Answer::Yes, Some(editor)) => {
                notices.post(self.recover(&orphan, editor))
            }
            (Dialog::Recover(orphan), Answer::Discard, _) => orphan.discard(),
            _ => self.pending = None,
        }
    }

    fn recover(&mut self, orphan: &Orphan, editor: &mut Editor) -> Result<String> {
        editor.restore(Map::open(&orphan.path)?)?;
        if let Some(recovery) = &mut self.recovery {
            recovery.write_now(editor)?;
            orphan.discard();
        }
        Ok("Restored your unsaved edits".to_owned())
    }

    fn show_progress(&self, ui: &Ui) {
        if self.is_starting() {
            ui.painter().rect_filled(ui.ctx().content_rect(), 0, ui.visuals().extreme_bg_color);
        }
        let Some(loading) = self.loading.as_ref().filter(|loading| loading.since.elapsed() > BLINK) else {
            return;
        };
        egui::Area::new(Id::unique("loading")).anchor(Align2::CENTER_CENTER, [0.0; 2]).show(ui.ctx(), |ui| {
            egui::Frame::window(ui.style()).inner_margin(16).show(ui, |ui| {
                let (stage, share) = loading.progress;
                heading(ui, &format!("Opening {}", loading.path.file_name().unwrap_or_default().display()));
                ui.add(ProgressBar::new(share).animate(true).text(stage));
            });
        });
    }
}

impl Dialog {
    fn ask(&mut self, ui: &mut Ui) -> Option<Answer> {
        use Answer::{Cancel, Discard, Yes};
        match self {
            Self::Unsaved => {
                heading(ui, "Save your edits first?");
                ui.label("The map has changes that are not saved.");
                answers(ui, &[("Save", Yes), ("Discard them", Discard), ("Cancel", Cancel)])
            }
            Self::Choose(errand, chooser) => {
                heading(ui, errand.title());
                let is_confirmed = chooser.show(ui);
                answers(ui, &[("OK", Yes), ("Cancel", Cancel)]).or(is_confirmed.then_some(Yes))
            }
            Self::Replace(_, path) => {
                heading(ui, "Replace the file?");
                ui.label(format!("What {} holds now will be lost.", path.display()));
                answers(ui, &[("Replace", Yes), ("Cancel", Cancel)])
            }
            Self::Recover(_) => {
                heading(ui, "Restore your unsaved edits?");
                ui.label("fogline was stopped while this map had changes that were not saved.");
                answers(ui, &[("Restore", Yes), ("Discard them", Discard), ("Ask next time", Cancel)])
            }
        }
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.set_width(WIDTH);
    ui.label(RichText::new(text).size(17.0).strong());
    ui.add_space(6.0);
}

/// A row of buttons. Enter says yes, and Esc cancels.
fn answers(ui: &mut Ui, offered: &[(&str, Answer)]) -> Option<Answer> {
    let keys = [(Key::Enter, Answer::Yes), (Key::Escape, Answer::Cancel)];
    let mut given = None;
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        for &(label, answer) in offered {
            let button = Button::new(label).selected(answer == Answer::Yes).min_size([112.0, 28.0].into());
            given = given.or(ui.add(button).clicked().then_some(answer));
        }
    });
    let pressed =
        keys.into_iter().find(|&(key, _)| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
    given.or(pressed.map(|(_, answer)| answer))
}
