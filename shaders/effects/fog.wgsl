// Classic strategy fog: dark where unexplored, dim and cool where remembered, clear where seen.

struct Params {
    shroud: vec3f,   // default=#07090f label="Unexplored"
    memory: vec3f,   // default=#5c6a8c label="Remembered"
    saturation: f32, // default=0.35 range=0..1 label="Colour remembered"
}

fn effect(px: Pixel) -> vec4f {
    // Memory uses the unlit scene: a light that moves out of sight must not show.
    let faded = mix(vec3f(fx_luma(px.color.rgb)), px.color.rgb, params.saturation);
    let known = mix(params.shroud, params.shroud + faded * params.memory, px.explored);
    // Bright lights roll off instead of clipping.
    let lit = fx_lit(px);
    let over = max(max(lit.r, lit.g), max(lit.b, 1.0));
    return vec4f(mix(known, lit / over, px.visible), 1.0);
}
