//! A fault in an effect is placed in the user's own text, and explained.

use fogline::fog::Shader;

const GOOD: &str = "fn effect(px: Pixel) -> vec4f { return px.color; }";

/// `§` marks where the error must point.
#[track_caller]
fn assert_refused(marked: &str, cause: &str) {
    let (before, _) = marked.split_once('§').unwrap();
    let text = marked.replace('§', "");
    let (line, column) =
        (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
    let message = Shader::parse("mine.wgsl", &text).unwrap_err().to_string();
    assert!(message.starts_with(&format!("mine.wgsl:{line}:{column}: ")), "not {line}:{column}: {message}");
    assert!(message.contains(cause) && message.contains(text.lines().nth(line - 1).unwrap()), "{message}");
}

#[test]
fn faults_in_a_function_are_placed_and_explained() {
    for (body, cause) in [
        ("let a = 1.0\r\n    §return px.color;", "expected `;`"),
        ("/* é */ return §colour;", "`colour`"),
        ("return px.§colour;", "`px` has no field `colour`; choose from uv, world, color, visible"),
        ("return vec4f(frame.§tiem);", "choose from size, cursor, eye, time, pace, ambient\n"),
        ("return vec4f(§noise(px.uv));", "nothing is named `noise`; did you mean `fx_noise`?"),
        ("return vec4f(§time);", "did you mean `frame.time`?"),
        ("§return px.light;", "`effect` must return vec4f, but this gives vec3f"),
        ("var c = px.light; if c.x > 0.0 { §return c; } return px.color;", "but this gives vec3f"),
        ("return §px.color * px.uv;", "cannot take vec4f and vec2f"),
        ("var a = 1.0; §a = px.uv; return px.color;", "holds f32, but is given vec2f"),
        ("return vec4f(§fx_noise(frame.time));", "#1 of `fx_noise` must be vec2f, but is f32"),
        (
            "let n = 3; return vec4f(§floor(n));",
            "`floor` must be f32, vec2f, vec3f or vec4f, but is i32; convert",
        ),
        ("return §mix(px.color, px.light, 0.5);", "argument #2 of `mix` must be vec4f, but is vec3f"),
        ("§if px.visible { discard; } return px.color;", "must be bool, but this is f32"),
        ("return px.color * §params.gain;", "declare a `struct Params`"),
        ("§var a: array<vec4f, 10000000>; return a[0];", "limit of 16 KiB"),
    ] {
        assert_refused(&format!("// A note.\nfn effect(px: Pixel) -> vec4f {{\n    {body}\n}}\n"), cause);
    }
    assert_refused("fn effect(px: Pixel) -> vec4f {\n    return px.color;§\n", "found the end of the file");
    let mistyped = GOOD.replace("px.color", "vec4f(params.§drfit)");
    assert_refused(
        &format!("struct Params {{ drift: f32, ink: vec3f }}\n{mistyped}"),
        "choose from drift, ink",
    );
}

#[test]
fn a_missing_or_mistyped_effect_function_is_told_the_signature() {
    for marked in [
        "\n§fn efect(px: Pixel) -> vec4f { return px.color; }",
        "\nfn §effect(uv: vec2f) -> vec4f { return vec4f(); }",
        "\nfn §effect(px: Pixel) -> vec3f { return px.light; }",
        "§// Nothing yet.",
    ] {
        assert_refused(marked, "`fn effect(px: Pixel) -> vec4f`");
    }
}

#[test]
fn what_an_effect_may_not_declare_is_refused() {
    for (declaration, cause) in [
        ("@group(0) @binding(0) §var<uniform> mine: f32;", "bindings of its own"),
        ("@fragment fn §main() -> @location(0) vec4f { return vec4f(); }", "no entry points"),
        ("§override gain: f32;", "nothing sets this override"),
        ("§enable f16;", "cannot enable extensions"),
        ("fn §fx_noise() {}", "fogline has that name"),
        ("fn §mix(a: f32) -> f32 { return a; }", "`mix` is built into WGSL"),
        ("const §max = 2.0;", "`max` is built into WGSL"),
    ] {
        assert_refused(&format!("\n{declaration}\n{GOOD}"), cause);
    }
}

#[test]
fn a_wrong_parameter_is_refused_at_its_field() {
    for (field, cause) in [
        ("a: mat2x2f,", "must be a bool, a number or a vector"),
        ("a: f32, // range=2..1", "must be like 0..2"),
        ("a: f32, // default=loud", "it takes a number"),
        ("a: f32, // defualt=3", "write `default=`"),
        ("a: f32, // default: 0.3", "write `default=`"),
        ("a: f32, // Range: 0..2", "write `range=`"),
        ("a: f32, // label: \"Big\"", "write `label=`"),
        ("a: f32, // min=0 max=3", "write `range=`"),
    ] {
        assert_refused(&format!("struct Params {{\n    §{field}\n}}\n{GOOD}"), cause);
    }
}
