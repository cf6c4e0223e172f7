//! Online play as plain messages. `net` carries them over sockets, and a [`Local`] link does without.

mod backlog;
mod lobby;
mod local;
mod session;
pub mod wire;

use std::sync::Arc;

use anyhow::Result;

pub use backlog::Backlog;
pub use lobby::{Guest, Hosting, Lobby, Room, room_name};
pub use local::Local;
pub use session::Session;

/// A line to a server. It never blocks, and closes when it is dropped.
pub trait Link {
    fn send(&mut self, request: String);

    /// The next reply that has come. An error says why no more will.
    fn receive(&mut self) -> Result<Option<String>>;
}

/// Where to play.
#[derive(Clone)]
pub struct Venue {
    pub room: String,
    /// Opens a new line to the room's server.
    pub dial: Arc<dyn Fn() -> Box<dyn Link> + Send + Sync>,
}
