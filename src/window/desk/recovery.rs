//! A copy of the unsaved edits, which outlives a crash or a kill.
//!
//! Each window writes its own copy and holds a lock beside it. A copy whose lock is free has lost
//! its window, and is offered to the next one that opens the same map.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use fogline::map::{EXTENSION, Editor, Map, MapError};

use crate::window::folder::data_folder;

pub struct Recovery {
    /// What the names of all copies of this map begin with.
    prefix: String,
    copy: PathBuf,
    lock: Option<File>,
    /// The editor's state that was last copied.
    copied: Option<u64>,
    writer: Option<JoinHandle<Result<(), MapError>>>,
    has_failed: bool,
}

/// A copy that no window is writing.
pub struct Orphan {
    pub path: PathBuf,
    _lock: File,
}

impl Recovery {
    /// For the map in the file at `source`, or else for the one that fogline comes with.
    pub fn of(source: Option<&Path>) -> Self {
        let prefix = source.map_or("sandbox-".to_owned(), |source| {
            let mut sum = flate2::Crc::new();
            sum.update(source.canonicalize().unwrap_or(source.to_owned()).as_os_str().as_encoded_bytes());
            let stem = source.file_stem().unwrap_or_default().to_string_lossy();
            format!("{:08x}-{stem:.40}-", sum.sum())
        });
        let moment = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let copy = folder().join(format!("{prefix}{moment}.{EXTENSION}"));
        Self { prefix, copy, lock: None, copied: None, writer: None, has_failed: false }
    }

    /// The newest one for this map.
    pub fn find_orphan(&self) -> Option<Orphan> {
        let names =
            fs::read_dir(folder()).ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let mut names: Vec<_> =
            names.filter(|name| name.starts_with(&self.prefix) && name.ends_with(EXTENSION)).collect();
        names.sort();
        let mut paths = names.into_iter().rev().map(|name| folder().join(name));
        paths.find_map(|path| Some(Orphan { _lock: lock(&path).ok()?, path }))
    }

    /// Brings the copy up to date on another thread. Only the first failure is told.
    pub fn follow(&mut self, editor: &Editor) -> Result<()> {
        if editor.is_amid_step() || self.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return Ok(());
        }
        let outcome = self.finish_writing().and_then(|()| self.start_writing(editor));
        if outcome.is_err() && std::mem::replace(&mut self.has_failed, true) {
            return Ok(());
        }
        outcome.context("no recovery copy of your edits is kept")
    }

    /// The same, but the copy is on disk when it returns.
    pub fn write_now(&mut self, editor: &Editor) -> Result<()> {
        // An earlier try may have failed.
        self.finish_writing().unwrap_or_default();
        self.copied = None;
        self.start_writing(editor)?;
        self.finish_writing()
    }

    fn start_writing(&mut self, editor: &Editor) -> Result<()> {
        let state = editor.is_dirty().then(|| editor.state());
        if std::mem::replace(&mut self.copied, state) == state {
            return Ok(());
        }
        if state.is_none() {
            self.discard();
            return Ok(());
        }
        if self.lock.is_none() {
            let locked = fs::create_dir_all(folder()).and_then(|()| lock(&self.copy));
            self.lock = Some(locked.with_context(|| format!("{}: cannot write there", folder().display()))?);
        }
        let (edits, copy): (Map, _) = (editor.edits(), self.copy.clone());
        self.writer = Some(std::thread::spawn(move || edits.save(copy)));
        Ok(())
    }

    fn finish_writing(&mut self) -> Result<()> {
        Ok(self.writer.take().and_then(|writer| writer.join().ok()).unwrap_or(Ok(()))?)
    }

    pub fn discard(&mut self) {
        self.finish_writing().unwrap_or_default();
        if self.lock.take().is_some() {
            remove(&self.copy);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.finish_writing().unwrap_or_default();
    }
}

impl Orphan {
    pub fn discard(&self) {
        remove(&self.path);
    }
}

fn lock(copy: &Path) -> std::io::Result<File> {
    let file = File::create(copy.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}

fn remove(copy: &Path) {
    for path in [copy, &copy.with_extension("lock")] {
        fs::remove_file(path).unwrap_or_default();
    }
}

fn folder() -> PathBuf {
    data_folder().unwrap_or_else(|| std::env::temp_dir().join("fogline")).join("recovery")
}
