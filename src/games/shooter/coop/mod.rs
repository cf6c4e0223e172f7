//! The shooter on a server. The player's own walking and firing run ahead of it, and the rest is played back.

mod playback;
mod room;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};
use fogline::sight::World;
use serde::{Deserialize, Serialize};

use super::rules::{BOUNDS, Bot, Event, Level, Order, Player, Rules, SEATS, Snapshot};
use super::view::View;
use super::{Shooter, input_for, order_of};
use crate::scene::online::wire::{self, Data};
use crate::scene::online::{Backlog, Session, Venue};
use crate::scene::{Color, Frame, Game, Input, Knobs, Label, Readout, Sheet};
use playback::Playback;
pub use room::hosting;

/// The reply to `join`.
#[derive(Serialize, Deserialize)]
struct Briefing {
    seat: usize,
    seed: u64,
}

/// An `order`.
#[derive(Serialize, Deserialize)]
struct Command {
    seq: u64,
    order: Order,
}

/// Its reply.
#[derive(Serialize, Deserialize)]
struct Reports<T> {
    seed: u64,
    /// The last order that has been carried out.
    ack: u64,
    /// A snapshot for each tick since the last reply.
    ticks: Vec<T>,
}

pub struct Coop {
    session: Session,
    briefing: Option<Briefing>,
    level: Level,
    playback: Playback,
    unconfirmed: Backlog<Order>,
    /// The player as it will be once the server has caught up.
    own: Option<Player>,
    view: Option<View>,
    bot: Bot,
}

impl Coop {
    fn join(mut session: Session) -> Result<Self> {
        session.send("join", ())?;
        Ok(Self {
            session,
            briefing: None,
            level: Level::of(Vec::new(), Vec::new(), &[])?,
            playback: Playback::default(),
            unconfirmed: Backlog::default(),
            own: None,
            view: None,
            bot: Bot::default(),
        })
    }

    fn listen(&mut self) -> Result<()> {
        while let Some((command, reply)) = self.session.receive()? {
            if command == "join" {
                let briefing = wire::read::<Data<Briefing>>(&reply)?.data;
                ensure!(briefing.seat < SEATS, "the server gave a seat that does not exist");
                (self.level, self.briefing) = (Level::new(briefing.seed)?, Some(briefing));
            } else {
                self.take_in(wire::read::<Data<_>>(&reply)?.data)?;
            }
        }
        Ok(())
    }

    fn take_in(&mut self, reports: Reports<Snapshot>) -> Result<()> {
        let &Briefing { seat, seed } = self.briefing.as_ref().context("the server gave no seat")?;
        let is_wiped_out = |known: &Snapshot| !known.players.iter().flatten().any(Player::is_up);
        if reports.seed != seed || reports.ticks.iter().any(is_wiped_out) {
            self.session.end("They got you all", None);
        }
        let Some(latest) = reports.ticks.last().filter(|_| reports.seed == seed) else { return Ok(()) };
        let seats = reports.ticks.iter().flat_map(|known| &known.events).filter_map(|event| match *event {
            Event::Fired { seat } | Event::Struck { seat, .. } => Some(seat),
            Event::Bitten { seat } | Event::Healed { seat } => Some(seat),
            Event::Killed { .. } | Event::CrateBroke { .. } => None,
        });
        ensure!(seats.max() < Some(SEATS), "the server told of a seat that does not exist");
        for (index, &health) in latest.crates.iter().enumerate().take(self.level.crates.len()) {
            self.level.damage_crate(index, self.level.crates[index].health.saturating_sub(health))?;
        }
        self.unconfirmed.confirm(reports.ack);
        self.own = latest.players[seat];
        if let Some(own) = &mut self.own {
            self.unconfirmed.iter().try_for_each(|order| own.obey(order, &self.level.world).map(drop))?;
        }
        reports.ticks.into_iter().for_each(|snapshot| self.playback.add(snapshot));
        Ok(())
    }

    fn play(&mut self, input: &Input) -> Result<()> {
        self.listen()?;
        let Some(Briefing { seat, .. }) = self.briefing else { return Ok(()) };
        let order = self.own.map(|own| order_of(input, &own)).unwrap_or_default();
        self.session.send("order", Command { seq: self.unconfirmed.push(order), order })?;
        self.playback.advance();
        let known = &mut self.playback.shown;
        let (Some(own), Some(shown)) = (&mut self.own, &mut known.players[seat]) else { return Ok(()) };
        known.events.retain(|&event| event != Event::Fired { seat });
        known.events.extend(own.obey(&order, &self.level.world)?.then_some(Event::Fired { seat }));
        let before = shown.place.before;
        *shown = *own;
        shown.place.before = before;
        self.view.get_or_insert_with(|| View::new(seat, &self.level, known)).tick(known, &self.level, 1)
    }
}

impl Game for Coop {
    type Tuning = Option<Venue>;

    const TITLE: &'static str = Shooter::TITLE;
    const INSTRUCTIONS: &'static str = Shooter::INSTRUCTIONS;
    const KEYS: &'static [(&'static str, &'static str)] = Shooter::KEYS;
    const SHEETS: &'static [&'static Sheet] = Shooter::SHEETS;

    fn new(_: u64, venue: &Option<Venue>) -> Result<Self> {
        let venue = venue.as_ref().context("a co-op battle needs a server")?;
        Self::join(Session::new((venue.dial)(), &venue.room))
    }

    fn tick(&mut self, input: &Input, _: &Option<Venue>) -> Result<()> {
        let outcome = self.play(input);
        self.session.end_on_error(outcome, self.briefing.is_some());
        Ok(())
    }

    fn autopilot(&mut self, _: &Option<Venue>) -> Input {
        let seat = self.briefing.as_ref().map_or(0, |briefing| briefing.seat);
        input_for(&self.bot.order(seat, &self.playback.shown, &self.level), self.own)
    }

    fn ending(&self) -> Option<&'static str> {
        self.session.ending()
    }

    fn epilogue(&self) -> Option<String> {
        self.session.epilogue()
    }

    fn is_online(&self) -> bool {
        true
    }

    fn score(&self) -> u64 {
        self.playback.shown.score
    }

    fn world(&self) -> &World {
        &self.level.world
    }

    fn describe(&self, blend: f64, _: &Option<Venue>, frame: &mut Frame) {
        let (known, is_on) = (&self.playback.shown, self.ending().is_none());
        let announce = |frame: &mut Frame, text: String| {
            let view = *frame.view.get_or_insert(BOUNDS);
            let height = view.size().y / 24.0;
            frame.labels.extend(is_on.then(|| Label::new(view.center(), text, height, Color::WHITE)));
        };
        let Some(view) = &self.view else { return announce(frame, format!("Joining {}", self.session.room)) };
        view.describe(known, &self.level, &Rules::default(), blend, frame);
        frame
            .readouts
            .push(Readout::new("Team", format_args!("{} / {SEATS}", known.players.iter().flatten().count())));
        if self.own.is_some_and(|own| !own.is_up()) {
            announce(frame, "You are down until the next wave".to_owned());
        }
    }

    /// The server sets the rules.
    fn tune(_: &mut Option<Venue>, _: &mut dyn Knobs) {}
}
