//! What every game has around it: instructions, pause, game over and restart.

use anyhow::Result;
use fogline::sight::World;
use smol_str::{SmolStr, format_smolstr};

use super::{Card, Frame, Input, Key, Knobs, Scene, Score, Setup, Sheet};

/// Ticks from the end of a round until its card shows, and until a game that plays itself starts again.
/// Keys do nothing before the card, since the player may still be hammering them.
const CARD_DELAY: u32 = 45;
const REPLAY_DELAY: u32 = 150;

/// One round of a game. [`Arcade`] makes a scene of it.
pub trait Game: Sized + 'static {
    /// Its tunables, which outlast a round.
    type Tuning: Default;

    const TITLE: &'static str;
    const INSTRUCTIONS: &'static str;
    const KEYS: &'static [(&'static str, &'static str)];
    const SHEETS: &'static [&'static Sheet];

    fn new(seed: u64, tuning: &Self::Tuning) -> Result<Self>;

    /// Ticks go on after the ending, with no input, so that the last sparks can fall.
    fn tick(&mut self, input: &Input, tuning: &Self::Tuning) -> Result<()>;

    fn autopilot(&mut self, tuning: &Self::Tuning) -> Input;

    /// How the round ended, once it has.
    fn ending(&self) -> Option<&'static str>;

    /// What the card says under the ending, in place of the score.
    fn epilogue(&self) -> Option<String> {
        None
    }

    /// Whether it is played on a server, which waits for nobody: it starts at once, and has no pause.
    fn is_online(&self) -> bool {
        false
    }

    fn score(&self) -> u64;

    fn world(&self) -> &World;

    fn describe(&self, blend: f64, tuning: &Self::Tuning, frame: &mut Frame);

    fn tune(tuning: &mut Self::Tuning, knobs: &mut dyn Knobs);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Ready,
    Playing,
    Paused,
    /// For so many ticks.
    Over(u32),
}

pub struct Arcade<G: Game> {
    game: G,
    tuning: G::Tuning,
    phase: Phase,
    seed: u64,
    round: u32,
    /// Whether the last tick moved the game on. If not, there is nothing to blend between.
    has_moved: bool,
}

impl<G: Game> Arcade<G> {
    pub fn start(setup: Setup) -> Result<Box<dyn Scene>> {
        Self::start_tuned(setup.seed, G::Tuning::default())
    }

    pub fn start_tuned(seed: u64, tuning: G::Tuning) -> Result<Box<dyn Scene>> {
        let game = G::new(seed, &tuning)?;
        let phase = if game.is_online() { Phase::Playing } else { Phase::Ready };
        Ok(Box::new(Self { game, tuning, phase, seed, round: 0, has_moved: false }))
    }

    fn restart(&mut self) -> Result<Phase> {
        self.round += 1;
        self.game = G::new(self.seed.wrapping_add(self.round.into()), &self.tuning)?;
        Ok(Phase::Playing)
    }

    fn advance(&mut self, input: &Input) -> Result<()> {
        self.has_moved = true;
        self.game.tick(input, &self.tuning)
    }

    fn card(&self) -> Option<Card> {
        let rules =
            |title, prompt| Card { title, text: SmolStr::new_static(G::INSTRUCTIONS), keys: G::KEYS, prompt };
        match self.phase {
            Phase::Ready => Some(rules(G::TITLE, "Space or a click starts")),
            Phase::Paused => Some(rules("Paused", "P goes on, and Enter starts again")),
            Phase::Over(CARD_DELAY..) => Some(Card {
                title: self.game.ending()?,
                text: self
                    .game
                    .epilogue()
                    .map_or_else(|| format_smolstr!("Score {}", self.game.score()), Into::into),
                keys: &[],
                prompt: "Space or Enter plays again, and Esc opens the menu",
            }),
            _ => None,
        }
    }
}

impl<G: Game> Scene for Arcade<G> {
    fn tick(&mut self, input: &Input) -> Result<()> {
        let [action, pause, restart] = [Key::Action, Key::Pause, Key::Restart].map(|key| input.pressed(key));
        self.has_moved = false;
        self.phase = match self.phase {
            Phase::Ready if action || restart || input.click.is_some() => Phase::Playing,
            Phase::Playing if pause && !self.game.is_online() => Phase::Paused,
            Phase::Paused if pause || action => Phase::Playing,
            Phase::Paused if restart => self.restart()?,
            Phase::Over(CARD_DELAY..) if action || restart => self.restart()?,
            Phase::Ready | Phase::Paused => self.phase,
            Phase::Playing => {
                self.advance(input)?;
                self.game.ending().map_or(Phase::Playing, |_| Phase::Over(0))
            }
            Phase::Over(ticks) => {
                self.advance(&Input::default())?;
                Phase::Over(ticks.saturating_add(1))
            }
        };
        Ok(())
    }

    fn autopilot(&mut self) -> Input {
        match self.phase {
            Phase::Playing => self.game.autopilot(&self.tuning),
            Phase::Over(..REPLAY_DELAY) => Input::default(),
            _ => Input::pressing(Key::Action),
        }
    }

    fn world(&self) -> &World {
        self.game.world()
    }

    fn describe(&mut self, blend: f64, frame: &mut Frame) {
        self.game.describe(if self.has_moved { blend } else { 1.0 }, &self.tuning, frame);
        (frame.sheets, frame.round, frame.card) = (G::SHEETS, self.round, self.card());
    }

    fn tune(&mut self, knobs: &mut dyn Knobs) {
        G::tune(&mut self.tuning, knobs);
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        G::KEYS
    }

    fn score(&self) -> Option<Score> {
        Some(Score { points: self.game.score(), is_final: matches!(self.phase, Phase::Over(_)) })
    }

    fn is_online(&self) -> bool {
        self.game.is_online()
    }
}
