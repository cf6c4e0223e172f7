//! Carries on after the graphics device has failed, or stops with the user's work kept.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::App;
use super::maps::editor_of;
use crate::render::Compiler;
use crate::window::easel::Easel;

/// A driver that is being reset has no device to give for a while.
const RESET_TIME: Duration = Duration::from_secs(5);
const RETRY_EVERY: Duration = Duration::from_millis(250);
/// A device that fails more often than this would only fail again.
const MOST_FAILURES_A_MINUTE: usize = 3;

impl App {
    pub(super) fn guarded_frame(&mut self) -> Result<()> {
        // wgpu and egui panic at some calls if the device is lost in the middle of a frame.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.frame()));
        let Some(cause) = self.screen.failure().map(str::to_owned) else {
            return outcome.unwrap_or_else(|panic| resume_unwind(panic));
        };
        self.start_afresh().with_context(|| format!("the graphics device failed ({cause})"))?;
        self.notices.post(Err(anyhow!(
            "The graphics device failed ({cause}), and was opened again. \
            What had been explored is forgotten, and all else is kept."
        )));
        Ok(())
    }

    fn start_afresh(&mut self) -> Result<()> {
        let started = Instant::now();
        self.failures.retain(|failure| failure.elapsed() < Duration::from_secs(60));
        self.failures.push(started);
        let count = self.failures.len();
        ensure!(count <= MOST_FAILURES_A_MINUTE, "that makes {count} times in a minute, so fogline gives up");
        while let Err(error) = self.screen.reopen() {
            ensure!(started.elapsed() < RESET_TIME, "no other can be had: {error:#}");
            std::thread::sleep(RETRY_EVERY);
        }
        let screen = &self.screen;
        let old = std::mem::replace(&mut self.easel, Easel::new(screen));
        // Which sections are open, and how far they are scrolled.
        self.easel.hud.context.data_mut(|data| *data = old.hud.context.data(Clone::clone));
        self.menu.forget_pictures();
        self.workbench.move_to(Compiler::new(&screen.adapter, &screen.gpu, screen.format()))
    }

    /// Keeps the score and the unsaved edits before the window closes on `error`, and says so.
    pub(super) fn salvage(&mut self, error: Error) -> Error {
        self.keep_score();
        let editor = editor_of(&self.play);
        match editor.filter(|editor| editor.is_dirty()).map(|editor| self.desk.keep_edits(editor)) {
            None => error,
            Some(Ok(())) => {
                anyhow!("{error:#}\nYour unsaved edits are kept. Open the same map to get them back.")
            }
            Some(Err(trouble)) => anyhow!("{error:#}\nYour unsaved edits could not be kept: {trouble:#}"),
        }
    }
}
