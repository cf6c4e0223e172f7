//! Opens a map on another thread, so that the window stays alive.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use fogline::geometry::Point;
use fogline::map::{Leak, OpenOptions};

use crate::games::Sandbox;
use crate::window::watch::Watch;

/// The share of the progress bar for reading the file. The rest is for preparing sight and leaks.
const READING: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    Start,
    Open,
    Reread,
}

/// A sandbox on the map, and the corners of the picture if the user has fixed them.
type Opened = (Sandbox, Option<[Point; 2]>);

pub struct Loaded {
    pub sandbox: Sandbox,
    pub view: Option<[Point; 2]>,
    pub leaks: Vec<Leak>,
    pub(super) watches: Vec<Watch>,
}

enum Word {
    Progress(&'static str, f32),
    Done(Box<Result<Loaded>>),
}

pub struct Loading {
    pub(super) path: PathBuf,
    pub(super) walls: Option<Vec<String>>,
    pub(super) occasion: Occasion,
    pub(super) since: Instant,
    pub(super) progress: (&'static str, f32),
    words: Receiver<Word>,
    outcome: Option<Result<Loaded>>,
}

impl Loading {
    /// `work` must open the file at `path` with the options that it is given.
    pub fn begin(
        path: PathBuf,
        walls: Option<Vec<String>>,
        occasion: Occasion,
        work: impl FnOnce(&OpenOptions) -> Result<Opened> + Send + 'static,
    ) -> Self {
        let (sender, words) = mpsc::channel();
        // Nobody listens once another file has been asked for.
        let say = move |word| sender.send(word).unwrap_or_default();
        let report = say.clone();
        let options =
            OpenOptions { walls: walls.clone(), ..OpenOptions::default() }.with_progress(move |step| {
                let stage = if step.share < 1.0 { step.stage } else { "Preparing sight" };
                report(Word::Progress(stage, READING * step.share));
            });
        // Made before reading, so that a save in the meantime is noticed.
        let watch = Watch::new(path.clone());
        let finish = say.clone();
        let load = move || {
            let (sandbox, view) = work(&options)?;
            say(Word::Progress("Looking for leaks", 0.9));
            let sides = sandbox.editor().map().side_files.iter().cloned().map(Watch::new);
            Ok(Loaded {
                watches: sides.chain([watch]).collect(),
                leaks: sandbox.editor().leaks(),
                sandbox,
                view,
            })
        };
        std::thread::spawn(move || {
            // In the shared pool, the window's own frames would queue behind this work.
            let pool =
                rayon::ThreadPoolBuilder::new().build().context("cannot start a thread to read the map");
            finish(Word::Done(Box::new(pool.and_then(|pool| pool.install(load)))));
        });
        Self {
            path,
            walls,
            occasion,
            since: Instant::now(),
            progress: ("Opening", 0.0),
            words,
            outcome: None,
        }
    }

    /// Waits for the map for up to `patience`, and passes on its error if it has failed by then.
    pub fn wait(mut self, patience: Duration) -> Result<Self> {
        self.listen(patience);
        self.outcome = self.outcome.transpose()?.map(Ok);
        Ok(self)
    }

    pub(super) fn poll(&mut self) -> Option<Result<Loaded>> {
        self.listen(Duration::ZERO);
        self.outcome.take()
    }

    fn listen(&mut self, patience: Duration) {
        let started = Instant::now();
        while self.outcome.is_none() {
            match self.words.recv_timeout(patience.saturating_sub(started.elapsed())) {
                Ok(Word::Progress(stage, share)) => self.progress = (stage, share),
                Ok(Word::Done(outcome)) => self.outcome = Some(*outcome),
                Err(RecvTimeoutError::Timeout) => return,
                Err(RecvTimeoutError::Disconnected) => {
                    self.outcome = Some(Err(anyhow!("{}: reading it stopped halfway", self.path.display())));
                }
            }
        }
    }
}
