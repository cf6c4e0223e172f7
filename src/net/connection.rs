//! One client of the server, from its handshake to its close, and the limits that it is held to.

use std::io::{ErrorKind, Read};
use std::net::{IpAddr, Shutdown};

use mio::net::TcpStream;
use tungstenite::handshake::server::ServerHandshake;
use tungstenite::handshake::{HandshakeError, MidHandshake};
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use super::gate::Gate;
use super::would_block;
use crate::scene::TICK_SECONDS;
use crate::scene::online::{Guest, Lobby, wire};

/// In bytes: a request, and the replies that a client may leave unread beyond what the system holds.
const LONGEST_REQUEST: usize = 4096;
const MOST_UNREAD: usize = 1 << 20;
/// Messages a second. A second's worth may come at once.
const RATE: f64 = 1000.0;
/// Taking a seat counts as this many messages, and a reply as one more for each so many bytes.
const ENTRY_COST: f64 = 25.0;
const BYTES_PER_MESSAGE: f64 = 4096.0;
/// How many of one client's messages are answered before the others have their turn.
const TURN: usize = 16;
/// How long a handshake may take, and how long a parting word has to get through.
const HANDSHAKE_SECONDS: f64 = 5.0;
pub const PARTING_SECONDS: f64 = 1.0;

type Handshake = ServerHandshake<TcpStream, Gate>;

enum Stage {
    Greeting(MidHandshake<Handshake>),
    Open(WebSocket<TcpStream>),
    /// Closing a socket with unread input resets it, and the client may then never see why.
    Parting(TcpStream),
    Gone,
}

pub struct Connection {
    pub peer: IpAddr,
    stage: Stage,
    /// Since its last request, or since the stage began.
    quiet_seconds: f64,
    /// How many more messages it may send now.
    allowance: f64,
}

impl Connection {
    pub fn new(stream: TcpStream, peer: IpAddr, gate: Gate) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(LONGEST_REQUEST)
            .max_message_size(Some(LONGEST_REQUEST))
            .max_frame_size(Some(LONGEST_REQUEST))
            .max_write_buffer_size(MOST_UNREAD);
        let stage = Stage::Greeting(Handshake::start(stream, gate, Some(config)));
        Self { peer, stage, quiet_seconds: 0.0, allowance: RATE }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open(_))
    }

    pub fn is_gone(&self) -> bool {
        matches!(self.stage, Stage::Gone)
    }

    pub fn tick(&mut self, idle_seconds: f64) {
        self.quiet_seconds += TICK_SECONDS;
        self.allowance = (self.allowance + RATE * TICK_SECONDS).min(RATE);
        match self.stage {
            Stage::Open(_) if self.quiet_seconds > idle_seconds => {
                self.dismiss(CloseCode::Policy, "you were idle for too long");
            }
            Stage::Greeting(_) if self.quiet_seconds > HANDSHAKE_SECONDS.min(idle_seconds) => {
                self.stage = Stage::Gone;
            }
            Stage::Parting(_) if self.quiet_seconds > PARTING_SECONDS => self.stage = Stage::Gone,
            _ => {}
        }
    }

    /// Reads and writes what it can in one turn, and says whether more may be waiting.
    pub fn serve(&mut self, guest: Guest, lobby: &mut Lobby) -> bool {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Gone) {
            Stage::Greeting(handshake) => match handshake.handshake() {
                Ok(socket) => Stage::Open(socket),
                Err(HandshakeError::Interrupted(handshake)) => Stage::Greeting(handshake),
                Err(HandshakeError::Failure(_)) => Stage::Gone,
            },
            stage => stage,
        };
        let has_more = (0..TURN).all(|_| self.take_one(guest, lobby));
        if let Stage::Open(socket) = &mut self.stage
            && socket.flush().is_err_and(|error| !would_block(&error))
        {
            self.stage = Stage::Gone;
        }
        has_more
    }

    /// Says why, in a reply and in a close frame, and hangs up.
    pub fn dismiss(&mut self, code: CloseCode, why: &'static str) {
        if let Stage::Open(mut socket) = std::mem::replace(&mut self.stage, Stage::Gone) {
            // Nothing more can be done for a client that these do not reach.
            let _ = socket.write(Message::text(wire::refusal(why)));
            let _ = socket.close(Some(CloseFrame { code, reason: why.into() }));
            let _ = socket.get_ref().shutdown(Shutdown::Write);
            (self.stage, self.quiet_seconds) = (Stage::Parting(socket.into_inner()), 0.0);
        }
    }

    /// Whether there may be more to read.
    fn take_one(&mut self, guest: Guest, lobby: &mut Lobby) -> bool {
        let socket = match &mut self.stage {
            Stage::Open(socket) => socket,
            Stage::Parting(stream) => {
                match stream.read(&mut [0; LONGEST_REQUEST]) {
                    Ok(1..) => return true,
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    _ => self.stage = Stage::Gone,
                }
                return false;
            }
            _ => return false,
        };
        let (code, why) = match socket.read() {
            Ok(_) if self.allowance < 1.0 => (CloseCode::Policy, "you sent too many messages"),
            Ok(message) => {
                self.allowance -= 1.0;
                let reply = match message {
                    Message::Text(request) => {
                        self.allowance -= ENTRY_COST * f64::from(lobby.is_entry(&request));
                        self.quiet_seconds = 0.0;
                        lobby.answer(guest, &request)
                    }
                    Message::Binary(_) => wire::refusal("malformed message: it must be a text frame"),
                    // The library answers pings and closes by itself.
                    _ => return true,
                };
                self.allowance -= reply.len() as f64 / BYTES_PER_MESSAGE;
                match socket.write(Message::text(reply)) {
                    Err(error) if !would_block(&error) => (CloseCode::Policy, "you left too much unread"),
                    _ => return true,
                }
            }
            Err(error) if would_block(&error) => return false,
            Err(Error::Capacity(_)) => (CloseCode::Size, "the message is too long"),
            Err(Error::Utf8(_)) => (CloseCode::Invalid, "malformed message: it must be UTF-8"),
            Err(Error::Protocol(_)) => (CloseCode::Protocol, "that breaks the WebSocket protocol"),
            Err(_) => {
                self.stage = Stage::Gone;
                return false;
            }
        };
        self.dismiss(code, why);
        true
    }
}
