//! A server in this process, with no socket and no clock.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use anyhow::Result;

use super::{Guest, Link, Lobby};

pub struct Local {
    lobby: Rc<RefCell<Lobby>>,
    ticks: Rc<Cell<u64>>,
    guests: Guest,
}

impl Local {
    pub fn new(lobby: Lobby) -> Self {
        Self { lobby: Rc::new(lobby.into()), ticks: Rc::default(), guests: 0 }
    }

    /// A new line, whose replies take `delay` ticks to come.
    pub fn dial(&mut self, delay: u64) -> Box<dyn Link> {
        self.guests += 1;
        let (lobby, ticks) = (self.lobby.clone(), self.ticks.clone());
        Box::new(Line { lobby, ticks, guest: self.guests, delay, replies: VecDeque::new() })
    }

    pub fn tick(&mut self) -> Result<()> {
        self.ticks.set(self.ticks.get() + 1);
        self.lobby.borrow_mut().tick().pop().map_or(Ok(()), Err)
    }
}

struct Line {
    lobby: Rc<RefCell<Lobby>>,
    ticks: Rc<Cell<u64>>,
    guest: Guest,
    delay: u64,
    /// Each after the tick when it is due.
    replies: VecDeque<(u64, String)>,
}

impl Link for Line {
    fn send(&mut self, request: String) {
        let reply = self.lobby.borrow_mut().answer(self.guest, &request);
        self.replies.push_back((self.ticks.get() + self.delay, reply));
    }

    fn receive(&mut self) -> Result<Option<String>> {
        Ok(self.replies.pop_front_if(|(due, _)| *due <= self.ticks.get()).map(|(_, reply)| reply))
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.lobby.borrow_mut().leave(self.guest);
    }
}
