//! `fogline serve`: the room server.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, value_parser};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::options::MapOptions;
use super::subject::open_map;
use super::tell;
use crate::games;
use crate::net::{self, Policy, Server};

#[derive(Args)]
pub struct Serve {
    /// Where to listen. 0.0.0.0 lets other machines in, and port 0 takes any that is free
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080", value_parser = net::address)]
    listen: String,
    /// The arena for duels [default: 500 by 400, with pillars]
    #[arg(long, value_name = "MAP")]
    map: Option<PathBuf>,
    /// Also accept web pages from here, such as https://example.org, or null for a file; may repeat
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Refuse connections beyond this many
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u16).range(1..))]
    max_connections: u16,
    /// Drop a client that asks nothing for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    idle_timeout: u32,
    /// The first co-op level. Each later one takes the next seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    opening: MapOptions,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let arena = self.map.map(|path| open_map(&path, &self.opening.for_opening())).transpose()?;
        let lobby = games::lobby(arena.as_ref(), self.seed, getrandom::u64()?)?;
        let policy = Policy {
            origins: self.allow_origin.into(),
            most_connections: self.max_connections.into(),
            idle_seconds: self.idle_timeout.into(),
        };
        let (mut server, stop) = (Server::bind(&self.listen, policy, lobby)?, Arc::default());
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&stop))?;
        }
        tell(format_args!("listening on ws://{}", server.address()?));
        server.run(&stop, |error| tell(format_args!("warning: {error:#}")))?;
        tell("closed");
        Ok(())
    }
}
