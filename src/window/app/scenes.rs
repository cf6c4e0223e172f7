//! Joins the start screen to the scene in the window, and keeps that scene's score.

use anyhow::{Context, Result, anyhow};

use super::{App, maps};
use crate::games;
use crate::scene::{Input, Key, Play, Setup};
use crate::window::desk::{Departure, Desk};
use crate::window::menu::Choice;
use crate::window::viewport::Viewport;

impl App {
    /// The scene waits behind the start screen, with any unsaved edits, until another is chosen.
    /// One that is online goes on there, with no keys held.
    pub(super) fn toggle_menu(&mut self) {
        self.keep_score();
        self.menu.is_open ^= true;
        self.menu.waiting = Some(self.name.clone());
        self.controls.input = Input::default();
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Play(name) => self.leave(Departure::Play(name)),
            Choice::Resume => self.toggle_menu(),
        }
    }

    pub(super) fn enter_scene(&mut self, name: &str) -> Result<()> {
        let entry = games::find(name).with_context(|| format!("there is no scene called {name}"))?;
        self.play = Play::new((entry.start)(Setup { seed: self.next_seed, ..Setup::default() })?);
        // Far from the seeds of this scene's later rounds.
        self.next_seed = self.next_seed.wrapping_add(1 << 16);
        self.desk.forget_edits();
        (self.desk, self.tools) = (Desk::default(), maps::tools_for(&self.play));
        (self.name, self.viewport, self.controls.input) =
            (name.to_owned(), Viewport::default(), Input::default());
        (self.menu.is_open, self.look.reveal) = (false, false);
        self.forget_what_was_seen();
        Ok(())
    }

    pub(super) fn is_game(&self) -> bool {
        self.play.scene.score().is_some()
    }

    /// Saves the name and the score so far, under the name that they were played with.
    pub(super) fn keep_score(&mut self) {
        let (scores, score) = (&mut self.menu.scores, self.play.scene.score());
        scores.keep_name();
        let Some(score) = score.filter(|_| !self.menu.is_open) else { return };
        if scores.record(&self.name, score.points) {
            let praise = format!("{}'s best at {} is now {}", scores.name(), self.name, score.points);
            self.notices.post(scores.trouble.clone().map_or(Ok(praise), |trouble| Err(anyhow!(trouble))));
        }
    }

    /// Ticks once. A round's score is kept when it ends, and when it is given up for another.
    pub(super) fn tick(&mut self) -> Result<()> {
        let is_final = |app: &Self| app.play.scene.score().is_some_and(|score| score.is_final);
        let was_final = is_final(self);
        if self.controls.input.pressed(Key::Restart) {
            self.keep_score();
        }
        self.play.scene.tick(&self.controls.input)?;
        self.controls.input.end_tick();
        if is_final(self) && !was_final {
            self.keep_score();
        }
        Ok(())
    }
}
