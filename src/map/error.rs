//! Why a file could not be read or written.

use std::fmt;

/// Why a file could not be read or written. It prints as `FILE:LINE:COLUMN: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapError {
    /// The file.
    pub file: String,
    /// The line and the column, both from 1, if one place is to blame.
    pub place: Option<(usize, usize)>,
    /// What is wrong.
    pub cause: String,
}

impl MapError {
    pub(crate) fn new(file: &str, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), place: None, cause: cause.to_string() }
    }

    /// An error at the start of `culprit`, which is a slice of `text`.
    pub(crate) fn at(file: &str, text: &str, culprit: &str, cause: impl ToString) -> Self {
        let before = &text[..culprit.as_ptr().addr() - text.as_ptr().addr()];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&letter| letter != '\n').count();
        Self { place: Some((line, column)), ..Self::new(file, cause) }
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Some((line, column)) => write!(out, "{}:{line}:{column}: {}", self.file, self.cause),
            None => write!(out, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for MapError {}
