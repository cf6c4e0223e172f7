//! The games' own clients and a server, over loopback sockets. They take turns, so no test waits on a clock.

use std::time::Duration;

use super::*;
use crate::games;
use crate::scene::{Input, Key, Play, Setup};

/// Ten minutes of play.
const MOST_TICKS: u32 = 36_000;

fn server() -> Server {
    let policy = Policy { origins: [].into(), most_connections: 16, idle_seconds: 600.0 };
    Server::bind("127.0.0.1:0", policy, games::lobby(None, 0, 1).unwrap()).unwrap()
}

fn join(server: &Server, game: &str, seed: u64) -> Play {
    let venue = Some(venue(server.address().unwrap().to_string(), "here".to_owned()));
    Play::new((games::find(game).unwrap().start)(Setup { seed, venue, ..Setup::default() }).unwrap())
}

/// Lets each play itself until its round is over.
#[track_caller]
fn play_until(server: &mut Server, plays: &mut [Play], is_done: impl Fn(&[Play]) -> bool) {
    for _ in 0..MOST_TICKS {
        for play in plays.iter_mut() {
            let input = if is_over(play) { Input::default() } else { play.scene.autopilot() };
            play.scene.tick(&input).unwrap();
            play.describe(1.0);
        }
        server.serve(Duration::from_millis(2)).unwrap();
        assert!(server.tick().is_empty());
        if is_done(plays) {
            return;
        }
    }
    panic!("it never came to that: {:?}", plays.iter().map(|play| &play.frame.card).collect::<Vec<_>>());
}

fn is_over(play: &Play) -> bool {
    play.scene.score().unwrap().is_final
}

fn shows(play: &Play, name: &str, value: &str) -> bool {
    play.frame.readouts.iter().any(|readout| readout.name == name && readout.value == value)
}

fn card(play: &Play) -> Option<(&str, &str)> {
    play.frame.card.as_ref().map(|card| (card.title, &*card.text))
}

fn play_again(play: &mut Play) {
    play.scene.tick(&Input::pressing(Key::Restart)).unwrap();
}

#[test]
fn two_clients_fight_a_whole_duel_and_a_rematch_starts_afresh() {
    let server = &mut server();
    let plays = &mut [join(server, "duel", 1), join(server, "duel", 2)];
    play_until(server, plays, |plays| plays.iter().all(|play| card(play).is_some()));
    plays.sort_by_key(|play| play.scene.score().unwrap().points);
    assert_eq!(plays.each_ref().map(|play| card(play).unwrap().0), ["You lose", "You win"]);
    assert!(shows(&plays[0], "You", "0") && shows(&plays[1], "Opponent", "0"));

    plays.iter_mut().for_each(play_again);
    let is_fresh = |play: &Play| shows(play, "You", "30") && shows(play, "Opponent", "30");
    play_until(server, plays, |plays| plays.iter().all(is_fresh));
}

#[test]
fn a_team_clears_a_wave_while_players_come_and_go() {
    let server = &mut server();
    let mut plays = vec![join(server, "shooter", 0), join(server, "shooter", 0)];
    play_until(server, &mut plays, |plays| plays[0].scene.score().unwrap().points > 0);
    plays.push(join(server, "shooter", 0));
    play_until(server, &mut plays, |plays| plays.iter().all(|play| shows(play, "Team", "3 / 4")));
    plays.remove(0);
    let has_cleared = |play: &Play| shows(play, "Team", "2 / 4") && shows(play, "Wave", "2");
    play_until(server, &mut plays, |plays| plays.iter().all(has_cleared));
    assert!(plays.iter().all(|play| play.scene.score().unwrap().points >= 80 && !is_over(play)));
}

#[test]
fn a_refused_or_lost_connection_is_a_card_with_a_way_to_retry() {
    for (game, seats, readout) in [("duel", 2, ("Opponent", "30")), ("shooter", 4, ("Team", "4 / 4"))] {
        let mut server = server();
        let mut plays: Vec<_> = (0..seats).map(|_| join(&server, game, 0)).collect();
        let is_full = |plays: &[Play]| plays.iter().all(|play| shows(play, readout.0, readout.1));
        play_until(&mut server, &mut plays, is_full);
        plays.push(join(&server, game, 0));
        play_until(&mut server, &mut plays, |plays| card(&plays[seats]).is_some());
        assert_eq!(card(&plays[seats]), Some(("Cannot join", "The server says: the room is full")));

        plays.swap_remove(0);
        play_again(&mut plays[0]);
        play_until(&mut server, &mut plays, is_full);

        drop(server);
        play_until(&mut self::server(), &mut plays, |plays| card(&plays[0]).is_some());
        let (title, text) = card(&plays[0]).unwrap();
        assert!(title == "Connection lost" && text.ends_with("the connection is closed"), "{text}");
    }
}

#[test]
fn an_address_needs_a_host_and_a_port() {
    for good in ["localhost:80", "[::1]:0", "10.0.0.1:8080"] {
        assert_eq!(address(&format!("ws://{good}/")).unwrap(), good);
    }
    for bad in ["", "localhost", ":80", "a:b", "a:99999", "wss://a:1", "a b:1"] {
        assert!(address(bad).is_err(), "{bad}");
    }
}
