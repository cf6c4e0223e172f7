//! The server's messages, as the rooms of the duel and the co-op shooter take them.
//!
//! Each line is a guest's letter and a request. A guest with no request leaves, and `+N` lets N ticks pass.
#![no_main]

#[allow(dead_code, unused_imports, reason = "only the server's side of the games runs here")]
#[path = "../../../src/games/mod.rs"]
mod games;
#[allow(dead_code, unused_imports, reason = "only the server's side of the scenes runs here")]
#[path = "../../../src/scene/mod.rs"]
mod scene;

use libfuzzer_sys::Corpus;
use scene::online::wire::{self, Head};

const GUESTS: usize = 6;
const MOST_TICKS: usize = 100;

fn check(data: &[u8]) -> Corpus {
    let mut lobby = games::lobby(None, 0, 1).unwrap();
    let mut ticks = 0..MOST_TICKS;
    for line in String::from_utf8_lossy(data).lines() {
        let mut letters = line.chars();
        match (letters.next(), letters.as_str()) {
            (None, _) => {}
            (Some('+'), count) => {
                for _ in ticks.by_ref().take(count.parse().unwrap_or(1)) {
                    let errors = lobby.tick();
                    assert!(errors.is_empty(), "{errors:?}");
                }
            }
            (Some(guest), "") => lobby.leave(guest as usize % GUESTS),
            (Some(guest), request) => {
                let reply = lobby.answer(guest as usize % GUESTS, request);
                // JSON writes a number that is not finite as null, which a team-mate could not read.
                let is_spoilt = ["[null,null]", "\"facing\":null"].iter().any(|part| reply.contains(part));
                assert!(wire::read::<Head>(&reply).unwrap().code == -1 || !is_spoilt, "{reply}");
            }
        }
    }
    Corpus::Keep
}

fogline_fuzz::text_target!(check);
