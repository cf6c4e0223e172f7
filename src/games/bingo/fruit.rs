//! The fruits: each is one of a few drawings, with its skin swapped for the right colour.

use fogline::geometry::Point;

use super::board::CELLS;
use crate::scene::{Color, Mark, Sheet};

pub static SHEET: Sheet =
    Sheet { svg: include_str!("../../../assets/sheets/bingo.svg"), cell: [64, 64], detail: 2 };
/// The colour of the skins on the sheet.
const SKIN: Color = Color::hex(0xe000e0);

/// In the order of the sheet's cells.
#[derive(Clone, Copy)]
enum Drawing {
    Apple,
    Round,
    Oval,
    Pear,
    Bunch,
    Pair,
    Banana,
    Strawberry,
    Wedge,
    Half,
    Pineapple,
    Cleft,
}

const FRUITS: [(&str, Drawing, u32); CELLS] = [
    ("Apple", Drawing::Apple, 0xe8352e),
    ("Quince", Drawing::Apple, 0xe6d24a),
    ("Orange", Drawing::Round, 0xff8c1a),
    ("Blueberry", Drawing::Round, 0x4560d8),
    ("Lychee", Drawing::Round, 0xf0607a),
    ("Lemon", Drawing::Oval, 0xffe23c),
    ("Lime", Drawing::Oval, 0x7fd63a),
    ("Mango", Drawing::Oval, 0xffa02e),
    ("Pear", Drawing::Pear, 0xc2dc48),
    ("Fig", Drawing::Pear, 0x7c4a9c),
    ("Avocado", Drawing::Pear, 0x3f7a2e),
    ("Grape", Drawing::Bunch, 0x9a50e0),
    ("Raspberry", Drawing::Bunch, 0xf03868),
    ("Blackberry", Drawing::Bunch, 0x4a3670),
    ("Cherry", Drawing::Pair, 0xd01830),
    ("Banana", Drawing::Banana, 0xffdc40),
    ("Strawberry", Drawing::Strawberry, 0xf03038),
    ("Watermelon", Drawing::Wedge, 0xff4a5c),
    ("Melon", Drawing::Wedge, 0xffb060),
    ("Kiwi", Drawing::Half, 0x8cd040),
    ("Coconut", Drawing::Half, 0xf8f4ea),
    ("Pineapple", Drawing::Pineapple, 0xf8be30),
    ("Peach", Drawing::Cleft, 0xff9c7c),
    ("Plum", Drawing::Cleft, 0x8c3a9c),
    ("Apricot", Drawing::Cleft, 0xffb03c),
];

pub fn name(fruit: usize) -> &'static str {
    FRUITS[fruit].0
}

pub fn sprite(fruit: usize, center: Point, width: f64) -> Mark {
    let (_, drawing, skin) = FRUITS[fruit];
    SHEET.sprite(drawing as u32, center, width).swapped(SKIN, Color::hex(skin))
}
