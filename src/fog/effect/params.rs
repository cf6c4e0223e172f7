//! An effect's parameters: the fields of its `struct Params`, and their values.

use std::ops::RangeInclusive;

use crate::fog::FogError;

/// What sets a parameter in a panel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Control {
    /// On or off.
    Toggle,
    /// One slider for each number. The range bounds the slider, not the value.
    Slider {
        /// Its ends.
        range: RangeInclusive<f32>,
        /// Whether it takes whole numbers only.
        whole: bool,
    },
    /// Linear RGB, with alpha if there are four numbers.
    Color,
}

/// One field of an effect's `struct Params`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Param {
    /// The field's name.
    pub name: String,
    /// What a panel calls it.
    pub label: String,
    /// What sets it.
    pub control: Control,
    /// The numbers that it starts with: one to four. A toggle is 0 or 1.
    pub default: Vec<f32>,
    /// The numbers that it has now.
    pub(super) value: Vec<f32>,
    pub(super) is_unsigned: bool,
}

impl Param {
    /// The numbers that it has now.
    pub fn value(&self) -> &[f32] {
        &self.value
    }

    /// The same, to change.
    pub fn value_mut(&mut self) -> &mut [f32] {
        &mut self.value
    }

    /// Its value as [`Params::set`] takes it.
    pub fn text(&self) -> String {
        match self.control {
            Control::Toggle => (self.value[0] != 0.0).to_string(),
            Control::Color if let Some(hex) = self.hex() => hex,
            _ => self.value.iter().map(f32::to_string).collect::<Vec<_>>().join(","),
        }
    }

    /// The colour in sRGB digits, if they give exactly its numbers.
    fn hex(&self) -> Option<String> {
        let digits = self.value.iter().enumerate().map(|(channel, &level)| {
            let is_level = |digits: &String| {
                hex_color(&format!("#{}", digits.repeat(4))).is_some_and(|grey| grey[channel] == level)
            };
            (0..=u8::MAX).map(|byte| format!("{byte:02x}")).find(is_level)
        });
        Some(format!("#{}", digits.collect::<Option<String>>()?))
    }

    pub(super) fn parse(&self, text: &str) -> Result<Vec<f32>, FogError> {
        let (text, count) = (text.trim(), self.default.len());
        let numbers = || {
            // As WGSL spells a vector, too.
            let inside = text.strip_suffix(')').and_then(|call| call.split_once('('));
            let text = inside.filter(|(name, _)| name.starts_with("vec")).map_or(text, |(_, list)| list);
            let number = |word: &str| word.trim().parse::<f32>().ok().filter(|number| number.is_finite());
            let numbers: Vec<f32> = text.split(',').map(number).collect::<Option<_>>()?;
            Some(if let [only] = numbers[..] { vec![only; count] } else { numbers })
        };
        let (value, expected) = match self.control {
            Control::Toggle => (switch(text).map(|on| vec![f32::from(on)]), "true or false".to_owned()),
            Control::Color => {
                let opaque = |mut color: Vec<f32>| {
                    color.extend((color.len() == 3 && count == 4).then_some(1.0));
                    color
                };
                (
                    hex_color(text).or_else(numbers).map(opaque),
                    format!("#rrggbb, or {count} linear numbers with commas"),
                )
            }
            Control::Slider { whole, .. } => {
                let kind = if whole { "whole number" } else { "number" };
                let sign = if self.is_unsigned { ", not below 0" } else { "" };
                let is_fit =
                    |&number: &f32| (!whole || number.fract() == 0.0) && (!self.is_unsigned || number >= 0.0);
                let fits = |numbers: &Vec<f32>| numbers.iter().all(is_fit);
                let expected =
                    if count == 1 { format!("a {kind}") } else { format!("{count} {kind}s with commas") };
                (numbers().filter(fits), expected + sign)
            }
        };
        let refused = || FogError::ParamValue { name: self.name.clone(), value: text.to_owned(), expected };
        value.filter(|value| value.len() == count).ok_or_else(refused)
    }
}

fn switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// sRGB digits to linear numbers. Alpha is linear already.
fn hex_color(text: &str) -> Option<Vec<f32>> {
    let digits =
        text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
    let digits = match digits.len() {
        3 | 4 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
        6 | 8 => digits.to_owned(),
        _ => return None,
    };
    let channel = |index: usize| {
        let byte = u8::from_str_radix(digits.get(2 * index..2 * index + 2)?, 16).ok()?;
        Some(if index == 3 { f32::from(byte) / 255.0 } else { crate::srgb::to_linear(byte) })
    };
    (0..digits.len() / 2).map(channel).collect()
}

/// An effect's parameters, in the order of its `struct Params`.
///
/// ```
/// # use fogline::fog::Shader;
/// let text = "struct Params { gain: f32 } fn effect(px: Pixel) -> vec4f { return px.color * params.gain; }";
/// let mut params = Shader::parse("gain.wgsl", text)?.params().clone();
/// params.set("gain", "0.25")?;
/// assert_eq!(params.get("gain")?.value(), [0.25]);
/// # Ok::<(), fogline::fog::FogError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params(pub(super) Vec<Param>);

impl Params {
    /// Each of them.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Param> {
        self.0.iter()
    }

    /// Each of them, to change.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Param> {
        self.0.iter_mut()
    }

    /// The one with this name. The error lists the names that there are.
    pub fn get(&self, name: &str) -> Result<&Param, FogError> {
        self.position(name).map(|index| &self.0[index])
    }

    /// Sets one from text: `0.5`, `true`, `1,0.5,0` or `#ff8800`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), FogError> {
        let index = self.position(name)?;
        self.0[index].value = self.0[index].parse(value)?;
        Ok(())
    }

    /// Those that are not at their defaults.
    pub fn changed(&self) -> impl Iterator<Item = &Param> {
        self.iter().filter(|param| param.value != param.default)
    }

    /// Takes over what was changed in `old`, where name and size still match: for a reloaded effect.
    pub fn carry_over(&mut self, old: &Self) {
        for old in old.changed() {
            let same = |new: &&mut Param| new.name == old.name && new.value.len() == old.value.len();
            self.iter_mut().filter(same).for_each(|new| new.value.clone_from(&old.value));
        }
    }

    /// Puts each back to its default.
    pub fn reset(&mut self) {
        self.iter_mut().for_each(|param| param.value.clone_from(&param.default));
    }

    fn position(&self, name: &str) -> Result<usize, FogError> {
        self.iter().position(|param| param.name == name).ok_or_else(|| FogError::Unknown {
            what: "parameter",
            name: name.to_owned(),
            known: self.iter().map(|param| param.name.clone()).collect(),
        })
    }
}
