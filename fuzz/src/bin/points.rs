//! The CSV files of `--points`.
#![no_main]

#[expect(dead_code, reason = "no file is opened here")]
#[path = "../../../src/cli/points.rs"]
mod points;

use fogline::sight::Eye;
use libfuzzer_sys::Corpus;

fn check(data: &[u8]) -> Corpus {
    match points::parse("eyes", &String::from_utf8_lossy(data), 100) {
        Ok(points) => assert!(points.into_iter().all(|point| Eye::at(point).checked().is_ok())),
        Err(error) => assert!(error.to_string().starts_with("eyes:"), "{error}"),
    }
    Corpus::Keep
}

fogline_fuzz::text_target!(check);
