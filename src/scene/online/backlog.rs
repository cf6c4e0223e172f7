//! A player's numbered inputs, in order. A server keeps those that await their tick, so that a burst loses no
//! step and gains no speed. A client keeps those not yet confirmed, to run ahead of the server by them.

use std::collections::VecDeque;

/// Half a second of ticks. Beyond it the oldest input is lost.
const LONGEST: usize = 30;

pub struct Backlog<T> {
    inputs: VecDeque<(u64, T)>,
    /// The number of the last that was taken out.
    done: u64,
}

impl<T> Default for Backlog<T> {
    fn default() -> Self {
        Self { inputs: VecDeque::new(), done: 0 }
    }
}

impl<T> Backlog<T> {
    pub fn insert(&mut self, number: u64, input: T) {
        if self.inputs.len() == LONGEST {
            self.pop();
        }
        self.inputs.push_back((number, input));
    }

    /// Adds `input` under the next number, and gives that.
    pub fn push(&mut self, input: T) -> u64 {
        let number = self.inputs.back().map_or(self.done, |last| last.0) + 1;
        self.insert(number, input);
        number
    }

    pub fn pop(&mut self) -> Option<T> {
        let (number, input) = self.inputs.pop_front()?;
        self.done = number;
        Some(input)
    }

    /// Forgets all up to and with `number`.
    pub fn confirm(&mut self, number: u64) {
        while self.inputs.front().is_some_and(|first| first.0 <= number) {
            self.pop();
        }
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.inputs.iter().map(|(_, input)| input)
    }
}
