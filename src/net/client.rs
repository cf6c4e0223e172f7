//! A scene's link to a server. A thread connects, and after that the socket never blocks.

use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use super::would_block;
use crate::scene::online::{Link, Venue};

/// How long a server may take over connecting, or leave a request unanswered.
const PATIENCE: Duration = Duration::from_secs(5);
/// In bytes.
const LONGEST_REPLY: usize = 2 << 20;

/// Checks a `HOST:PORT`, before which `ws://` may stand.
pub fn address(text: &str) -> Result<String> {
    let text = text.strip_prefix("ws://").unwrap_or(text).trim_end_matches('/');
    let is_sound = |uri: Uri| {
        uri.scheme().is_none() && uri.port().is_some() && uri.host().is_some_and(|host| !host.is_empty())
    };
    ensure!(text.parse().is_ok_and(is_sound), "it must be a host and a port, like 127.0.0.1:8080");
    Ok(text.to_owned())
}

pub fn venue(address: String, room: String) -> Venue {
    Venue { room, dial: Arc::new(move || Box::new(Client::dial(address.clone()))) }
}

struct Client {
    address: String,
    arrival: Receiver<Result<WebSocket<TcpStream>>>,
    socket: Option<WebSocket<TcpStream>>,
    /// What was sent before there was a socket.
    early: Vec<String>,
    /// When the first request since the last reply went out.
    asked: Option<Instant>,
}

impl Client {
    fn dial(address: String) -> Self {
        let ((sender, arrival), target) = (channel(), address.clone());
        // If the scene has moved on by then, the socket is dropped here.
        std::thread::spawn(move || drop(sender.send(connect(&target))));
        Self { address, arrival, socket: None, early: Vec::new(), asked: None }
    }

    fn read(&mut self) -> Result<Option<String>> {
        if self.socket.is_none() {
            self.socket = match self.arrival.try_recv() {
                Err(TryRecvError::Empty) => return Ok(None),
                outcome => Some(outcome??),
            };
            std::mem::take(&mut self.early).into_iter().for_each(|request| self.send(request));
        }
        while let Some(socket) = &mut self.socket {
            match socket.read() {
                Ok(Message::Text(reply)) => {
                    self.asked = None;
                    return Ok(Some(reply.as_str().to_owned()));
                }
                Err(error) if would_block(&error) => break,
                Ok(Message::Close(_)) | Err(_) => bail!("the connection is closed"),
                Ok(_) => {}
            }
        }
        ensure!(self.asked.is_none_or(|asked| asked.elapsed() < PATIENCE), "the server does not answer");
        Ok(None)
    }
}

impl Link for Client {
    fn send(&mut self, request: String) {
        let Some(socket) = &mut self.socket else { return self.early.push(request) };
        self.asked.get_or_insert_with(Instant::now);
        // What does not fit goes out with the next. A broken line shows when reading, after any parting word.
        let _ = socket.send(Message::text(request));
    }

    fn receive(&mut self) -> Result<Option<String>> {
        self.read().with_context(|| self.address.clone())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.socket.as_mut().map(|socket| socket.close(None));
    }
}

fn connect(address: &str) -> Result<WebSocket<TcpStream>> {
    let mut stream = Err(anyhow!("there is no such host"));
    for candidate in address.to_socket_addrs().context("cannot find that host")? {
        stream = stream.or_else(|_| {
            TcpStream::connect_timeout(&candidate, PATIENCE).map_err(|error| anyhow!(error.kind()))
        });
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    let config = WebSocketConfig::default().read_buffer_size(16 << 10).max_message_size(Some(LONGEST_REPLY));
    let socket =
        match tungstenite::client::client_with_config(format!("ws://{address}/"), stream, Some(config)) {
            Ok((socket, _)) => socket,
            Err(HandshakeError::Failure(Error::Http(refusal))) => {
                bail!("the server says {}", refusal.status())
            }
            Err(HandshakeError::Failure(error)) => bail!("it is no WebSocket server: {error}"),
            Err(HandshakeError::Interrupted(_)) => bail!("the server does not answer"),
        };
    socket.get_ref().set_nonblocking(true)?;
    Ok(socket)
}
