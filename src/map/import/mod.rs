//! One file a format, and the choice between them.

mod moving_ai;
mod wkt;

use super::{Map, MapError};

/// A file's text, and its name for messages.
#[derive(Clone, Copy)]
struct Document<'a> {
    name: &'a str,
    text: &'a str,
}

impl Document<'_> {
    /// An error at `culprit`, a slice of the text.
    fn error(&self, culprit: &str, cause: impl ToString) -> MapError {
        MapError::at(self.name, self.text, culprit, cause)
    }
}

pub fn read(name: &str, text: &str) -> Result<Map, MapError> {
    let document = Document { name, text };
    if text.trim().is_empty() {
        Err(MapError::new(name, "the file is empty"))
    } else if moving_ai::recognises(text) {
        moving_ai::read(document)
    } else {
        wkt::read(document)
    }
}

/// A word from the file, short and safe enough to print.
fn quoted(word: &str) -> String {
    match word.chars().take(24).collect::<String>() {
        word if word.is_empty() => "the end of the file".to_owned(),
        word => format!("`{}`", word.escape_debug()),
    }
}
