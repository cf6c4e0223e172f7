//! Short messages, shown for a while in the window and kept in the terminal.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::Result;

const SHOWN_FOR: Duration = Duration::from_secs(5);

pub struct Notice {
    pub text: String,
    pub is_error: bool,
    since: Instant,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// Tells how something went.
    pub fn post(&mut self, outcome: Result<String>) {
        let (is_error, text) = (outcome.is_err(), outcome.unwrap_or_else(|error| format!("{error:#}")));
        log(&text);
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, is_error, since: Instant::now() });
    }

    pub fn current(&mut self) -> &[Notice] {
        self.0.retain(|notice| notice.since.elapsed() < SHOWN_FOR * if notice.is_error { 3 } else { 1 });
        &self.0
    }
}

/// A window goes on even if its terminal has closed.
pub fn log(text: &str) {
    writeln!(std::io::stderr(), "{text}").unwrap_or_default();
}
