//! Map files: reading, repairing, editing and writing them.

#![cfg(feature = "maps")]

#[path = "../common/mod.rs"]
mod common;
mod editor;
mod export;
mod files;
mod fogmap;
mod geojson;
mod ldtk;
mod leaks;
mod limits;
mod opening;
mod real;
mod samples;
mod support;
mod svg;
mod tiled;
mod uvtt;
