//! A file's text, parsed as JSON or XML with errors that name the place, and the files beside it.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use roxmltree::Node;
use serde::Deserialize;

use super::{printable, quoted};
use crate::files::{folder_of, read_text};
use crate::map::MapError;
use crate::map::limits::{MAX_FILE_BYTES, MAX_NESTING, MAX_NODES};

const CUT_SHORT: &str = "the file ends too soon; it may have been cut short";

/// A file's text, and its name for messages.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// Where its side files are, if it came from a file.
    pub folder: Option<&'a Path>,
}

impl<'a> Document<'a> {
    /// An error at `culprit`, a slice of the text.
    pub fn error(&self, culprit: &str, cause: impl ToString) -> MapError {
        MapError::at(self.name, self.text, culprit, cause)
    }

    pub fn error_in(&self, node: Node, cause: impl ToString) -> MapError {
        let place = node.document().text_pos_at(node.range().start);
        self.error_at(place.row as usize, place.col as usize, cause)
    }

    fn error_at(&self, line: usize, column: usize, cause: impl ToString) -> MapError {
        MapError { place: (line > 0).then_some((line, column.max(1))), ..MapError::new(self.name, cause) }
    }

    fn cut_short(&self) -> MapError {
        self.error(&self.text[self.text.len()..], CUT_SHORT)
    }

    /// Refuses JSON whose parsed form could take far more memory than its text.
    pub fn check_json_size(&self, most_values: usize) -> Result<(), MapError> {
        for (mark, most, what) in [('{', MAX_NODES, "objects"), (',', most_values, "values")] {
            if self.text.len() > most && self.text.matches(mark).nth(most).is_some() {
                return Err(MapError::new(self.name, format!("it passes the limit of {most} JSON {what}")));
            }
        }
        Ok(())
    }

    pub fn json<T: Deserialize<'a>>(&self) -> Result<T, MapError> {
        serde_json::from_str(self.text).map_err(|error| {
            if error.is_eof() {
                return self.cut_short();
            }
            let too_deep = format!("values nest deeper than the limit of {MAX_NESTING}");
            let message = error.to_string().replace("recursion limit exceeded", &too_deep);
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            self.error_at(
                error.line(),
                error.column(),
                printable(cause).chars().take(200).collect::<String>(),
            )
        })
    }

    pub fn xml(&self) -> Result<roxmltree::Document<'a>, MapError> {
        use roxmltree::Error::{NoRootNode, NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
        self.check_entities()?;
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            nodes_limit: MAX_NODES as u32,
            ..Default::default()
        };
        // XML forbids blank lines before its declaration, but editors and scripts leave them.
        let start = self.text.trim_start();
        let text = if start.starts_with("<?xml") { start } else { self.text };
        let tree = roxmltree::Document::parse_with_options(text, options).map_err(|error| {
            if matches!(error, NoRootNode | UnclosedRootNode | UnexpectedEndOfStream) {
                return self.cut_short();
            } else if error == NodesLimitReached {
                return MapError::new(self.name, format!("it passes the limit of {MAX_NODES} XML nodes"));
            }
            let (place, message) = (error.pos(), error.to_string());
            let cause = printable(&message.replace(&format!(" at {place}"), ""));
            self.error_at(place.row as usize, place.col as usize, cause)
        })?;
        if let Some(node) = tree.descendants().find(|node| node.ancestors().nth(MAX_NESTING + 1).is_some()) {
            return Err(self.error_in(node, format!("elements nest deeper than the limit of {MAX_NESTING}")));
        }
        Ok(tree)
    }

    /// Takes each `&` for a copy of the longest entity.
    fn check_entities(&self) -> Result<(), MapError> {
        let length = |declaration: &str| {
            let value = &declaration[declaration.find(['"', '\''])?..];
            value[1..].find(&value[..1])
        };
        let longest = self.text.split("<!ENTITY").skip(1).filter_map(length).max().unwrap_or(0);
        match MAX_FILE_BYTES.checked_div(longest as u64) {
            Some(most) if self.text.matches('&').nth(most as usize).is_some() => Err(MapError::new(
                self.name,
                format!("its entities may take it past the limit of {} MiB", MAX_FILE_BYTES >> 20),
            )),
            _ => Ok(()),
        }
    }

    /// An attribute as a number, if it is there.
    pub fn number<T: FromStr>(&self, node: Node, name: &str) -> Result<Option<T>, MapError> {
        let read = |text: &str| {
            let is_finite = text.trim().parse().is_ok_and(f64::is_finite);
            let wrong = || self.error_in(node, format!("`{name}` cannot be `{}`", printable(text)));
            text.trim().parse().ok().filter(|_| is_finite).ok_or_else(wrong)
        };
        node.attribute(name).map(read).transpose()
    }

    /// An attribute that must be there, as a number.
    pub fn required<T: FromStr>(&self, node: Node, name: &str) -> Result<T, MapError> {
        let missing = || self.error_in(node, format!("{} has no `{name}`", quoted(node.tag_name().name())));
        self.number(node, name)?.ok_or_else(missing)
    }

    /// Where the file that this one calls `reference` would be.
    pub fn side_path(&self, reference: &str) -> Result<PathBuf, String> {
        let reference = reference.replace('\\', "/");
        // Windows would fetch `//host/file` over the network.
        if reference.contains("://") || reference.starts_with("//") {
            return Err("side files are read from disk, never from a URL".to_owned());
        }
        let folder = self.folder.ok_or("the map was not read from a file, so nothing lies beside it")?;
        Ok(folder.join(reference).components().collect())
    }

    /// Reads a tileset, template or level that the map cannot do without. `what` names its kind.
    pub fn side_text(&self, what: &str, reference: &str) -> Result<SideText, String> {
        let failed = |cause| format!("the {what} `{}` cannot be used: {cause}", printable(reference));
        let path = self.side_path(reference).map_err(failed)?;
        check_plain_file(&path).map_err(failed)?;
        let text = read_text(&path).map_err(|error| failed(error.cause))?;
        Ok(SideText { name: printable(&path.display().to_string()), text, path })
    }
}

/// A text file that a map names.
pub struct SideText {
    name: String,
    text: String,
    pub path: PathBuf,
}

impl SideText {
    pub fn document(&self) -> Document<'_> {
        Document { name: &self.name, text: &self.text, folder: Some(folder_of(&self.path)) }
    }
}

/// Refuses what is missing, and pipes and devices, which a read could wait on for ever.
pub fn check_plain_file(path: &Path) -> Result<(), String> {
    match path.is_file() {
        true => Ok(()),
        false => Err(format!("there is no file at {}", printable(&path.display().to_string()))),
    }
}

/// Decodes base64 that may be broken into lines.
pub fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    let letters: Vec<u8> = text.bytes().filter(|letter| !letter.is_ascii_whitespace()).collect();
    STANDARD_PAD_INDIFFERENT.decode(letters).map_err(|error| format!("its base64 is damaged: {error}"))
}
