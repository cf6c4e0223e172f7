//! Turns snapshots that arrive in fits and starts into one for each tick.

use std::collections::VecDeque;

use crate::games::shooter::rules::Snapshot;

/// In snapshots: how many are gathered after running dry, and how many may wait before one is skipped.
const CUSHION: usize = 3;
const MOST_WAITING: usize = 20;
/// If it has had more than the cushion for this many ticks on end, it is further behind than it need be.
const SURPLUS_TICKS: u32 = 20;

#[derive(Default)]
pub struct Playback {
    pub shown: Snapshot,
    waiting: VecDeque<Snapshot>,
    is_flowing: bool,
    surplus_ticks: u32,
}

impl Playback {
    pub fn add(&mut self, snapshot: Snapshot) {
        self.waiting.push_back(snapshot);
        if self.waiting.len() > MOST_WAITING {
            self.skip();
        }
    }

    /// Moves `shown` on by a tick. With nothing to show, all stands still.
    pub fn advance(&mut self) {
        self.surplus_ticks = if self.waiting.len() > CUSHION { self.surplus_ticks + 1 } else { 0 };
        if self.surplus_ticks > SURPLUS_TICKS {
            self.skip();
        }
        self.is_flowing = self.waiting.len() >= if self.is_flowing { 1 } else { CUSHION };
        let next = self.waiting.pop_front_if(|_| self.is_flowing);
        let mut next = next.unwrap_or_else(|| Snapshot { events: Vec::new(), ..self.shown.clone() });
        for (player, last) in next.players.iter_mut().zip(self.shown.players) {
            if let (Some(player), Some(last)) = (player, last) {
                player.place.before = last.place.now;
            }
        }
        for body in &mut next.zombies {
            if let Some(last) = self.shown.zombies.iter().find(|last| last.id == body.id) {
                body.place.before = last.place.now;
                // One that stands still sways on.
                body.walked = last.walked + body.place.now.distance(last.place.now).max(0.6);
            }
        }
        self.shown = next;
    }

    /// Drops the oldest snapshot, and leaves its events to the next.
    fn skip(&mut self) {
        if let (Some(skipped), Some(next)) = (self.waiting.pop_front(), self.waiting.front_mut()) {
            next.events.extend(skipped.events);
        }
    }
}
