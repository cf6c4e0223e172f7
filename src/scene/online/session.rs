//! A player's stay in one room, from asking for a seat until it ends.

use anyhow::{Result, ensure};
use serde::Serialize;

use super::Link;
use super::wire::{self, Head};

pub struct Session {
    pub room: String,
    /// It is gone once the stay is over, which frees the seat.
    link: Option<Box<dyn Link>>,
    ending: Option<&'static str>,
    epilogue: Option<String>,
}

impl Session {
    pub fn new(link: Box<dyn Link>, room: &str) -> Self {
        Self { room: room.to_owned(), link: Some(link), ending: None, epilogue: None }
    }

    pub fn send(&mut self, command: &str, fields: impl Serialize) -> Result<()> {
        if let Some(link) = &mut self.link {
            link.send(wire::request(command, &self.room, fields)?);
        }
        Ok(())
    }

    /// The command that the next reply answers, and its text. A refusal is an error.
    pub fn receive(&mut self) -> Result<Option<(String, String)>> {
        let Some(link) = &mut self.link else { return Ok(None) };
        let Some(reply) = link.receive()? else { return Ok(None) };
        let head: Head = wire::read(&reply)?;
        ensure!(head.code == 0, "the server says: {:.200}", head.message);
        Ok(Some((head.status, reply)))
    }

    /// Leaves the room. Only the first ending counts.
    pub fn end(&mut self, ending: &'static str, epilogue: Option<String>) {
        if self.link.take().is_some() {
            (self.ending, self.epilogue) = (Some(ending), epilogue);
        }
    }

    /// Ends the stay if `outcome` is an error: whatever a server does, it is a message and never a crash.
    pub fn end_on_error(&mut self, outcome: Result<()>, was_seated: bool) {
        if let Err(error) = outcome {
            let mut why = format!("{error:#}");
            why.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            self.end(if was_seated { "Connection lost" } else { "Cannot join" }, Some(why));
        }
    }

    pub fn ending(&self) -> Option<&'static str> {
        self.ending
    }

    pub fn epilogue(&self) -> Option<String> {
        self.epilogue.clone()
    }
}
