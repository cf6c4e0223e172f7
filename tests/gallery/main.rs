//! Effects through the library, on a small scene of their own.

#![cfg(feature = "app")]

mod built_ins;
mod composition;
mod errors;
mod params;
mod stage;
