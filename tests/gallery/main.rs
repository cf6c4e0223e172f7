//! Effects through the library, on a small scene of their own.

#![cfg(feature = "app")]

mod built_ins;
mod composition;
mod errors;
mod limits;
mod misuse;
mod params;
#[expect(dead_code, reason = "only its device and its read-back serve here")]
#[path = "../fog/rig.rs"]
mod rig;
mod stage;
