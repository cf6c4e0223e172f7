//! `fogline serve`, as a client of the browser game meets it.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::Message;

use crate::online_support::{Client, PATIENCE, Server, data_request, update_request};
use crate::support::Folder;

/// Tries again and again, about as often as a browser polls.
#[track_caller]
fn until(mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() {
        assert!(started.elapsed() < PATIENCE, "it never came to that");
        std::thread::sleep(Duration::from_millis(6));
    }
}

#[track_caller]
fn walk(client: &mut Client, direction: &str, axis: &str, goal: i64) {
    until(|| client.update(direction, "MOVE")["code"] == 0 && client.own()[axis] == goal);
}

#[track_caller]
fn assert_refused(reply: Value, words: &str) {
    let why = reply["message"].as_str().unwrap();
    assert!(why.contains(words), "{why}");
    assert_eq!(reply, json!({ "code": -1, "message": why, "data": { "message": why } }));
}

#[track_caller]
fn assert_seat_frees(server: &Server, room: &str, id: &str) {
    until(|| server.connect().register(room)["data"]["userId"] == id);
}

#[test]
fn the_replies_are_those_of_the_browser_game() {
    let server = Server::start(&[]);
    let mut client = server.connect();
    assert_eq!(
        client.register("ROOM1"),
        json!({ "code": 0, "message": "success", "status": "register", "data": { "userId": "1" } })
    );
    assert_eq!(
        client.update("RIGHT", "MOVE"),
        json!({ "code": 0, "message": "success", "status": "update" })
    );
    let player = json!({
        "speedV": 2, "speedH": 0, "left": 2, "top": 0, "direction": "RIGHT", "status": "MOVE",
        "attackStatus": "none", "energy": 30,
    });
    let reply = client.poll();
    assert_eq!((&reply["status"], &reply["data"]), (&json!("data"), &json!({ "1": player })));
    for time in ["0", "-1.50", "1e400", "123456789012345678901234567890"] {
        client.socket.send(format!(r#"data::{{"roomNo":"ROOM1","time":{time}}}"#).into()).unwrap();
        assert!(client.socket.read().unwrap().to_text().unwrap().contains(&format!(r#""time":{time},"#)));
    }
    assert_eq!((&*server.seat("ROOM2").id, &*server.seat("ROOM1").id), ("1", "2"));
}

#[test]
fn a_whole_duel_is_played_from_hidden_corners_to_a_rematch() {
    let server = Server::start(&[]);
    let [mut red, mut blue] = ["A"; 2].map(|room| server.seat(room));
    let ids =
        |client: &mut Client| client.poll()["data"].as_object().unwrap().keys().cloned().collect::<String>();
    assert_eq!([ids(&mut red), ids(&mut blue)], ["1", "2"]);
    red.update("DOWN", "ATTACK");
    assert_eq!((&red.own()["attackStatus"], &blue.own()["energy"]), (&json!("none"), &json!(30)));

    walk(&mut red, "RIGHT", "left", 404);
    assert_eq!([ids(&mut red), ids(&mut blue)], ["12", "12"]);
    walk(&mut blue, "UP", "top", 40);
    let mut has_landed = false;
    until(|| {
        assert_eq!(
            [blue.update("UP", "MOVE")["code"].take(), red.update("DOWN", "ATTACK")["code"].take()],
            [0, 0]
        );
        has_landed |= red.own()["attackStatus"] == "success";
        blue.own()["energy"] == 0
    });
    assert!(has_landed && blue.own()["top"] == 40 && red.own()["energy"] == 30);
    assert_eq!([red.poll()["bout"].take(), blue.poll()["bout"].take()], ["won", "lost"]);

    blue.register("A");
    assert!(blue.own()["energy"] == 30 && red.own()["left"] == 0 && ids(&mut red) == "1");
}

#[test]
fn a_burst_of_updates_gains_no_speed_and_no_blows() {
    let server = Server::start(&[]);
    let [mut red, mut blue] = ["A"; 2].map(|room| server.seat(room));
    let burst = |client: &mut Client, direction, status| {
        (0..100).for_each(|_| client.socket.write(update_request("A", direction, status).into()).unwrap());
        client.socket.flush().unwrap();
        assert!((0..100).all(|_| client.reply()["code"] == 0));
    };
    burst(&mut red, "RIGHT", "MOVE");
    assert!((2..100).contains(&red.own()["left"].as_i64().unwrap()));
    walk(&mut red, "RIGHT", "left", 404);
    walk(&mut blue, "UP", "top", 40);
    burst(&mut red, "DOWN", "ATTACK");
    assert!((22..30).contains(&blue.own()["energy"].as_i64().unwrap()));
}

#[test]
fn what_is_malformed_unknown_or_too_late_is_refused_and_harms_nothing() {
    let server = Server::start(&[]);
    let [mut seated, _other] = ["A"; 2].map(|room| server.seat(room));
    let mut third = server.connect();
    assert_refused(third.register("A"), "the room is full");
    assert_refused(third.poll(), "no seat");
    assert_refused(third.update("UP", "MOVE"), "no seat");
    assert_refused(third.register(&"x".repeat(65)), "1 to 64");
    for (request, words) in [
        ("", "command::JSON"),
        ("dance::{}", "unknown command `dance`"),
        ("register::{", "malformed"),
        ("register::{}", "roomNo"),
        (r#"register::["A"]"#, "object"),
        (r#"register::{"roomNo":""}"#, "1 to 64"),
        (r#"data::{"roomNo":"A"}"#, "time"),
        (r#"data::{"roomNo":"A","time":"now"}"#, "number"),
        (r#"order::{"roomNo":"A"}"#, "`join` first"),
        (&data_request("B"), "no seat"),
        (&update_request("A", "NORTH", "MOVE"), "NORTH"),
        (&update_request("A", "UP", "FLY"), "FLY"),
    ] {
        assert_refused(seated.ask(request), words);
    }
    assert_refused(seated.ask(Message::binary(vec![1, 2])), "text frame");
    assert_eq!(seated.own()["left"], 0);
}

#[test]
fn only_pages_on_localhost_or_an_allowed_origin_get_in() {
    let strict = Server::start(&[]);
    let lenient = Server::start(&["--allow-origin", "null", "--allow-origin", "https://game.example"]);
    let refusals = |origin| [&strict, &lenient].map(|server| server.connect_from(Some(origin)).err());
    for origin in ["http://localhost:3000", "https://127.0.0.1", "http://[::1]:80"] {
        assert_eq!(refusals(origin), [None, None], "{origin}");
    }
    for origin in ["null", "https://game.example"] {
        assert_eq!(refusals(origin), [Some(403), None], "{origin}");
    }
    for origin in ["http://localhost.example", "http://localhost@other.example", "http://game.example"] {
        assert_eq!(refusals(origin), [Some(403); 2], "{origin}");
    }
}

#[test]
fn a_rude_or_vanished_client_loses_its_seat_and_the_other_plays_on() {
    let server = Server::start(&[]);
    let mut polite = server.seat("A");
    let mut wordy = server.seat("A");
    assert_refused(wordy.ask("x".repeat(5000)), "too long");

    // It asks without end and reads nothing.
    let mut hasty = server.seat("A");
    until(|| (0..500).any(|_| hasty.socket.send(data_request("A").into()).is_err()));

    let mut garbled = server.seat("A");
    garbled.socket.get_mut().write_all(&[0xff; 32]).unwrap();
    assert_eq!(garbled.reply()["code"], -1);

    drop(server.seat("A"));
    assert_seat_frees(&server, "A", "2");
    assert_eq!(polite.own()["energy"], 30);
}

#[test]
fn a_client_that_asks_too_often_is_told_so() {
    let server = Server::start(&[]);
    let mut hasty = server.connect();
    let refusal = (0..100_000).map(|_| hasty.register("A")).find(|reply| reply["code"] == -1);
    assert_refused(refusal.unwrap(), "too many messages");
}

#[test]
fn a_silent_client_is_dropped_and_so_is_one_that_never_ends_its_handshake() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let (mut silent, mut slow) = (server.seat("A"), server.stream());
    slow.write_all(b"GET / HT").unwrap();
    assert_refused(silent.reply(), "idle");
    assert_eq!(slow.read(&mut [0]).unwrap(), 0);
    assert_seat_frees(&server, "A", "1");
}

#[test]
fn connections_and_rooms_are_limited() {
    let server = Server::start(&["--max-connections", "17"]);
    let mut clients: Vec<_> = (0..17).map(|_| server.connect()).collect();
    assert_eq!(server.connect_from(None).err(), Some(503));
    let join = |(room, client): (usize, &mut Client)| client.ask(format!(r#"join::{{"roomNo":"{room}"}}"#));
    let mut replies: Vec<_> = clients.iter_mut().enumerate().map(join).collect();
    assert_refused(replies.pop().unwrap(), "no space");
    assert!(replies.iter().all(|reply| reply["code"] == 0));
    clients.pop();
    until(|| server.connect_from(None).is_ok());
}

#[cfg(unix)]
#[test]
fn ctrl_c_takes_leave_of_the_clients_and_exits_well() {
    let mut server = Server::start(&[]);
    let mut client = server.seat("A");
    let interrupt = format!("kill -INT {}", server.process.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_refused(client.reply(), "shutting down");
    assert!(matches!(client.socket.read(), Ok(Message::Close(Some(frame))) if u16::from(frame.code) == 1001));
    assert!(server.process.wait().unwrap().success());
    assert_eq!(server.log.next().unwrap().unwrap(), "closed");
}

#[test]
fn a_map_gives_another_arena() {
    let folder = Folder::new();
    folder.write("open.wkt", "POLYGON ((0 0, 800 0, 800 300, 0 300, 0 0))");
    let server = Server::start(&["--map", folder.path("open.wkt").to_str().unwrap()]);
    let [mut first, _second] = ["A"; 2].map(|room| server.seat(room));
    let seen = &first.poll()["data"]["2"];
    assert_eq!([&seen["left"], &seen["top"]], [704, 204]);
}

#[test]
fn the_command_line_says_what_is_wrong() {
    let (folder, server) = (Folder::new(), Server::start(&[]));
    assert!(folder.ok("serve --help").contains("[default: 127.0.0.1:8080]"));
    for (code, arguments, words) in [
        (1, &*format!("serve --listen {}", server.address), "cannot listen on"),
        (1, "serve --listen 127.0.0.1:0 --map missing.wkt", "missing.wkt"),
        (2, "serve --listen nowhere", "a host and a port"),
        (2, "duel --room A", "--connect"),
        (1, &format!("bingo --connect {}", server.address), "--connect is for"),
        (1, "shooter --map room.wkt", "--map is for"),
    ] {
        assert!(folder.fails(code, arguments).contains(words), "{arguments}");
    }
}
