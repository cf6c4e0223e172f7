// Night vision: a grainy green tube that lamps overload, with a phosphor that lags.

struct Params {
    phosphor: vec3f, // default=#58ff6e label="Phosphor"
    gain: f32,       // default=1.6 range=0.2..8 label="Gain"
    grain: f32,      // default=0.4 range=0..1 label="Grain"
    lag: f32,        // default=0.8 range=0..0.97 label="Afterglow"
    goggles: bool,   // default=true label="Goggles"
}

fn effect(px: Pixel) -> vec4f {
    let pixel = px.uv * frame.size;
    let seen = fx_luma(px.color.rgb * (0.6 + 1.3 * px.light)) + 0.05 * fx_luma(px.light);
    let remembered = 0.07 * fx_luma(px.color.rgb) * px.explored;
    var signal = params.gain * (0.005 + mix(remembered, seen, px.visible));

    // Shot noise grows as the root of the signal, so the dark is the noisiest part for its brightness.
    let snow = fx_hash(pixel / 1.5 + floor(fract(frame.time * 0.37) * 81.0) * vec2f(131.0, 57.0));
    signal += params.grain * (snow - 0.5) * 0.45 * sqrt(signal) + step(0.9996, snow) * 0.4 * params.grain;
    let rolling_bar = pow(fract(px.uv.y * 0.7 - frame.time * 0.13), 8.0);
    signal *= 0.92 + 0.08 * sin(pixel.y * 1.5708) + 0.2 * rolling_bar;

    // The tube burns out toward white.
    var color = 1.0 - exp(-max(signal, 0.0) * (params.phosphor * 1.5 + 0.12 * signal));
    if params.goggles {
        // Folding the picture at its middle makes two eyepieces of one circle.
        let at = (px.uv - 0.5) * frame.size / frame.size.y;
        let apart = max(0.5 * frame.size.x / frame.size.y - 0.56, 0.0);
        let radius = length(vec2f(abs(at.x) - apart, at.y));
        color *= (1.0 - smoothstep(0.5, 0.56, radius)) * (1.0 - 1.5 * radius * radius);
    }

    // The last frame lingers, but only in sight: nothing leaves a ghost behind a wall.
    let afterglow = previous_at(px.uv).rgb * params.lag * px.visible;
    return vec4f(max(color, afterglow), 1.0);
}
