//! The server's side of a duel: it moves the fighters, judges their blows, and keeps the unseen to itself.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use glam::IVec2;
use serde_json::value::RawValue;

use super::arena::{Arena, overlap};
use super::fighter::{AttackStatus, Direction, Fighter, Intent, Status, body_at};
use super::messages::{Bout, Poll, Polled, Register, Registered, USER_IDS, Update};
use crate::scene::online::wire::{self, Data};
use crate::scene::online::{Backlog, Hosting, Room};

const MOST_ROOMS: usize = 1000;
/// The ticks from one blow until the next can be struck, and for how many of them it shows as landed.
const COOLDOWN: u32 = 15;
const LANDED: u32 = 10;

pub fn hosting(arena: Rc<Arena>, starts: [IVec2; 2]) -> Hosting {
    let open = move || {
        Ok(Box::new(DuelRoom { arena: arena.clone(), starts, seats: [None, None], has_fought: false }) as _)
    };
    Hosting { entry: "register", commands: &["data", "update"], most_rooms: MOST_ROOMS, open: Box::new(open) }
}

#[derive(Default)]
struct Seat {
    fighter: Fighter,
    waiting: Backlog<Intent>,
    has_stepped: bool,
    cooling: u32,
    /// It outlasts the loser's leaving.
    has_won: bool,
}

struct DuelRoom {
    arena: Rc<Arena>,
    starts: [IVec2; 2],
    seats: [Option<Seat>; 2],
    has_fought: bool,
}

impl Seat {
    fn is_ready_for(&self, intent: &Intent) -> bool {
        match intent.status {
            Status::Stay => true,
            Status::Move => !self.has_stepped,
            Status::Attack => self.cooling == 0,
        }
    }

    fn act(&mut self, intent: Intent, rival: Option<&mut Self>, arena: &Arena) -> Result<()> {
        self.fighter.adopt(intent);
        if !self.is_ready_for(&intent) || self.has_won || self.fighter.energy == 0 {
            return Ok(());
        }
        let rival = rival.map(|rival| &mut rival.fighter);
        if intent.status == Status::Move {
            self.fighter.step(arena, rival.as_deref());
            self.has_stepped = true;
        } else if intent.status == Status::Attack {
            self.cooling = COOLDOWN;
            // A blow that landed on someone unseen, as through a curtain, would give them away.
            if let Some(rival) = rival
                && self.fighter.reaches(intent.direction, rival, arena)
                && self.sees(rival, arena)?
            {
                rival.energy = rival.energy.saturating_sub(1);
                (self.fighter.attack_status, self.has_won) = (AttackStatus::Success, rival.energy == 0);
            }
        }
        Ok(())
    }

    /// Carries out the numbered updates whose time has come.
    fn catch_up(&mut self, mut rival: Option<&mut Self>, arena: &Arena) -> Result<()> {
        while self.waiting.iter().next().is_some_and(|intent| self.is_ready_for(intent))
            && let Some(intent) = self.waiting.pop()
        {
            self.act(intent, rival.as_deref_mut(), arena)?;
        }
        Ok(())
    }

    fn sees(&self, rival: &Fighter, arena: &Arena) -> Result<bool> {
        arena.shows(&rival.body(), self.fighter.body().center())
    }
}

/// One seat, and the other.
fn sides(seats: &mut [Option<Seat>; 2], seat: usize) -> (Option<&mut Seat>, Option<&mut Seat>) {
    let [first, second] = seats.each_mut().map(Option::as_mut);
    if seat == 0 { (first, second) } else { (second, first) }
}

impl Room for DuelRoom {
    fn join(&mut self, json: &str) -> Result<(usize, String)> {
        let request: Register = wire::read(json)?;
        let seat = self.seats.iter().position(Option::is_none).context("the room is full")?;
        let fresh = |seat: usize| Fighter::new(self.starts[seat], [Direction::Down, Direction::Up][seat]);
        if let Some(other) = &mut self.seats[1 - seat] {
            // A newcomer gets a fair fight, and a place to stand.
            if self.has_fought || overlap(&other.fighter.body(), &body_at(self.starts[seat])) {
                (other.fighter, other.has_won) = (fresh(1 - seat), false);
            }
            self.has_fought = true;
        }
        self.seats[seat] = Some(Seat { fighter: fresh(seat), ..Seat::default() });
        let arena = request.arena.then(|| self.arena.plan.clone());
        let data = Registered { user_id: USER_IDS[seat].to_owned(), arena };
        Ok((seat, wire::success("register", Data { data })?))
    }

    fn leave(&mut self, seat: usize) {
        self.seats[seat] = None;
    }

    fn answer(&mut self, seat: usize, command: &str, json: &str) -> Result<String> {
        let (own, rival) = sides(&mut self.seats, seat);
        let own = own.context("the seat is empty")?;
        if command == "update" {
            match wire::read(json)? {
                Update { intent, seq: None } => own.act(intent, rival, &self.arena)?,
                Update { intent, seq: Some(number) } => {
                    own.waiting.insert(number, intent);
                    own.catch_up(rival, &self.arena)?;
                }
            }
            return wire::success(command, ());
        }
        let Poll::<&RawValue> { time } = wire::read(json)?;
        let is_number = time.get().starts_with(|first: char| first == '-' || first.is_ascii_digit());
        ensure!(is_number, "malformed message: `time` must be a number");
        let bout = match rival {
            _ if own.has_won => Bout::Won,
            _ if own.fighter.energy == 0 => Bout::Lost,
            Some(_) => Bout::Fighting,
            None => Bout::Waiting,
        };
        let data = [(USER_IDS[seat].to_owned(), own.fighter)].into();
        let mut reply = Polled { time, data, bout, ack: own.waiting.done() };
        if let Some(rival) = rival
            && own.sees(&rival.fighter, &self.arena)?
        {
            reply.data.insert(USER_IDS[1 - seat].to_owned(), rival.fighter);
        }
        wire::success(command, reply)
    }

    fn tick(&mut self) -> Result<()> {
        for seat in 0..2 {
            let (Some(own), rival) = sides(&mut self.seats, seat) else { continue };
            (own.has_stepped, own.cooling) = (false, own.cooling.saturating_sub(1));
            if own.cooling <= COOLDOWN - LANDED {
                own.fighter.attack_status = AttackStatus::None;
            }
            own.catch_up(rival, &self.arena)?;
        }
        Ok(())
    }
}
