// Drifting clouds: a sunlit bank over the unknown, and thin mist over what is remembered.

struct Params {
    sunlit: vec3f, // default=#fff4e2 label="Sunlit side"
    shade: vec3f,  // default=#6f83b3 label="Shaded side"
    size: f32,     // default=9 range=2..40 label="Size in paces"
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
    let drift = frame.time * params.wind / params.size;
    let at = px.ground / params.size - drift * vec2f(1.0, 0.3);
    // The fine layers move at another speed, so the clouds change shape as they go.
    let fine = FINER * FINER * at + drift;
    let detail = vec2f(puffs(fine), puffs(FINER * fine * 1.15)) - 0.45;
    let ruffled = at + 0.09 * detail + 0.035 * (fx_noise(fine * 5.3) - 0.5);
    let height = swell(ruffled);

    // A slope faces the sun if the cloud is lower a step that way.
    let slope = height - swell(ruffled + 0.14 * TO_SUN);
    let sun = smoothstep(-0.15, 1.1, 0.05 + 0.85 * height + 2.6 * slope + 0.16 * detail.x + 0.08 * detail.y);
    let cloud = mix(params.shade, params.sunlit, sun) * (0.7 + 0.3 * sun);
    if px.explored == 0.0 {
        return vec4f(cloud, 1.0);
    }

    // Asking about a ruffled place nearby frays the bank's edge. It only ever adds cloud.
    let pace = frame.pace / frame.size;
    let fray = (1.5 * detail + 2.0 * slope) * pace;
    let clear = explored_at(px.uv + fray) + explored_at(px.uv - 0.6 * fray.yx * pace / pace.yx);
    let shadow = 1.0 - explored_at(px.uv + 0.8 * TO_SUN * pace + 0.5 * fray);

    let remembered = mix(px.color.rgb, vec3f(fx_luma(px.color.rgb)), 0.5) * 0.45;
    let lit = 1.0 - exp(-1.2 * (fx_lit(px) + 0.5 * px.color.rgb));
    let ground = mix(remembered, lit, px.visible) * mix(vec3f(1.0), params.shade * 1.4, 0.55 * shadow);
    let mist = mix(0.1, 0.6, smoothstep(0.35, 0.85, height + 0.15 * detail.x));
    let cover = max(mist, 0.85 - 0.425 * clear) * (1.0 - 0.9 * px.visible);
    return vec4f(mix(cloud, mix(ground, cloud, cover), px.explored * px.explored), 1.0);
}
