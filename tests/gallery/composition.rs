//! Stacks, an effect's last output, and the user's image.

use fogline::fog::Shader;

use crate::stage::{SIZE, Stage, returning, share_apart};

/// Checks that a picture is one linear colour all over.
#[track_caller]
pub fn assert_filled(picture: &image::RgbaImage, color: &str) {
    let expected = Stage::new().shoot(&mut returning(color));
    assert_eq!(share_apart(picture, &expected, 2), 0.0, "{:?} is not {color}", picture[(0, 0)]);
}

#[test]
fn a_stack_runs_in_order() {
    let stack = |colors: [&str; 4]| Stage::new().shoot_stack(colors.map(returning));
    let (start, halve, add) = ("vec4f(0.4)", "px.color * 0.5", "px.color + 0.2");
    assert_filled(&stack([start, halve, add, halve]), "vec4f(0.2)");
    assert_filled(&stack([start, halve, halve, add]), "vec4f(0.3)");
}

#[test]
fn a_stack_lights_the_scene_once() {
    let (stage, lit) = (Stage::new(), "vec4f(fx_lit(px), 1.0)");
    let once = stage.shoot(&mut returning(lit));
    assert!(share_apart(&once, &stage.art, 8) > 0.5);
    for colors in [[lit, lit, lit], ["px.color", lit, "px.color"], [lit, "px.color", lit]] {
        assert_eq!(share_apart(&stage.shoot_stack(colors.map(returning)), &once, 2), 0.0, "{colors:?}");
    }
    let light = "vec4f(px.light, 1.0)";
    assert_eq!(stage.shoot_stack([lit, light].map(returning)), stage.shoot(&mut returning(light)));
}

#[test]
fn what_an_effect_reads_is_told_by_its_code() {
    let reads = |body: &str| {
        let text = format!("struct Params {{ light: f32 }} fn effect(px: Pixel) -> vec4f {{ {body} }}");
        let reads = Shader::parse("test.wgsl", &text).unwrap().reads();
        [reads.scene, reads.light, reads.light_unseen, reads.memory, reads.previous]
    };
    assert_eq!(reads("let color = params.light; /* px.light */ return vec4f(color);"), [false; 5]);
    assert_eq!(reads("return vec4f(fx_lit(px), (px).unseen_for) + previous_at(px.uv);"), [true; 5]);
    let fog = Shader::built_in("fog").unwrap();
    let edited = Shader::parse("fog", &format!("{}\n", fog.text())).unwrap();
    assert!(!fog.reads().light_unseen && edited.reads().light_unseen);
}

#[test]
fn a_stacked_effect_samples_the_one_before_anywhere() {
    let stage = Stage::new();
    let mirror = || returning("color_at(vec2f(1.0 - px.uv.x, px.uv.y))");
    assert_eq!(
        share_apart(&stage.shoot_stack([mirror()]), &image::imageops::flip_horizontal(&stage.art), 1),
        0.0
    );
    assert_eq!(share_apart(&stage.shoot_stack([mirror(), mirror()]), &stage.art, 1), 0.0);
}

#[test]
fn two_effects_share_a_picture_by_columns() {
    let mut halves = [("vec4f(1.0, 0.0, 0.0, 1.0)", 0..50), ("vec4f(0.0, 0.0, 1.0, 1.0)", 50..SIZE.x)]
        .map(|(color, columns)| (returning(color), columns));
    let picture = Stage::new().film(|encoder, inputs, target| {
        for (effect, columns) in &mut halves {
            let mut inputs = inputs.clone();
            inputs.columns = Some(columns.clone());
            effect.apply(encoder, &inputs, target);
        }
    });
    assert_eq!([picture[(49, 9)].0, picture[(50, 9)].0], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}

#[test]
fn previous_at_builds_up_from_nothing_until_it_is_forgotten() {
    let (stage, mut effect) = (Stage::new(), returning("previous_at(px.uv) + 0.1"));
    assert_filled(&stage.shoot(&mut effect), "vec4f(0.3)");
    assert_filled(&stage.film(|encoder, inputs, target| effect.apply(encoder, inputs, target)), "vec4f(0.6)");
    assert_filled(&stage.shoot(&mut effect), "vec4f(0.3)");
}

#[test]
fn in_a_stack_previous_at_is_the_effects_own_output() {
    let effects = ["previous_at(px.uv) + 0.2", "px.color * 0.5"].map(returning);
    assert_filled(&Stage::new().shoot_stack(effects), "vec4f(0.3)");
}

#[test]
fn image_at_is_white_until_an_image_is_set_and_then_repeats_it() {
    let (stage, mut effect) = (Stage::new(), returning("image_at(px.uv + vec2f(2.0, -1.0))"));
    assert_filled(&stage.shoot(&mut effect), "vec4f(1.0)");
    effect.set_image(SIZE, &stage.art).unwrap();
    assert_eq!(share_apart(&stage.shoot(&mut effect), &stage.art, 1), 0.0);

    let message = effect.set_image([2, 2], &[0; 15]).unwrap_err().to_string();
    assert!(message.contains("15 bytes") && message.contains("16 bytes"), "{message}");
}
