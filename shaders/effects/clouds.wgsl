// Drifting clouds: a sunlit bank over the unknown, and thin mist over what is remembered.

struct Params {
    sunlit: vec3f, // default=#fff4e2 label="Sunlit side"
    shade: vec3f,  // default=#6f83b3 label="Shaded side"
    size: f32,     // default=8 range=2..40 label="Size in paces"
    wind: f32,     // default=0.7 range=0..4 label="Paces a second"
}

const TO_SUN = vec2f(-0.6, -0.8);
// Turns and doubles each layer of noise, so that their squares never line up.
const FINER = mat2x2f(1.6, 1.2, -1.2, 1.6);

// Round puffs with creases between them: noise folded about its middle.
fn puffs(at: vec2f) -> f32 {
    let fold = 2.0 * fx_noise(at) - 1.0;
    return sqrt(fold * fold + 0.04);
}

fn swell(at: vec2f) -> f32 {
    return 0.62 * fx_noise(at) + 0.38 * fx_noise(FINER * at + 7.0);
}

fn effect(px: Pixel) -> vec4f {
    // From far out the clouds grow, or they would turn to speckle.
    let size = params.size * max(1.0, frame.size.y / frame.pace / 60.0);
    let drift = frame.time * params.wind / size;
    let at = px.ground / size - drift * vec2f(1.0, 0.3);
    // The fine layers move at another speed, so the clouds change shape as they go.
    let fine = FINER * FINER * at + drift;
    let finer = FINER * fine * 1.15;
    let billows = 0.55 * puffs(fine) + 0.3 * puffs(finer) + 0.15 * puffs(FINER * finer * 1.2) - 0.45;
    let height = swell(at) + 0.3 * billows;
    // A slope faces the sun if the cloud is lower a step that way.
    let sunward = swell(at + 0.2 * TO_SUN) + 0.22 * billows;
    let sun = saturate(0.6 + 2.2 * (height - sunward) + 0.45 * billows);

    // Two decks: bright heaps with crisp rims, and a dim sheet that lies in their shadow.
    let heap = smoothstep(0.44, 0.53, height);
    let shadow = smoothstep(0.36, 0.62, sunward);
    let sheet = mix(params.shade, params.sunlit, 0.16 + 0.25 * billows) * (1.0 - 0.45 * shadow);
    let cloud = mix(sheet, mix(params.shade, params.sunlit, 0.12 + 0.88 * sun * sun), heap);

    let remembered = mix(px.color.rgb, vec3f(fx_luma(px.color.rgb)), 0.5) * (params.shade + 0.1);
    let lit = fx_lit(px) + 0.15 * px.color.rgb;
    let ground = mix(remembered, lit / (1.0 + 0.4 * fx_luma(lit)), px.visible) * (1.0 - 0.3 * shadow);
    let mist = (0.02 + 0.5 * smoothstep(0.45, 0.9, height)) * (1.0 - 0.9 * px.visible);
    // The billows eat into the soft rim of the known. That only ever adds cloud.
    let open = smoothstep(0.25 + 0.6 * billows, 1.0, px.explored) * sign(px.explored);
    return vec4f(mix(cloud, mix(ground, cloud, mist), open), 1.0);
}
