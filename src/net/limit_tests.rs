//! The server's limits that its options cannot reach, over loopback sockets and on the test's own clock.

use std::net::TcpStream;
use std::time::Duration;

use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};

use super::{Policy, Server};
use crate::games;

type Client = WebSocket<MaybeTlsStream<TcpStream>>;

fn server() -> Server {
    let policy = Policy { origins: [].into(), most_connections: 100, idle_seconds: 600.0 };
    Server::bind("127.0.0.1:0", policy, games::lobby(None, 0, 1).unwrap()).unwrap()
}

/// Serves, with no tick, while a client waits for it.
fn serving<T: Send>(server: &mut Server, client: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let client = scope.spawn(client);
        while !client.is_finished() {
            server.serve(Duration::from_micros(100)).unwrap();
        }
        client.join().unwrap()
    })
}

fn connect(server: &mut Server) -> Result<Client, Error> {
    let url = format!("ws://{}", server.address().unwrap());
    serving(server, || tungstenite::connect(url).map(|(client, _)| client))
}

fn ask(server: &mut Server, client: &mut Client, request: &str) -> String {
    client.send(Message::text(request)).unwrap();
    serving(server, || client.read().unwrap().to_string())
}

#[test]
fn another_machine_gets_32_connections_and_this_one_any_number() {
    let server = &mut server();
    let mut clients: Vec<_> = (0..33).map(|_| connect(server).unwrap()).collect();
    server.is_remote = |_| true;
    clients.truncate(31);
    server.serve(Duration::from_millis(100)).unwrap();
    clients.push(connect(server).unwrap());
    assert!(matches!(connect(server), Err(Error::Http(refusal)) if refusal.status() == 503));
}

#[test]
fn a_client_that_never_reads_loses_its_seat_and_one_that_reads_keeps_its_own() {
    let server = &mut server();
    let [mut deaf, mut reader] = [(); 2].map(|()| connect(server).unwrap());
    for client in [&mut deaf, &mut reader] {
        assert!(ask(server, client, r#"register::{"roomNo":"R"}"#).contains("success"));
    }
    // The time comes back as it was written, which makes a long reply.
    let poll = format!(r#"data::{{"roomNo":"R","time":{}}}"#, "1".repeat(4000));
    let unread = (1..20_000).find(|_| {
        deaf.send(Message::text(&poll)).unwrap();
        assert!(server.tick().is_empty());
        ask(server, &mut reader, &poll).contains(r#""bout":"waiting""#)
    });
    assert!(unread.unwrap() * poll.len() > 1 << 20);
}
