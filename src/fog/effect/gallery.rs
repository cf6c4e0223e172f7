//! The effects that come with fogline.

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../shaders/effects/", $name, ".wgsl")))),*]
    };
}

/// Each name, and its source. The first line of a source says what the effect is.
pub const EFFECTS: &[(&str, &str)] = embedded![
    "fog",
    "torch",
    "clouds",
    "parchment",
    "memory",
    "night-vision",
    "thermal",
    "sonar",
    "pixels",
    "blueprint",
    "mask"
];
