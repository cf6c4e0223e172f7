//! Loads a `fogline serve` of its own over loopback: 200 duels whose players poll at 60 Hz and walk at 30 Hz.
//! It exits with 1 if the replies are slow or the server's memory grows.

#[path = "../tests/app/online_support.rs"]
mod online_support;

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use online_support::{Server, data_request, update_request};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

const ROOMS: usize = 200;
const POLLS_A_SECOND: usize = 60;
/// The first stretch warms up, and is not counted.
const STRETCHES: usize = 5;
const STRETCH_SECONDS: usize = 5;
const TARGET_P99: Duration = Duration::from_millis(5);
const MOST_GROWTH_KIB: u64 = 512;
/// Round the arena, so that the players come into each other's sight and leave it.
const LAP: [&str; 4] = ["RIGHT", "DOWN", "LEFT", "UP"];

struct Player {
    socket: WebSocket<TcpStream>,
    poll: Message,
    steps: [Message; 4],
    /// When each unanswered request was sent.
    asked: VecDeque<Instant>,
}

impl Player {
    fn seat(server: &Server, room: &str) -> Self {
        let stream = server.seat(room).socket.into_inner();
        stream.set_nonblocking(true).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(4096);
        Self {
            socket: WebSocket::from_raw_socket(TcpStream::from_std(stream), Role::Client, Some(config)),
            poll: data_request(room).into(),
            steps: LAP.map(|direction| update_request(room, direction, "MOVE").into()),
            asked: VecDeque::new(),
        }
    }

    fn play(&mut self, frame: usize) {
        let step = frame.is_multiple_of(2).then(|| &self.steps[frame / 240 % LAP.len()]);
        for request in step.into_iter().chain([&self.poll]) {
            self.asked.push_back(Instant::now());
            self.socket.write(request.clone()).unwrap();
        }
        self.socket.flush().unwrap();
    }

    fn listen(&mut self, waits: &mut Vec<Duration>) {
        while let Some(asked) = self.asked.front() {
            match self.socket.read() {
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return,
                reply => assert!(reply.unwrap().to_text().unwrap().starts_with(r#"{"code":0,"#)),
            }
            waits.push(asked.elapsed());
            self.asked.pop_front();
        }
    }
}

/// Plays for one stretch, with the players' frames spread evenly, and gives the wait for each reply.
fn stretch(players: &mut [Player], poll: &mut Poll, first_frame: usize) -> Vec<Duration> {
    let (mut events, mut waits, started) = (Events::with_capacity(1024), Vec::new(), Instant::now());
    let (mut played, count) = (0, players.len());
    let turns = STRETCH_SECONDS * POLLS_A_SECOND * count;
    while played < turns || players.iter().any(|player| !player.asked.is_empty()) {
        assert!(started.elapsed() < online_support::PATIENCE, "the server has stopped answering");
        let due = (started.elapsed().as_secs_f64() * (POLLS_A_SECOND * count) as f64) as usize;
        while played < due.min(turns) {
            players[played % count].play(first_frame + played / count);
            played += 1;
        }
        poll.poll(&mut events, Some(Duration::from_millis(1))).unwrap();
        events.iter().for_each(|event| players[event.token().0].listen(&mut waits));
    }
    waits
}

/// Only where there is a /proc.
fn resident_kib(server: &Server) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
}

/// Prints a row of the table, and gives the 99th percentile.
fn report(name: &str, waits: &mut [Duration], memory: Option<u64>) -> Duration {
    waits.sort_unstable();
    let [median, p99, worst] = [50, 99, 100].map(|percent| waits[(waits.len() - 1) * percent / 100]);
    let memory = memory.map_or("unknown".to_owned(), |kib| format!("{kib} KiB"));
    println!("{name:<10} {:>9} {median:>10.2?} {p99:>10.2?} {worst:>10.2?} {memory:>12}", waits.len());
    p99
}

fn main() -> ExitCode {
    let (server, mut poll) = (Server::start(&[]), Poll::new().unwrap());
    let mut players: Vec<_> =
        (0..2 * ROOMS).map(|seat| Player::seat(&server, &format!("R{}", seat / 2))).collect();
    for (index, player) in players.iter_mut().enumerate() {
        poll.registry().register(player.socket.get_mut(), Token(index), Interest::READABLE).unwrap();
    }
    println!("{ROOMS} rooms of two, polling at {POLLS_A_SECOND} Hz");
    println!(
        "{:<10} {:>9} {:>10} {:>10} {:>10} {:>12}",
        "seconds", "replies", "median", "p99", "worst", "memory"
    );
    stretch(&mut players, &mut poll, 0);
    let (warm, mut all) = (resident_kib(&server), Vec::new());
    for start in (1..STRETCHES).map(|number| number * STRETCH_SECONDS) {
        let mut waits = stretch(&mut players, &mut poll, start * POLLS_A_SECOND);
        report(&format!("{start} to {}", start + STRETCH_SECONDS), &mut waits, resident_kib(&server));
        all.extend(waits);
    }
    let last = resident_kib(&server);
    let p99 = report("all", &mut all, last);
    if let Ok(load) = std::fs::read_to_string("/proc/loadavg") {
        println!("load average {}", load.split(' ').next().unwrap_or_default());
    }
    let is_flat = warm.zip(last).is_none_or(|(warm, last)| last <= warm + MOST_GROWTH_KIB);
    println!("p99 under {TARGET_P99:?}: {}; flat memory: {is_flat}", p99 < TARGET_P99);
    ExitCode::from(u8::from(p99 >= TARGET_P99 || !is_flat))
}
