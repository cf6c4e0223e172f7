//! The grids of the Moving AI benchmarks. A cell spans one unit, and y runs down.

use super::{Document, Gathering, NO_WALLS, quoted};
use crate::geometry::Rect;
use crate::map::grid::Grid;
use crate::map::limits::MAX_CELLS;
use crate::map::{Format, Map, MapError};

const HEADER_WORDS: [&str; 4] = ["type", "height", "width", "map"];

pub(super) fn recognises(text: &str) -> bool {
    rows(text).take(12).filter(|row| is_header(row)).count() >= 2
}

pub(super) fn read(document: Document) -> Result<Map, MapError> {
    let end = &document.text[document.text.len()..];
    let mut rows = rows(document.text).skip_while(|row| !is_header(row));
    let (mut width, mut height) = (None::<usize>, None);
    let map_row = loop {
        let row = rows.next().unwrap_or(end);
        let (word, value) = split(row);
        let size = || {
            let cause = format!("the {word} must be a whole number above 0, not `{}`", value.escape_debug());
            value.parse().ok().filter(|&size: &usize| size > 0).ok_or_else(|| document.error(value, cause))
        };
        match word.to_ascii_lowercase().as_str() {
            "map" => break row,
            "width" => width = Some(size()?),
            "height" => height = Some(size()?),
            "type" if value.eq_ignore_ascii_case("octile") => {}
            "type" => {
                return Err(document
                    .error(value, format!("grids of type {} are not read, only `octile`", quoted(value))));
            }
            _ => {
                return Err(document
                    .error(row, format!("expected `height`, `width` or `map`, found {}", quoted(word))));
            }
        }
    };
    let (Some(width), Some(height)) = (width, height) else {
        return Err(document.error(map_row, "`height` and `width` must come before `map`"));
    };
    if width.saturating_mul(height) > MAX_CELLS {
        let cause = format!("at {width} by {height} the grid passes the limit of {MAX_CELLS} cells");
        return Err(document.error(map_row, cause));
    }

    let mut open = Vec::new();
    for number in 0..height {
        let missing = || document.error(end, format!("the grid ends after {number} of its {height} rows"));
        let row = rows.next().ok_or_else(missing)?;
        for (column, letter) in row.char_indices() {
            open.push(match letter.to_ascii_uppercase() {
                '.' | 'G' | 'S' | 'W' => true,
                '@' | 'O' | 'T' => false,
                _ => {
                    return Err(document
                        .error(&row[column..], format!("{letter:?} is none of the cells . G S W @ O T")));
                }
            });
        }
        if row.len() != width {
            let cause = format!("this row has {} cells, but the width is {width}", row.len());
            return Err(document.error(&row[row.len().min(width)..], cause));
        }
    }
    // DOS ended its text files with Ctrl-Z.
    if let Some(row) = rows.find(|&row| row != "\x1a") {
        return Err(document.error(row, format!("the grid has more rows than its height of {height}")));
    }
    let mut warnings = Vec::new();
    if !open.contains(&false) {
        warnings.push(NO_WALLS.to_owned());
    } else if !open.contains(&true) {
        warnings.push("the map has no open cell".to_owned());
    }
    let bounds = Rect::new([0.0, 0.0], [width as f64, height as f64]);
    let mut floors = Gathering::new(document);
    floors.add(Grid { width, open }.shapes())?;
    let map = Map::new(document.name, floors.shapes, bounds);
    let rule = "the cells @, O and T are solid".to_owned();
    Ok(Map { format: Format::MovingAi, rule, grid: Some(1.0), warnings, ..map })
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|row| !row.is_empty())
}

fn split(row: &str) -> (&str, &str) {
    let (word, value) = row.split_at(row.find(char::is_whitespace).unwrap_or(row.len()));
    (word, value.trim_start())
}

fn is_header(row: &str) -> bool {
    let (word, value) = split(row);
    let is_known = HEADER_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
    is_known && value.is_empty() == word.eq_ignore_ascii_case("map") && !value.contains(char::is_whitespace)
}
