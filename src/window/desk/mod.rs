//! The map's life in the window: opening, reloading, saving, and never losing an edit.

mod chooser;
mod dialogs;
mod loading;
mod recovery;
mod saving;

use std::path::{Path, PathBuf};

use fogline::map::{Editor, OpenOptions};

use super::notices::Notices;
use super::watch::Watch;
use crate::games::Sandbox;
use crate::scene::Setup;
use dialogs::Dialog;
pub use loading::{Loaded, Loading, Occasion};
use recovery::Recovery;
pub use saving::Errand;

/// Something that leaves the map behind, and with it any unsaved edits.
#[derive(Clone, Debug, PartialEq)]
pub enum Departure {
    Quit,
    Open(PathBuf),
    /// Starts the scene of this name.
    Play(&'static str),
    /// Reads the same file again, with these walls or by the default rule.
    Reread(Option<Vec<String>>),
}

#[derive(Default)]
pub struct Desk {
    /// The file that was opened or last saved to.
    path: Option<PathBuf>,
    walls: Option<Vec<String>>,
    watches: Vec<Watch>,
    loading: Option<Loading>,
    /// Which edits there were when the loading began. The user has agreed to lose no others.
    forsaken: Option<u64>,
    /// Whether the file on disk has changed since the map in the window was read or saved.
    is_outdated: bool,
    /// Why it could not be read again.
    trouble: Option<String>,
    dialog: Option<Dialog>,
    /// A departure that waits for the edits to be saved or given up.
    pending: Option<Departure>,
    /// One that may now go ahead.
    cleared: Option<Departure>,
    recovery: Option<Recovery>,
    /// Whether edits from an earlier run have been looked for, which is done once a map.
    has_looked_back: bool,
}

impl Desk {
    pub fn new(loading: Option<Loading>) -> Self {
        Self { loading, ..Self::default() }
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn walls(&self) -> Option<&Vec<String>> {
        self.walls.as_ref()
    }

    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// Whether the window still waits for the map that it was started with.
    pub fn is_starting(&self) -> bool {
        self.loading.as_ref().is_some_and(|loading| loading.occasion == Occasion::Start)
    }

    /// Whether a question has the keyboard and the mouse.
    pub fn is_asking(&self) -> bool {
        self.dialog.is_some()
    }

    /// Clears `departure` at once, or first asks about unsaved edits.
    pub fn ask_to_leave(&mut self, editor: Option<&Editor>, departure: Departure) {
        if editor.is_some_and(Editor::is_dirty) {
            (self.dialog, self.pending) = (Some(Dialog::Unsaved), Some(departure));
        } else {
            self.cleared = Some(departure);
        }
    }

    pub fn take_cleared(&mut self) -> Option<Departure> {
        self.cleared.take()
    }

    /// Begins to read another file. The present map stays until that has worked.
    pub fn open(&mut self, editor: Option<&Editor>, path: PathBuf) {
        self.load(editor, path, None, Occasion::Open);
    }

    pub fn reread(&mut self, editor: Option<&Editor>, walls: Option<Vec<String>>) {
        if let Some(path) = self.path.clone() {
            self.load(editor, path, walls, Occasion::Reread);
        }
    }

    fn load(&mut self, editor: Option<&Editor>, path: PathBuf, walls: Option<Vec<String>>, why: Occasion) {
        let why = if self.is_starting() { Occasion::Start } else { why };
        let source = path.clone();
        let work = move |options: &OpenOptions| {
            let map = fogline::map::Map::open_with(source, options)?;
            Ok((Sandbox::new(Setup { map: Some(map), ..Setup::default() })?, None))
        };
        self.forsaken = editor.map(Editor::state);
        self.loading = Some(Loading::begin(path, walls, why, work));
    }

    /// Follows the files and the edits, and gives a map that has finished loading. Only the map that
    /// the window was started with can fail it.
    pub fn update(
        &mut self,
        editor: Option<&Editor>,
        notices: &mut Notices,
    ) -> anyhow::Result<Option<(Occasion, Loaded)>> {
        if let Some(editor) = editor.filter(|_| !self.is_starting()) {
            self.follow_files(editor, notices);
            self.keep_recovery_copy(editor, notices);
        }
        let Some(outcome) = self.loading.as_mut().and_then(Loading::poll) else { return Ok(None) };
        let Some(Loading { path, walls, occasion, .. }) = self.loading.take() else { return Ok(None) };
        let is_edited_since = editor.is_some_and(|editor| {
            editor.is_dirty() && (editor.is_amid_step() || Some(editor.state()) != self.forsaken)
        });
        match (outcome, occasion) {
            (Err(error), Occasion::Start) => return Err(error),
            (Err(error), Occasion::Open) => notices.post(Err(error)),
            (Err(error), Occasion::Reread) => {
                let trouble = format!("{error:#}\nThe last good map is kept.");
                super::notices::log(&trouble);
                self.trouble = Some(trouble);
            }
            (Ok(_), Occasion::Open) if is_edited_since => self.ask_to_leave(editor, Departure::Open(path)),
            (Ok(_), Occasion::Reread) if is_edited_since => self.is_outdated = true,
            (Ok(mut loaded), _) => {
                self.forget_edits();
                if occasion != Occasion::Reread {
                    // A question about the old map must not be answered with the new one.
                    (self.dialog, self.pending, self.has_looked_back) = (None, None, false);
                }
                self.watches = std::mem::take(&mut loaded.watches);
                (self.path, self.walls, self.is_outdated, self.trouble) = (Some(path), walls, false, None);
                return Ok(Some((occasion, loaded)));
            }
        }
        Ok(None)
    }

    fn follow_files(&mut self, editor: &Editor, notices: &mut Notices) {
        if self.loading.is_some()
            || self.watches.iter_mut().map(Watch::has_changed).filter(|&is| is).count() == 0
        {
            return;
        }
        self.is_outdated = true;
        if editor.is_dirty() {
            notices.post(Ok("The file has changed on disk. Your unsaved edits are kept.".to_owned()));
        } else {
            self.reread(Some(editor), self.walls.clone());
        }
    }

    fn keep_recovery_copy(&mut self, editor: &Editor, notices: &mut Notices) {
        let recovery = self.recovery.get_or_insert_with(|| Recovery::of(self.path.as_deref()));
        if self.dialog.is_none() && !std::mem::replace(&mut self.has_looked_back, true) {
            self.dialog = recovery.find_orphan().map(Dialog::Recover);
        }
        if let Err(error) = recovery.follow(editor) {
            notices.post(Err(error));
        }
    }

    /// Has the recovery copy on disk when it returns.
    pub fn keep_edits(&mut self, editor: &Editor) -> anyhow::Result<()> {
        self.recovery.get_or_insert_with(|| Recovery::of(self.path.as_deref())).write_now(editor)
    }

    /// Deletes the recovery copy, since the edits are saved or given up.
    pub fn forget_edits(&mut self) {
        self.recovery.take().iter_mut().for_each(Recovery::discard);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finish_loading(desk: &mut Desk) {
        while desk.loading.is_some() {
            desk.update(None, &mut Notices::default()).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }

    #[test]
    fn a_question_outlasts_a_reload_but_not_its_map() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("room.wkt");
        std::fs::write(&path, "POLYGON ((0 0, 9 0, 9 9, 0 0))").unwrap();
        let dialog = Some(Dialog::Replace(Errand::SaveAs, "other.fogmap".into()));
        let mut desk =
            Desk { path: Some(path.clone()), dialog, pending: Some(Departure::Quit), ..Desk::default() };
        desk.reread(None, None);
        finish_loading(&mut desk);
        assert!(desk.is_asking() && desk.trouble.is_none());
        desk.open(None, path);
        finish_loading(&mut desk);
        assert!(!desk.is_asking() && desk.pending.is_none());
    }
}
