//! Sends a [`Moving`] as where it is now. Where it was a tick ago may have been out of sight.

use fogline::geometry::Point;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::scene::Moving;

pub fn serialize<S: Serializer>(place: &Moving, serializer: S) -> Result<S::Ok, S::Error> {
    place.now.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Moving, D::Error> {
    Point::deserialize(deserializer).map(Moving::at)
}
