//! Declaring, setting and keeping parameters.

use fogline::fog::{Control, Params, Shader};

use crate::composition::assert_filled;
use crate::stage::{Stage, compile};

fn shader(fields: &str, color: &str) -> Shader {
    let text = format!("struct Params {{\n{fields}\n}}\nfn effect(px: Pixel) -> vec4f {{ return {color}; }}");
    Shader::parse("test.wgsl", &text).unwrap()
}

fn declared(fields: &str) -> Params {
    shader(fields, "px.color").params().clone()
}

fn texts(params: &Params) -> Vec<String> {
    params.iter().map(|param| param.text()).collect()
}

#[test]
fn bare_fields_get_a_control_and_a_default_from_their_type() {
    let params = declared("edge_glow: f32, count: u32, on: bool, tint: vec3f, shift: vec2f");
    assert_eq!(texts(&params), ["0.5", "1", "false", "#ffffff", "0.5,0.5"]);
    let control = |name| params.get(name).unwrap().control.clone();
    assert_eq!(control("count"), Control::Slider { range: 0.0..=10.0, whole: true });
    assert_eq!([control("on"), control("tint")], [Control::Toggle, Control::Color]);
    assert_eq!(params.get("edge_glow").unwrap().label, "edge glow");
}

#[test]
fn notes_are_read_however_they_are_spaced() {
    for field in [
        "a: f32, // default=3 range=-1..5 label=\"Big one\"",
        "a: f32, // Label = \"Big one\", Range = -1 .. 5, Default = 3.0",
        "/// How big, where x=0 is none. range=-1..=5 label=\"Big one\"\r\na: f32, // default=3\r",
        "// range = -1 ..= 5\ra: f32, // default=3 label=\"Big one\"\rb: f32, // default=4",
    ] {
        let params = declared(field);
        let param = params.get("a").unwrap();
        assert_eq!((param.value(), &*param.label), (&[3.0][..], "Big one"), "{field}");
        assert_eq!(param.control, Control::Slider { range: -1.0..=5.0, whole: false }, "{field}");
    }
}

#[test]
fn a_slider_for_a_vast_default_has_finite_ends() {
    let control = declared("a: vec2f, // default=-3e38,3e38").get("a").unwrap().control.clone();
    assert_eq!(control, Control::Slider { range: -f32::MAX / 2.0..=f32::MAX / 2.0, whole: false });
}

#[test]
fn an_unsigned_slider_starts_at_zero() {
    let params = declared("a: u32, // range=-1..9");
    assert_eq!(texts(&params), ["0"]);
    assert_eq!(params.get("a").unwrap().control, Control::Slider { range: 0.0..=9.0, whole: true });
}

#[test]
fn a_label_needs_no_quotes_and_prose_may_have_colons() {
    for field in [
        "a: f32, // label=Big one",
        "a: f32, // label=Big one default = 0.5",
        "// Its range: 0 to 1. The default: a half\na: f32, // label=Big one",
    ] {
        assert_eq!(declared(field).get("a").unwrap().label, "Big one", "{field}");
    }
}

#[test]
fn a_colour_is_written_as_hex_only_if_that_loses_nothing() {
    let params = declared("a: vec3f, // default=#30405c\nb: vec3f, // default=0.5,0,1");
    assert_eq!(texts(&params), ["#30405c", "0.5,0,1"]);
}

#[test]
fn a_note_belongs_to_its_own_field_only() {
    assert_eq!(texts(&declared("a: f32, // default=3\nb: f32,\nc: f32, // default=4")), ["3", "0.5", "4"]);
}

#[test]
fn colours_are_taken_as_hex_or_as_linear_numbers() {
    let mut params = declared("tint: vec4f");
    for text in ["#ff0000", "#F00", "#ff0000ff", "1, 0, 0", "vec4f(1, 0, 0, 1)"] {
        params.reset();
        params.set("tint", text).unwrap();
        assert_eq!(texts(&params), ["#ff0000ff"], "{text}");
    }
    params.set("tint", "#808080").unwrap();
    assert!((params.get("tint").unwrap().value()[0] - 0.2159).abs() < 1e-4);
}

#[test]
fn a_wrong_name_or_value_is_refused_and_changes_nothing() {
    let mut params = declared("gain: f32, count: u32, on: bool, tint: vec3f");
    for (name, value, expected) in [
        ("gian", "1", "choose from gain, count, on, tint"),
        ("gain", "nan", "a number"),
        ("count", "1.5", "a whole number"),
        ("count", "-1", "not below 0"),
        ("on", "maybe", "true or false"),
        ("tint", "1,2", "3 linear numbers"),
        ("tint", "#ééé", "#rrggbb"),
    ] {
        let message = params.set(name, value).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(expected), "{message}");
    }
    assert_eq!(params.changed().count(), 0);
}

#[test]
fn changed_values_carry_over_and_untouched_ones_follow_the_new_defaults() {
    let mut old = declared("kept: f32, untouched: f32, widened: f32");
    old.set("kept", "0.9").unwrap();
    old.set("widened", "0.9").unwrap();
    let mut new = declared("widened: vec2f,\nuntouched: f32, // default=7\nkept: f32");
    new.carry_over(&old);
    assert_eq!(texts(&new), ["0.5,0.5", "7", "0.9"]);
}

#[test]
fn values_of_every_type_reach_the_shader() {
    let color =
        "vec4f(params.a * f32(params.b), params.c.y * f32(params.d), f32(-params.e) * params.f.z, 1.0)";
    let mut effect = compile(&shader("a: f32, b: bool, c: vec2f, d: u32, e: i32, f: vec3f", color));
    for (name, value) in
        [("a", "0.25"), ("b", "on"), ("c", "9,0.1"), ("d", "5"), ("e", "-3"), ("f", "0,0,0.25")]
    {
        effect.params_mut().set(name, value).unwrap();
    }
    assert_filled(&Stage::new().shoot(&mut effect), "vec4f(0.25, 0.5, 0.75, 1.0)");
}
