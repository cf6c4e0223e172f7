//! Text over the picture. Text that is fixed, or of up to 23 bytes, takes no allocation.

use fogline::geometry::Point;
use smol_str::{SmolStr, ToSmolStr};

use super::Color;

/// A figure in the row at the top of the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Readout {
    pub name: &'static str,
    pub value: SmolStr,
    /// How full its bar is, from 0 to 1, and the bar's colour.
    pub bar: Option<(f64, Color)>,
}

impl Readout {
    pub fn new(name: &'static str, value: impl ToSmolStr) -> Self {
        Self { name, value: value.to_smolstr(), bar: None }
    }

    pub fn with_bar(self, share: f64, color: Color) -> Self {
        Self { bar: Some((share.clamp(0.0, 1.0), color)), ..self }
    }
}

/// Text at a place in the world. The fog does not hide it.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub center: Point,
    pub text: SmolStr,
    /// In world units.
    pub height: f64,
    pub color: Color,
}

impl Label {
    pub fn new(center: Point, text: impl ToSmolStr, height: f64, color: Color) -> Self {
        Self { center, text: text.to_smolstr(), height, color }
    }
}

/// A card in the middle of the picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub title: &'static str,
    pub text: SmolStr,
    /// Keys, and what each does.
    pub keys: &'static [(&'static str, &'static str)],
    /// What to press next.
    pub prompt: &'static str,
}
