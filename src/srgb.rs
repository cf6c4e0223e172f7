//! The sRGB curve.

/// The linear level, from 0 to 1, of one channel of a colour.
pub fn to_linear(byte: u8) -> f32 {
    let value = f64::from(byte) / 255.0;
    (if value <= 0.040_45 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }) as f32
}
