//! A client of a duel, for a person or the computer. Its own steps show at once, and the server corrects them.

use std::rc::Rc;

use anyhow::{Context, Result};

use super::arena::Arena;
use super::fighter::{FULL_ENERGY, Fighter, Intent, Status};
use super::messages::{Bout, Poll, Polled, Register, Registered, Update};
use crate::scene::online::wire::{self, Data};
use crate::scene::online::{Backlog, Session};

/// A swing cannot be broken off. It is a little longer than the server's cooldown, so that none is wasted.
pub const SWING_TICKS: u32 = 18;

pub struct Contender {
    pub session: Session,
    pub arena: Rc<Arena>,
    user_id: Option<String>,
    /// As it will be once the server has caught up.
    pub own: Option<Fighter>,
    /// While it is in sight.
    pub rival: Option<Fighter>,
    /// As last seen. Only a blow that is seen changes it.
    pub rival_energy: u32,
    pub bout: Bout,
    unconfirmed: Backlog<Intent>,
    /// The ticks that are left of the swing.
    swing: u32,
    ticks: u64,
}

impl Contender {
    /// `arena` serves until the server has sent its own.
    pub fn register(mut session: Session, arena: Rc<Arena>) -> Result<Self> {
        session.send("register", Register { arena: true })?;
        Ok(Self {
            session,
            arena,
            user_id: None,
            own: None,
            rival: None,
            rival_energy: FULL_ENERGY,
            bout: Bout::Waiting,
            unconfirmed: Backlog::default(),
            swing: 0,
            ticks: 0,
        })
    }

    /// Takes in the replies that have come, does as it wishes if it can, and asks for news.
    pub fn tick(&mut self, wish: Intent) {
        let outcome = self.listen().and_then(|()| self.act(wish));
        self.session.end_on_error(outcome, self.user_id.is_some());
    }

    fn listen(&mut self) -> Result<()> {
        while let Some((command, reply)) = self.session.receive()? {
            if command == "register" {
                let Registered { user_id, arena } = wire::read::<Data<_>>(&reply)?.data;
                if let Some(plan) = arena.filter(|plan| *plan != self.arena.plan) {
                    self.arena = Rc::new(Arena::new(plan)?);
                }
                self.user_id = Some(user_id);
            } else if command == "data" {
                self.take_in(wire::read(&reply)?)?;
            }
        }
        Ok(())
    }

    fn take_in(&mut self, mut news: Polled<u64>) -> Result<()> {
        let own = self.user_id.as_ref().and_then(|id| news.data.remove(id));
        let own = self.own.insert(own.context("the server has lost your fighter")?);
        (self.rival, self.bout) = (news.data.into_values().next(), news.bout);
        self.rival_energy = match self.bout {
            Bout::Waiting => FULL_ENERGY,
            Bout::Won => 0,
            _ => self.rival.map_or(self.rival_energy, |rival| rival.energy),
        };
        self.unconfirmed.confirm(news.ack);
        for &intent in self.unconfirmed.iter() {
            own.adopt(intent);
            own.step(&self.arena, self.rival.as_ref());
        }
        match self.bout {
            Bout::Won => self.session.end("You win", None),
            Bout::Lost => self.session.end("You lose", None),
            Bout::Waiting | Bout::Fighting => {}
        }
        Ok(())
    }

    fn act(&mut self, wish: Intent) -> Result<()> {
        (self.ticks, self.swing) = (self.ticks + 1, self.swing.saturating_sub(1));
        if let Some(own) = &mut self.own
            && self.swing == 0
            && (wish.status != Status::Stay || wish != own.intent())
        {
            own.adopt(wish);
            own.step(&self.arena, self.rival.as_ref());
            self.swing = SWING_TICKS * u32::from(wish.status == Status::Attack);
            self.session.send("update", Update { intent: wish, seq: Some(self.unconfirmed.push(wish)) })?;
        }
        if self.user_id.is_some() {
            self.session.send("data", Poll { time: self.ticks })?;
        }
        Ok(())
    }
}
