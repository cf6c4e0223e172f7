//! Colours as files spell them.

pub const WHITE: [u8; 4] = [255; 4];

/// The sRGB and alpha of `RRGGBB` or `AARRGGBB`, with or without a `#`.
pub fn from_hex(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}

/// A linear colour as opaque `AARRGGBB`.
pub fn to_hex(linear: [f32; 3]) -> String {
    let [red, green, blue] = linear.map(|value| {
        let encoded =
            if value <= 0.003_130_8 { 12.92 * value } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 };
        (encoded * 255.0).round() as u8
    });
    format!("ff{red:02x}{green:02x}{blue:02x}")
}

pub fn to_linear([red, green, blue, _]: [u8; 4]) -> [f32; 3] {
    [red, green, blue].map(crate::srgb::to_linear)
}
