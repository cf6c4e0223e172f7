//! The text of the messages: `command::JSON` one way, and one JSON reply the other.

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// What every reply starts with.
#[derive(Deserialize)]
pub struct Head {
    pub code: i32,
    pub message: String,
    /// The command that it answers, unless it refuses.
    #[serde(default)]
    pub status: String,
}

/// The rest of a reply that has only `data`.
#[derive(Serialize, Deserialize)]
pub struct Data<T> {
    pub data: T,
}

pub fn request(command: &str, room: &str, fields: impl Serialize) -> Result<String> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Request<'a, T> {
        room_no: &'a str,
        #[serde(flatten)]
        fields: T,
    }
    Ok(format!("{command}::{}", serde_json::to_string(&Request { room_no: room, fields })?))
}

pub fn success(status: &str, fields: impl Serialize) -> Result<String> {
    #[derive(Serialize)]
    struct Success<'a, T> {
        code: i32,
        message: &'a str,
        status: &'a str,
        #[serde(flatten)]
        fields: T,
    }
    Ok(serde_json::to_string(&Success { code: 0, message: "success", status, fields })?)
}

pub fn refusal(why: &str) -> String {
    json!({ "code": -1, "message": why, "data": { "message": why } }).to_string()
}

pub fn read<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    // Serde would also take a list of a struct's fields.
    ensure!(json.trim_start().starts_with('{'), "malformed message: it must hold a JSON object");
    serde_json::from_str(json).map_err(|error| anyhow!("malformed message: {error}"))
}
