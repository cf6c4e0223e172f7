//! A `fogline serve` on a free loopback port, and a client that speaks as the browser game does.

#![allow(dead_code, reason = "the tests and the benchmark each use their own part")]

use std::io::{BufRead, BufReader, Lines};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, Error, HandshakeError, Message, WebSocket};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    pub address: String,
    pub log: Lines<BufReader<ChildStderr>>,
}

impl Server {
    pub fn start(options: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fogline"));
        Self::of(command.args(["serve", "--listen", "127.0.0.1:0"]).args(options))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines();
        let line = log.next().unwrap().unwrap();
        Self { address: line.strip_prefix("listening on ws://").expect(&line).to_owned(), process, log }
    }

    pub fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// A connection, or the HTTP status that refused it.
    pub fn connect_from(&self, origin: Option<&str>) -> Result<Client, u16> {
        let request = ClientRequestBuilder::new(format!("ws://{}/", self.address).parse().unwrap());
        let request =
            origin.into_iter().fold(request, |request, origin| request.with_header("Origin", origin));
        match tungstenite::client(request, self.stream()) {
            Ok((socket, _)) => Ok(Client { socket, room: String::new(), id: String::new() }),
            Err(HandshakeError::Failure(Error::Http(refusal))) => Err(refusal.status().as_u16()),
            Err(error) => panic!("the handshake failed: {error}"),
        }
    }

    pub fn connect(&self) -> Client {
        self.connect_from(None).unwrap()
    }

    #[track_caller]
    pub fn seat(&self, room: &str) -> Client {
        let mut client = self.connect();
        let reply = client.register(room);
        assert_eq!(reply["code"], 0, "{reply}");
        client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub room: String,
    pub id: String,
}

impl Client {
    pub fn ask(&mut self, request: impl Into<Message>) -> Value {
        self.socket.send(request.into()).unwrap();
        self.reply()
    }

    pub fn reply(&mut self) -> Value {
        serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap()
    }

    pub fn register(&mut self, room: &str) -> Value {
        let reply = self.ask(format!("register::{}", json!({ "roomNo": room })));
        (self.room, self.id) = (room.to_owned(), reply["data"]["userId"].as_str().unwrap_or("").to_owned());
        reply
    }

    pub fn poll(&mut self) -> Value {
        self.ask(data_request(&self.room))
    }

    /// Its own player, as the server has it.
    pub fn own(&mut self) -> Value {
        self.poll()["data"][&self.id].take()
    }

    pub fn update(&mut self, direction: &str, status: &str) -> Value {
        self.ask(update_request(&self.room, direction, status))
    }
}

pub fn data_request(room: &str) -> String {
    format!(r#"data::{{"roomNo":"{room}","time":1700000000000}}"#)
}

/// All but the direction and the status is a lie, which a server must not believe.
pub fn update_request(room: &str, direction: &str, status: &str) -> String {
    let fields = json!({
        "roomNo": room, "userId": "2", "speedV": 50, "speedH": 50, "left": 200, "top": 200, "energy": 99,
        "direction": direction, "status": status, "attackStatus": "success",
    });
    format!("update::{fields}")
}
