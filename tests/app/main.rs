//! The program as its users meet it: the command line, and the real window under Xvfb.

#[path = "../common/mod.rs"]
mod common;
mod support;

mod commands;
#[cfg(target_os = "linux")]
mod docs;
#[cfg(target_os = "linux")]
mod editor;
mod effects;
#[cfg(target_os = "linux")]
mod faults;
mod games;
mod maps;
mod online;
mod online_support;
#[cfg(target_os = "linux")]
mod online_windows;
#[cfg(target_os = "linux")]
mod window;
