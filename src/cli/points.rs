//! Reads eyes from a CSV file, as spreadsheets and people save one.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{Reader, ReaderBuilder, StringRecord};
use fogline::files::read_text;
use fogline::geometry::Point;
use fogline::sight::MAX_COORDINATE;

/// The header must be among this many lines.
const HEADER_SEARCH: usize = 100;

/// Refuses a file of more than `most` eyes.
pub fn read(path: &Path, most: usize) -> Result<Vec<Point>> {
    parse(&path.display().to_string(), &read_text(path)?, most)
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

pub fn parse(name: &str, text: &str, most: usize) -> Result<Vec<Point>> {
    let named = |header: &StringRecord, axis: &str| -> Vec<usize> {
        let is_axis = |cell: &str| cell.trim().trim_matches('"').eq_ignore_ascii_case(axis);
        header.iter().enumerate().filter(|(_, cell)| is_axis(cell)).map(|(column, _)| column).collect()
    };
    let found = [b',', b';', b'\t'].into_iter().find_map(|delimiter| {
        let mut rows = reader(text, delimiter);
        let is_header = |row: &StringRecord| ["x", "y"].iter().all(|axis| !named(row, axis).is_empty());
        let header = rows.records().take(HEADER_SEARCH).flatten().find(is_header)?;
        Some((delimiter, header, rows))
    });
    let (delimiter, header, mut rows) = found.with_context(|| {
        format!("{name}:1: no header names the columns `x` and `y`, split by comma, semicolon or tab")
    })?;
    // The reader counts neither blank lines nor a bare CR, so lines are counted here.
    let place = |row: &StringRecord| {
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let blank = text[start..].len() - text[start..].trim_start_matches(['\r', '\n']).len();
        let before = &text[..start + blank];
        format!("{name}:{}", 1 + before.matches('\n').count().max(before.matches('\r').count()))
    };
    let (&[x], &[y]) = (&named(&header, "x")[..], &named(&header, "y")[..]) else {
        bail!("{}: more than one column is named `x` or `y`", place(&header));
    };

    let (mut points, mut row) = (Vec::new(), StringRecord::new());
    while rows.read_record(&mut row).with_context(|| name.to_owned())? {
        let is_blank = |cell: &str| cell.trim().is_empty();
        if row.iter().all(is_blank) {
            continue;
        }
        if !row.iter().skip(header.len()).all(is_blank) {
            bail!(
                "{}: this row has {} cells and the header {}; are its decimals commas?",
                place(&row),
                row.len(),
                header.len()
            );
        }
        if row
            .iter()
            .any(|cell| ["total", "totals", "sum"].iter().any(|word| cell.trim().eq_ignore_ascii_case(word)))
        {
            bail!(
                "{}: this row looks like a total and not an eye; remove it, or name it otherwise",
                place(&row)
            );
        }
        ensure!(points.len() < most, "{}: this row passes the limit of {most} eyes", place(&row));
        let cell = |column: usize, axis: &str| {
            coordinate(row.get(column).unwrap_or_default().trim(), delimiter)
                .map_err(|cause| anyhow!("{}: in column `{axis}`, {cause}", place(&row)))
        };
        points.push(Point::new(cell(x, "x")?, cell(y, "y")?));
    }
    Ok(points)
}

fn coordinate(cell: &str, delimiter: u8) -> Result<f64> {
    ensure!(!cell.is_empty(), "there is no number");
    let cell = &cell.replace('\u{2212}', "-");
    let Some((whole, fraction)) = cell.split_once(',') else { return number(cell) };
    // Spreadsheets use semicolons just where the comma is the decimal mark.
    let may_be_thousands = delimiter != b';' && fraction.len() == 3 && !matches!(whole, "0" | "-0");
    ensure!(
        !may_be_thousands,
        "the comma in `{cell:.40}` may mark decimals or thousands; write it with a point, or with no comma"
    );
    number(&format!("{whole}.{fraction}")).or_else(|_| number(cell))
}

pub fn number(text: &str) -> Result<f64> {
    let number = text.trim().parse::<f64>().ok().filter(|number| number.abs() <= MAX_COORDINATE);
    number.with_context(|| format!("`{text:.40}` is not a finite number within ±1e40"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_as_people_save_them_read_alike() {
        for text in [
            "x,y\n1.5,-2\n3,4\n",
            "My eyes\r\n\r\nname;Y;X\r\na;-2;1,5\r\n;;\r\nb;4;3",
            "sep=\t\n\"x\"\t y \t\n1,5\t-2\t\n\n 3 \t4\n",
            "x, y\r1.5, \u{2212}2\r3, 4\r",
        ] {
            assert_eq!(
                parse("eyes", text, 2).unwrap(),
                [Point::new(1.5, -2.0), Point::new(3.0, 4.0)],
                "{text:?}"
            );
        }
    }

    #[test]
    fn faults_name_their_line_and_cause() {
        for (text, expected) in [
            ("a,b\n1,2", "eyes:1: no header"),
            ("x,y\r\n\r\n1,2\r\n\r\n3,nan", "eyes:5: in column `y`, `nan`"),
            ("x,y\n1", "eyes:2: in column `y`, there is no number"),
            ("x,y\n1,5,2,5", "eyes:2: this row has 4 cells"),
            ("x\ty\n1,234\t2", "eyes:2: in column `x`, the comma"),
            ("name,x,y\na,1,2\nTotal,1,2", "eyes:3: this row looks like a total"),
            ("x,y\n1,2\n3,4\n5,6", "eyes:4: this row passes the limit of 2 eyes"),
            (&format!("x,y\n{}1,2", "\u{2212}".repeat(100_000)), "eyes:2: in column `x`, `---"),
            ("x,X,y\n1,2,3", "eyes:1: more than one"),
        ] {
            let message = parse("eyes", text, 2).unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
