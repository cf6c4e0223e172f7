//! Saving and exporting, and the questions that come before them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use fogline::map::{EXTENSION, Editor, UVTT_EXTENSIONS};

use super::chooser::{Chooser, fits};
use super::{Departure, Desk, Dialog};
use crate::window::notices::Notices;
use crate::window::watch::Watch;

/// What a file's name is wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    Open,
    SaveAs,
    Export,
}

impl Errand {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a map",
            Self::SaveAs => "Save as",
            Self::Export => "Export as Universal VTT",
        }
    }

    /// The endings of the files that it writes, the usual one first. A map to open may have any.
    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Open => &[],
            Self::SaveAs => &[EXTENSION],
            Self::Export => &UVTT_EXTENSIONS,
        }
    }

    /// `path`, with the usual ending added if it has none that fits.
    fn complete(self, path: PathBuf) -> PathBuf {
        if fits(&path, self.endings()) { path } else { path.with_added_extension(self.endings()[0]) }
    }
}

impl Desk {
    /// Saves with no question, unless the map has no file or someone else has changed that.
    pub fn save(&mut self, editor: &mut Editor, notices: &mut Notices) {
        let path = editor.save_path();
        if self.path.is_none() {
            self.choose_file(Errand::SaveAs, Some(editor));
        } else if self.is_outdated && path.exists() {
            self.dialog = Some(Dialog::Replace(Errand::SaveAs, path));
        } else {
            self.write(Errand::SaveAs, &path, editor, notices);
        }
    }

    pub fn choose_file(&mut self, errand: Errand, editor: Option<&Editor>) {
        let usual = editor.map(Editor::save_path).unwrap_or_default();
        let stem = usual.file_stem().unwrap_or_default().display();
        let name = match errand {
            Errand::Open => String::new(),
            Errand::SaveAs => format!("{stem}.{EXTENSION}"),
            Errand::Export => format!("{stem}-edited.{}", UVTT_EXTENSIONS[0]),
        };
        self.dialog = Some(Dialog::Choose(
            errand,
            Chooser::new(usual.parent().unwrap_or(Path::new("")), name, errand.endings()),
        ));
    }

    pub(super) fn run_errand(
        &mut self,
        errand: Errand,
        path: PathBuf,
        editor: Option<&mut Editor>,
        notices: &mut Notices,
    ) {
        let path = errand.complete(path);
        match editor {
            Some(_) if errand != Errand::Open && path.exists() => {
                self.dialog = Some(Dialog::Replace(errand, path))
            }
            Some(editor) if errand != Errand::Open => self.write(errand, &path, editor, notices),
            editor => self.ask_to_leave(editor.as_deref(), Departure::Open(path)),
        }
    }

    /// If it fails, another name is asked for.
    pub(super) fn write(&mut self, errand: Errand, path: &Path, editor: &mut Editor, notices: &mut Notices) {
        let outcome =
            if errand == Errand::Export { export(editor, path) } else { self.save_to(editor, path) };
        if outcome.is_err() {
            self.choose_file(errand, Some(editor));
        }
        notices.post(outcome);
    }

    /// From here on the window shows the saved file, and no longer the imported one.
    fn save_to(&mut self, editor: &mut Editor, path: &Path) -> Result<String> {
        editor.save(path)?;
        self.forget_edits();
        self.loading.take_if(|loading| loading.occasion == super::Occasion::Reread);
        self.watches = vec![Watch::new(path.to_owned())];
        (self.path, self.walls, self.is_outdated, self.trouble) = (Some(path.to_owned()), None, false, None);
        // The walls of a saved map are as they were drawn, so there is nothing left to pick.
        self.cleared = self.pending.take().filter(|departure| !matches!(departure, Departure::Reread(_)));
        Ok(format!("Saved {}", path.display()))
    }
}

fn export(editor: &Editor, path: &Path) -> Result<String> {
    let notes = editor.map().export_uvtt(path)?;
    Ok([format!("Exported {}", path.display())].into_iter().chain(notes).collect::<Vec<_>>().join("\n"))
}
