//! The room server: one thread that never waits on any one client.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};
use tungstenite::protocol::frame::coding::CloseCode;

use super::connection::{Connection, PARTING_SECONDS};
use super::gate::Gate;
use crate::scene::online::{Guest, Lobby};
use crate::scene::{TICK_SECONDS, Ticker};

const LISTENER: Token = Token(0);
/// One other machine may hold this many connections.
const MOST_PER_PEER: usize = 32;
/// This many beyond a limit are told that they are refused. Any more are only hung up on.
const MOST_TURNED_AWAY: usize = 8;

pub struct Policy {
    /// The origins that are allowed besides localhost.
    pub origins: Rc<[String]>,
    pub most_connections: usize,
    pub idle_seconds: f64,
}

pub struct Server {
    poll: Poll,
    events: Events,
    listener: TcpListener,
    policy: Policy,
    lobby: Lobby,
    connections: HashMap<Guest, Connection>,
    last_guest: Guest,
    /// Those whose turn ended before their input did. The system tells of that input only once.
    unfinished: Vec<Guest>,
    /// Whether an address is another machine's. A test has only this machine to connect from.
    pub(super) is_remote: fn(IpAddr) -> bool,
}

impl Server {
    pub fn bind(address: &str, policy: Policy, lobby: Lobby) -> Result<Self> {
        let listener =
            std::net::TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
        listener.set_nonblocking(true)?;
        let (mut listener, poll) = (TcpListener::from_std(listener), Poll::new()?);
        poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
        let (events, connections) = (Events::with_capacity(1024), HashMap::new());
        let is_remote = |peer: IpAddr| !peer.to_canonical().is_loopback();
        Ok(Self {
            poll,
            events,
            listener,
            policy,
            lobby,
            connections,
            last_guest: 0,
            unfinished: Vec::new(),
            is_remote,
        })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Serves until `stop` is set, and then takes leave of every client. `warn` hears of rooms that fail.
    pub fn run(&mut self, stop: &AtomicBool, warn: impl Fn(anyhow::Error)) -> Result<()> {
        let (mut ticker, mut last) = (Ticker::default(), Instant::now());
        while !stop.load(Ordering::Relaxed) {
            self.serve(Duration::from_secs_f64((1.0 - ticker.blend()) * TICK_SECONDS))?;
            let now = Instant::now();
            for _ in 0..ticker.advance((now - std::mem::replace(&mut last, now)).as_secs_f64()) {
                self.tick().into_iter().for_each(&warn);
            }
        }
        self.poll.registry().deregister(&mut self.listener)?;
        self.connections.retain(|_, connection| {
            connection.dismiss(CloseCode::Away, "it is shutting down");
            !connection.is_gone()
        });
        while let Some(left) = Duration::from_secs_f64(PARTING_SECONDS).checked_sub(last.elapsed())
            && !self.connections.is_empty()
        {
            self.serve(left)?;
        }
        Ok(())
    }

    /// Waits at most `patience` for input, and gives each client that has some a turn.
    pub(super) fn serve(&mut self, patience: Duration) -> Result<()> {
        let patience = if self.unfinished.is_empty() { patience } else { Duration::ZERO };
        match self.poll.poll(&mut self.events, Some(patience)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            outcome => outcome.context("cannot wait for the clients")?,
        }
        let mut ready = std::mem::take(&mut self.unfinished);
        ready.extend(self.events.iter().map(|event| event.token().0));
        ready.sort_unstable();
        ready.dedup();
        // Arrivals come last, so that they find the seats and places of those who have just gone.
        let has_arrivals = ready.first() == Some(&LISTENER.0);
        ready.retain(|&guest| {
            let Some(connection) = self.connections.get_mut(&guest) else { return false };
            let has_more = connection.serve(guest, &mut self.lobby);
            if !keep(guest, connection, &mut self.lobby) {
                self.connections.remove(&guest);
            }
            has_more
        });
        self.unfinished = ready;
        if has_arrivals {
            self.accept();
        }
        Ok(())
    }

    /// Gives the errors of the rooms that failed.
    pub(super) fn tick(&mut self) -> Vec<anyhow::Error> {
        self.connections.retain(|&guest, connection| {
            connection.tick(self.policy.idle_seconds);
            keep(guest, connection, &mut self.lobby)
        });
        // Those who could not be taken while the process was out of files are not announced again.
        self.accept();
        self.lobby.tick()
    }

    fn accept(&mut self) {
        while let Ok((mut stream, peer)) = self.listener.accept() {
            let excess = self.excess_with(peer.ip());
            let (guest, interest) = (self.last_guest + 1, Interest::READABLE | Interest::WRITABLE);
            if excess <= MOST_TURNED_AWAY
                && stream.set_nodelay(true).is_ok()
                && self.poll.registry().register(&mut stream, Token(guest), interest).is_ok()
            {
                let gate = Gate { origins: self.policy.origins.clone(), is_full: excess > 0 };
                self.connections.insert(guest, Connection::new(stream, peer.ip(), gate));
                self.last_guest = guest;
            }
        }
    }

    /// How many connections there would be beyond a limit, with one more from `peer`.
    fn excess_with(&self, peer: IpAddr) -> usize {
        let is_remote = (self.is_remote)(peer);
        let own = self.connections.values().filter(|other| is_remote && other.peer == peer).count();
        let in_all = (self.connections.len() + 1).saturating_sub(self.policy.most_connections);
        in_all.max((own + 1).saturating_sub(MOST_PER_PEER))
    }
}

/// Frees the seat of a connection that is no longer open, and says whether anything is left of it.
fn keep(guest: Guest, connection: &Connection, lobby: &mut Lobby) -> bool {
    if !connection.is_open() {
        lobby.leave(guest);
    }
    !connection.is_gone()
}
