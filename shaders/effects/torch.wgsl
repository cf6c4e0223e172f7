// A horror torch: a guttering flame, dust in its beam, and a dark that crawls.

struct Params {
    flame: vec3f, // default=#ffd9a0 label="Flame"
    reach: f32,   // default=8 range=2..40 label="Reach in paces"
    gutter: f32,  // default=0.5 range=0..1 label="Guttering"
    dust: bool,   // default=true label="Dust"
}

// One speck in some of the unit squares, each twinkling at its own rate.
fn specks(at: vec2f) -> f32 {
    let luck = fx_hash(at);
    let middle = 0.2 + 0.6 * fract(luck * vec2f(37.0, 91.0));
    let twinkle = saturate(sin(frame.time * (1.0 + 4.0 * luck) + luck * 400.0));
    return saturate(1.0 - distance(fract(at), middle) / 0.06) * twinkle * step(luck, 0.4);
}

fn effect(px: Pixel) -> vec4f {
    // Noise of time alone is the same for every pixel: a slow breath and a quick tremble.
    let tremble = 0.6 * fx_noise(vec2f(frame.time * 2.3, 0.0)) + 0.4 * sin(frame.time * 19.0) * sin(frame.time * 7.3);
    let strength = 1.0 + params.gutter * (tremble - 0.4);

    // Smoke bends the distance to the flame, so that the rim of the light gropes about.
    let curl = fx_noise(px.ground * 0.3 + frame.time * vec2f(0.2, -0.3));
    let smoke = fx_noise(px.ground * 0.8 + 3.0 * curl - frame.time * 0.35);
    let paces = length((px.uv - frame.eye) * frame.size) / frame.pace;
    let away = paces / (params.reach * strength) * (0.8 + 0.25 * curl + 0.15 * smoke);

    // Blue and green die first, so the beam reddens as it fails.
    let beam = params.flame * 4.0 * strength * exp(-away * vec3f(2.2, 3.0, 4.0));
    // Enough to see by far from the flame, and for any other viewers.
    let gloom = vec3f(0.06, 0.085, 0.11) * (0.6 + 0.8 * smoke) * saturate(0.6 * away);
    var seen = px.color.rgb * (beam + gloom + 0.07 * px.light) + beam * 0.02 * smoke;
    if params.dust {
        seen += beam * specks(px.ground * 0.9 + 0.3 * curl + frame.time * vec2f(0.12, 0.07));
    }

    // The dark has no light in it, and the scene only where it is explored.
    let dark = vec3f(0.011, 0.0022, 0.003) * pow(1.0 - abs(2.0 * smoke - 1.0), 3.0) * curl * exp(-0.6 * away);
    let remembered = fx_luma(px.color.rgb) * vec3f(0.016, 0.024, 0.036) * (0.3 + curl) * px.explored;
    let color = mix(dark + remembered, 1.0 - exp(-seen), px.visible);
    return vec4f(color * (1.0 - 1.3 * dot(px.uv - 0.5, px.uv - 0.5)), 1.0);
}
