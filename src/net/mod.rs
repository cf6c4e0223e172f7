//! WebSockets: the room server, and a client's link to it. What the messages mean is up to the games.

mod client;
mod connection;
mod gate;
#[cfg(test)]
mod limit_tests;
mod server;
#[cfg(test)]
mod tests;

pub use client::{address, venue};
pub use server::{Policy, Server};

/// Whether `error` only says that a socket has nothing more to give or take for now.
fn would_block(error: &tungstenite::Error) -> bool {
    matches!(error, tungstenite::Error::Io(error) if error.kind() == std::io::ErrorKind::WouldBlock)
}
