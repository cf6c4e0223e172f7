// A horror torch: a flickering warm beam in the dark.

struct Params {
    flame: vec3f, // default=#ffd9a8 label="Flame"
    reach: f32,   // default=9 range=2..40 label="Reach in paces"
}

fn effect(px: Pixel) -> vec4f {
    let away = length((px.uv - frame.eye) * frame.size) / (frame.pace * params.reach);
    let flicker = 0.85 + 0.3 * fx_noise(vec2f(frame.time * 9.0, 0.0));
    let beam = params.flame * flicker * 2.0 / (1.0 + 4.0 * away * away);
    let seen = px.color.rgb * (beam + px.light) * px.visible;
    return vec4f(seen + fx_luma(px.color.rgb) * 0.02 * px.explored, 1.0);
}
