//! What `fog` refuses.

use std::fmt;

use super::Camera;

/// Why something could not be drawn, loaded or set.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FogError {
    /// A picture is empty, or larger than the device's textures.
    #[error("a picture of {}x{} is not possible: this adapter takes sides of 1 to {limit} pixels", size[0], size[1])]
    PictureSize {
        /// The width and height asked for.
        size: [u32; 2],
        /// The longest side that the device allows.
        limit: u32,
    },
    /// A camera's corners are level with each other, or not finite.
    #[error("the view from {} to {} has no width or no height", .0.top_left, .0.bottom_right)]
    NoView(Camera),
    /// A memory's texels must have a size.
    #[error("the memory's texel is {0:?} wide, but must be a finite number above 0")]
    TexelSize(f64),
    /// The bytes are not a saved memory that this release can open here.
    #[error("the saved memory cannot be loaded: {0}")]
    SavedMemory(String),
    /// A copy from the GPU failed, or was never submitted.
    #[error("cannot read back from the GPU: {0}")]
    ReadBack(String),
    /// An effect does not compile.
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// No built-in effect or parameter has that name.
    #[error("there is no {what} named `{name}`; {}", listed(known))]
    Unknown {
        /// What was looked for.
        what: &'static str,
        /// The name given.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// A parameter cannot take that value.
    #[error("`{name}` cannot be `{value}`: it takes {expected}")]
    ParamValue {
        /// The parameter.
        name: String,
        /// The value given.
        value: String,
        /// What it takes.
        expected: String,
    },
}

fn listed(names: &[String]) -> String {
    if names.is_empty() { "there are none".to_owned() } else { format!("choose from {}", names.join(", ")) }
}

/// A fault in an effect's source. It prints as `FILE:LINE:COLUMN: cause`, and then the line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShaderError {
    /// The effect's name or path.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// What is wrong.
    pub cause: String,
    /// The text of that line.
    pub source_line: String,
}

impl ShaderError {
    /// A fault `offset` bytes into `text`.
    pub(super) fn at(file: &str, text: &str, offset: usize, cause: impl ToString) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            file: file.to_owned(),
            line: 1 + before.matches('\n').count(),
            column: 1 + before[line_start..].chars().count(),
            cause: cause.to_string(),
            source_line: text[line_start..].lines().next().unwrap_or_default().replace('\t', " "),
        }
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, line, column, cause, source_line } = self;
        write!(out, "{file}:{line}:{column}: {cause}")?;
        // A file that is no effect at all may be one line of megabytes.
        if source_line.len() > 1000 {
            return Ok(());
        }
        write!(out, "\n    {source_line}\n    {}^", " ".repeat(column - 1))
    }
}

impl std::error::Error for ShaderError {}
