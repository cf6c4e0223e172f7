//! The fields of the duel's requests and replies. Those marked as ours are not in the browser game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::arena::Plan;
use super::fighter::{Fighter, Intent};

pub const USER_IDS: [&str; 2] = ["1", "2"];

#[derive(Serialize, Deserialize)]
pub struct Register {
    /// Ours: whether the reply should hold the arena.
    #[serde(default)]
    pub arena: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Registered {
    pub user_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arena: Option<Plan>,
}

#[derive(Serialize, Deserialize)]
pub struct Update {
    #[serde(flatten)]
    pub intent: Intent,
    /// Ours: a numbered update that comes early waits for its tick, and is not ignored.
    pub seq: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Poll<Time> {
    pub time: Time,
}

#[derive(Serialize, Deserialize)]
pub struct Polled<Time> {
    pub time: Time,
    /// By user id.
    pub data: BTreeMap<String, Fighter>,
    /// Ours, both: how things stand, and the last numbered update that has been carried out.
    pub bout: Bout,
    pub ack: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bout {
    /// The other seat is empty.
    #[default]
    Waiting,
    Fighting,
    Won,
    Lost,
}
