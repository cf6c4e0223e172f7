// Grey memory: what you turn from loses its colour, then crumbles away with time.

struct Params {
    blank: vec3f, // default=#14161b label="Forgotten"
    drain: f32,   // default=0.6 range=0.1..10 label="Seconds to grey"
    fade: f32,    // default=6 range=1..120 label="Seconds to fade"
    residue: f32, // default=0.15 range=0..1 label="Kept for good"
}

fn effect(px: Pixel) -> vec4f {
    let patches = fx_noise(px.ground * 0.45);
    let flakes = 0.5 * patches + 0.3 * fx_noise(px.ground * 2.1 + 2.0 * patches) + 0.2 * fx_noise(px.ground * 7.0);
    let haze = fx_noise(mat2x2f(0.06, 0.04, -0.04, 0.06) * px.ground + frame.time * 0.06 + 0.5 * flakes);
    let nothing = params.blank * (0.5 + 1.1 * haze);

    // Memory is made of the unlit scene, so a light that moves out of sight does not show.
    let grey = fx_luma(px.color.rgb) * vec3f(0.29, 0.31, 0.35);
    let drained = mix(grey, px.color.rgb * 0.35, exp(-px.unseen_for / params.drain));

    // Each flake of ground has a life of its own length, and pales just before it goes.
    let age = min(px.unseen_for / params.fade, 4.0);
    let left = 1.6 * flakes - age;
    let ash = 0.35 * saturate(1.0 - abs(left) * 14.0);
    let kept = smoothstep(-0.12, 0.12, left) * exp(-0.9 * age) + ash * 0.5;
    let remembered = nothing + drained * mix(params.residue, 1.0, kept) * px.explored;

    // Bright lights roll off instead of clipping.
    let seen = 1.0 - exp(-1.15 * (fx_lit(px) + 0.3 * px.color.rgb));
    return vec4f(mix(remembered, seen, px.visible), 1.0);
}
