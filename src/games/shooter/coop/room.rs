//! The server's side of a co-op battle: it runs the rules, and reports only what the team knows.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use fogline::geometry::{Figure, Point, Rect};
use rand::{RngExt, SeedableRng};
use serde_json::value::{RawValue, to_raw_value};

use super::{Briefing, Command, Reports};
use crate::games::shooter::rules::{Battle, CRATE, CRATE_HEALTH, Event, Order, Rules, SEATS, Snapshot};
use crate::scene::Random;
use crate::scene::online::wire::{self, Data};
use crate::scene::online::{Backlog, Hosting, Room};

const MOST_ROOMS: usize = 16;
/// How many ticks' reports wait for a player who has not asked.
const REPORTS_KEPT: usize = 16;

pub fn hosting(mut seed: u64, secret: u64) -> Hosting {
    let mut secrets = Random::seed_from_u64(secret);
    let open = move || {
        let room = CoopRoom::new(seed, secrets.random())?;
        seed = seed.wrapping_add(1);
        Ok(Box::new(room) as _)
    };
    Hosting { entry: "join", commands: &["order"], most_rooms: MOST_ROOMS, open: Box::new(open) }
}

#[derive(Default)]
struct Seat {
    orders: Backlog<Order>,
    /// How many of the latest reports it has not been sent.
    unsent: usize,
}

pub struct CoopRoom {
    seed: u64,
    secret: u64,
    pub(super) battle: Battle,
    seats: [Option<Seat>; SEATS],
    pub(super) told: Snapshot,
    reports: VecDeque<Box<RawValue>>,
}

impl CoopRoom {
    pub fn new(seed: u64, secret: u64) -> Result<Self> {
        let battle = Battle::new(seed, Rules::default())?.with_secret(secret);
        let told = Snapshot { crates: vec![CRATE_HEALTH; battle.level.crates.len()], ..Snapshot::default() };
        Ok(Self { seed, secret, battle, seats: Default::default(), told, reports: VecDeque::new() })
    }

    /// Starts over on the next level. Those who still sit here keep their seats.
    fn start_over(&mut self) -> Result<()> {
        let mut fresh = Self::new(self.seed.wrapping_add(1), self.secret.wrapping_add(1))?;
        while fresh.battle.join().is_some() {}
        (0..SEATS).filter(|&seat| self.seats[seat].is_none()).for_each(|seat| fresh.battle.leave(seat));
        fresh.seats = std::mem::take(&mut self.seats).map(|seat| seat.map(|seat| Seat { unsent: 0, ..seat }));
        *self = fresh;
        Ok(())
    }

    /// A shot flies further than a torch shines. What it does out there would tell where a zombie stands or
    /// does not, so a crate's damage waits until it is seen, and an unseen kill until the wave is over.
    fn update_told(&mut self) {
        let (battle, last) = (&self.battle, &self.told);
        let mut told = battle.snapshot().clone();
        let sees_crate = |place: Point| {
            battle.team_sees(&Figure::polygon(Rect::centered(place, Point::splat(CRATE + 2.0)).corners()))
        };
        for ((health, &known), target) in told.crates.iter_mut().zip(&last.crates).zip(&battle.level.crates) {
            if *health != known && !sees_crate(target.outline.center()) {
                *health = known;
            }
        }
        told.events.retain(|event| !matches!(*event, Event::CrateBroke { place } if !sees_crate(place)));
        if told.wave == last.wave && told.remaining > 0 {
            (told.remaining, told.score) = (last.remaining, last.score);
            for event in &told.events {
                if let Event::Killed { body } = event {
                    told.remaining = told.remaining.saturating_sub(1);
                    told.score += body.breed.build().points;
                }
            }
        }
        self.told = told;
    }
}

impl Seat {
    /// One order a tick. Orders that are late pile up, and the pile is worked off whenever the player rests.
    fn next_order(&mut self) -> Order {
        let is_restful = |order: &Order| *order == Order { facing: order.facing, ..Order::default() };
        while self.orders.iter().len() > 1 && self.orders.iter().next().is_some_and(is_restful) {
            self.orders.pop();
        }
        self.orders.pop().unwrap_or_default()
    }
}

impl Room for CoopRoom {
    fn join(&mut self, _: &str) -> Result<(usize, String)> {
        if self.battle.is_lost()
            && self.seats.iter().any(Option::is_some)
            && self.seats.iter().any(Option::is_none)
        {
            self.start_over()?;
        }
        let seat = self.battle.join().context("the room is full")?;
        self.seats[seat] = Some(Seat::default());
        Ok((seat, wire::success("join", Data { data: Briefing { seat, seed: self.seed } })?))
    }

    fn leave(&mut self, seat: usize) {
        self.battle.leave(seat);
        self.seats[seat] = None;
    }

    fn answer(&mut self, seat: usize, command: &str, json: &str) -> Result<String> {
        let Command { seq, order } = wire::read(json)?;
        let seat = self.seats[seat].as_mut().context("the seat is empty")?;
        seat.orders.insert(seq, order);
        let first = self.reports.len().saturating_sub(std::mem::take(&mut seat.unsent));
        let ticks = self.reports.range(first..).collect();
        wire::success(command, Data { data: Reports { seed: self.seed, ack: seat.orders.done(), ticks } })
    }

    fn tick(&mut self) -> Result<()> {
        let orders =
            self.seats.each_mut().map(|seat| seat.as_mut().map(Seat::next_order).unwrap_or_default());
        self.battle.tick(&orders)?;
        self.update_told();
        if self.reports.len() == REPORTS_KEPT {
            self.reports.pop_front();
        }
        self.reports.push_back(to_raw_value(&self.told)?);
        self.seats.iter_mut().flatten().for_each(|seat| seat.unsent += 1);
        Ok(())
    }
}
