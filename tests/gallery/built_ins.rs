//! Every built-in effect. `FOGLINE_WRITE_REFERENCES=1` rewrites the reference images.

use std::path::Path;

use fogline::fog::{Effect, Shader};
use fogline::sight::{Eye, Light};
use image::{Rgba, RgbaImage};

use crate::stage::{Stage, compile, returning, share_apart};

/// Drivers round and cover edges differently, so this share of the pixels may be further than so many
/// of the 255 levels from the reference.
const STRAY_SHARE: f64 = 0.02;
const LEVELS: u8 = 6;
/// Two effects must differ in this share of the pixels.
const DISTINCT_SHARE: f64 = 0.25;

/// Finds effects that show what they should not, by changing only that and looking for a difference.
struct LeakFinder {
    stage: Stage,
    /// With other art wherever nothing is explored.
    repainted: Stage,
    relit: Stage,
    /// Red where a pixel is visible at all, and green where it is explored at all.
    zones: RgbaImage,
}

impl LeakFinder {
    fn new() -> Self {
        let stage = Stage::new();
        let zones = stage.shoot(&mut returning("vec4f(sign(px.visible), sign(px.explored), 0.0, 1.0)"));
        for zone in [[255, 255, 0, 255], [0, 255, 0, 255], [0, 0, 0, 255]] {
            assert!(zones.pixels().filter(|pixel| pixel.0 == zone).count() > 2000, "too little of {zone:?}");
        }
        let (mut repainted, mut relit) = (stage.clone(), stage.clone());
        for (x, y, pixel) in repainted.art.enumerate_pixels_mut().filter(|(x, y, _)| zones[(*x, *y)][1] == 0)
        {
            *pixel = Rgba(if (x / 3 + y / 3) % 2 == 0 { [0, 255, 255, 255] } else { [10, 0, 0, 255] });
        }
        relit.lights = [[3.0, 9.0], [17.0, 4.0]]
            .map(|at| Light::new(Eye::at(at).with_range(9.0), [0.5, 2.0, 3.0]))
            .into();
        Self { stage, repainted, relit, zones }
    }

    fn leak(&self, effect: &mut Effect) -> Option<&'static str> {
        let plain = self.stage.shoot(effect);
        if self.repainted.shoot(effect) != plain {
            return Some("unexplored scene");
        }
        let relit = self.relit.shoot(effect);
        let mut hidden = self.zones.enumerate_pixels().filter(|(_, _, zone)| zone[0] == 0);
        hidden.any(|(x, y, _)| relit[(x, y)] != plain[(x, y)]).then_some("hidden light")
    }
}

fn check_reference(name: &str, picture: &RgbaImage) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/gallery/references/{name}.png"));
    if std::env::var_os("FOGLINE_WRITE_REFERENCES").is_some() {
        picture.save(&path).unwrap();
    }
    let reference = image::open(&path)
        .unwrap_or_else(|error| panic!("{}: {error}; FOGLINE_WRITE_REFERENCES=1 writes it", path.display()));
    let share = share_apart(picture, &reference.into_rgba8(), LEVELS);
    println!("{name}: {:.2}% of the pixels stray from the reference", 100.0 * share);
    assert!(share <= STRAY_SHARE, "{name} is unlike {}", path.display());
}

#[test]
fn each_built_in_compiles_is_distinct_matches_its_reference_and_leaks_nothing() {
    let finder = LeakFinder::new();
    let mut earlier = Vec::new();
    for (name, about) in Shader::built_ins() {
        assert!(about.ends_with('.'), "the first line of {name} must describe it");
        let mut effect = compile(&Shader::built_in(name).unwrap());
        let picture = finder.stage.shoot(&mut effect);
        assert!(picture.pixels().all(|pixel| pixel[3] == 255), "{name} is not opaque");
        assert_eq!(finder.leak(&mut effect), None, "{name} leaks");
        check_reference(name, &picture);
        for (other, its_picture) in &earlier {
            assert!(share_apart(&picture, its_picture, LEVELS) > DISTINCT_SHARE, "{name} looks like {other}");
        }
        earlier.push((name, picture));
    }
    assert!(earlier.len() >= 11);
}

#[test]
fn the_starter_leaks_nothing() {
    let starter = Shader::parse("starter.wgsl", include_str!("../../shaders/starter.wgsl")).unwrap();
    assert_eq!(LeakFinder::new().leak(&mut compile(&starter)), None);
}

#[test]
fn careless_effects_are_found_to_leak() {
    let finder = LeakFinder::new();
    for (color, leak) in [
        ("px.color * (0.05 + px.explored)", "unexplored scene"),
        ("color_at(px.uv + vec2f(1.0, 0.0) / frame.size) * px.explored", "unexplored scene"),
        ("fwidth(px.color) * px.explored", "unexplored scene"),
        ("vec4f(fx_lit(px) * px.explored, 1.0)", "hidden light"),
    ] {
        assert_eq!(finder.leak(&mut returning(color)), Some(leak), "{color}");
    }
}
