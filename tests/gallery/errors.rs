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
        ("return px.§colour;", "`colour`"),
        ("return §px.light;", "not of the type that the function returns"),
        ("return §px.color * px.uv;", "a value (of type vec2<f32>)"),
        ("var a = 1.0; a = §px.uv; return px.color;", "not of the type of the variable"),
        ("return px.color * §params.gain;", "declare a `struct Params`"),
        ("§var a: array<vec4f, 10000000>; return a[0];", "limit of 16 KiB"),
    ] {
        assert_refused(&format!("// A note.\nfn effect(px: Pixel) -> vec4f {{\n    {body}\n}}\n"), cause);
    }
    assert_refused("fn effect(px: Pixel) -> vec4f {\n    return px.color;§\n", "expected");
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
        ("a: f32, // min=0 max=3", "write `range=`"),
    ] {
        assert_refused(&format!("struct Params {{\n    §{field}\n}}\n{GOOD}"), cause);
    }
}

#[test]
fn a_very_long_expression_is_refused_before_it_overflows_the_stack() {
    let sum = |terms| GOOD.replace("px.color", &vec!["px.color"; terms].join("+"));
    assert!(Shader::parse("long.wgsl", &sum(400)).is_ok());
    assert!(Shader::parse("long.wgsl", &sum(20_000)).unwrap_err().cause.contains("split it with `let`"));
}
