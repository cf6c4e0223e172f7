//! The rooms of a server, and who sits where. Requests go in and replies come out, all as text.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::wire;

/// In characters.
const LONGEST_NAME: usize = 64;

/// Stands for one connection.
pub type Guest = usize;

/// One game in play on a server. An error's message goes to the player who asked.
pub trait Room {
    /// Seats a player, and gives the seat and the reply.
    fn join(&mut self, json: &str) -> Result<(usize, String)>;

    fn leave(&mut self, seat: usize);

    /// Replies to one of its [`Hosting::commands`].
    fn answer(&mut self, seat: usize, command: &str, json: &str) -> Result<String>;

    fn tick(&mut self) -> Result<()>;
}

/// How a server hosts one game.
pub struct Hosting {
    /// The command that takes a seat, and those for a player who has one.
    pub entry: &'static str,
    pub commands: &'static [&'static str],
    pub most_rooms: usize,
    pub open: Box<dyn FnMut() -> Result<Box<dyn Room>>>,
}

/// The index of a game, and a name. Each game has names of its own.
type RoomKey = (usize, String);

pub struct Lobby {
    games: Vec<Hosting>,
    /// Each with its number of players, which is never 0.
    rooms: BTreeMap<RoomKey, (Box<dyn Room>, usize)>,
    seats: HashMap<Guest, (RoomKey, usize)>,
}

pub fn room_name(name: &str) -> Result<String> {
    let is_sound = (1..=LONGEST_NAME).contains(&name.chars().count());
    ensure!(is_sound, "a room's name must have 1 to {LONGEST_NAME} characters");
    Ok(name.to_owned())
}

impl Lobby {
    pub fn new(games: Vec<Hosting>) -> Self {
        Self { games, rooms: BTreeMap::new(), seats: HashMap::new() }
    }

    pub fn answer(&mut self, guest: Guest, request: &str) -> String {
        self.try_answer(guest, request).unwrap_or_else(|error| wire::refusal(&format!("{error:#}")))
    }

    /// Whether `request` asks for a seat, which may take the work of opening a room.
    pub fn is_entry(&self, request: &str) -> bool {
        self.games.iter().any(|game| request.starts_with(game.entry))
    }

    pub fn leave(&mut self, guest: Guest) {
        let Some((key, seat)) = self.seats.remove(&guest) else { return };
        let Entry::Occupied(mut entry) = self.rooms.entry(key) else { return };
        let (room, players) = entry.get_mut();
        room.leave(seat);
        *players -= 1;
        if *players == 0 {
            entry.remove();
        }
    }

    /// Ticks every room. One that fails is closed, so that the others go on, and its error is handed back.
    pub fn tick(&mut self) -> Vec<anyhow::Error> {
        let mut errors = Vec::new();
        self.rooms.retain(|key, (room, _)| {
            let Err(error) = room.tick() else { return true };
            self.seats.retain(|_, (place, _)| place != key);
            errors.push(error.context(format!("room {:?} is closed", key.1)));
            false
        });
        errors
    }

    fn try_answer(&mut self, guest: Guest, request: &str) -> Result<String> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Address {
            room_no: String,
        }
        let (command, json) =
            request.split_once("::").context("malformed message: it must be of the form command::JSON")?;
        let knows = |game: &Hosting| game.entry == command || game.commands.contains(&command);
        let Some(game) = self.games.iter().position(knows) else { bail!("unknown command `{command:.32}`") };
        let key = (game, room_name(&wire::read::<Address>(json)?.room_no)?);
        let entry = self.games[game].entry;
        if command == entry {
            return self.seat(guest, key, json);
        }
        match (self.seats.get(&guest), self.rooms.get_mut(&key)) {
            (Some((place, seat)), Some((room, _))) if *place == key => room.answer(*seat, command, json),
            _ => bail!("you have no seat in that room: send `{entry}` first"),
        }
    }

    fn seat(&mut self, guest: Guest, key: RoomKey, json: &str) -> Result<String> {
        self.leave(guest);
        let (seat, reply) = match self.rooms.get_mut(&key) {
            Some((room, players)) => room.join(json).inspect(|_| *players += 1)?,
            None => {
                let game = &mut self.games[key.0];
                let open = self.rooms.keys().filter(|other| other.0 == key.0).count();
                ensure!(open < game.most_rooms, "the server has no space for another room");
                let mut room = (game.open)()?;
                room.join(json).inspect(|_| drop(self.rooms.insert(key.clone(), (room, 1))))?
            }
        };
        self.seats.insert(guest, (key, seat));
        Ok(reply)
    }
}
