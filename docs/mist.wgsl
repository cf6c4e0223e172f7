struct Params {
    mist: vec3f, // default=#30405c label="Mist"
    drift: f32,  // default=0.3 range=0..2 label="Drift speed"
}

fn effect(px: Pixel) -> vec4f {
    let mist = params.mist * fx_noise(px.ground * 0.3 + frame.time * params.drift);
    let known = mist + 0.2 * px.color.rgb * px.explored;
    return vec4f(mix(known, fx_lit(px), px.visible), 1.0);
}
