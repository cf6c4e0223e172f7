// A thermal camera: lamps and bodies burn, and the ground cools once you look away.

struct Params {
    lamps: f32,     // default=0.32 range=0..2 label="Heat of light"
    bodies: f32,    // default=0.6 range=0..1 label="Heat of bodies"
    cooling: f32,   // default=5 range=0.5..30 label="Seconds to cool"
    contours: bool, // default=true label="Isotherms"
}

// Black through violet, red and yellow to white. Each mix takes over from the one before.
fn iron(heat: f32) -> vec3f {
    var color = mix(vec3f(0.0, 0.0, 0.04), vec3f(0.13, 0.03, 0.47), saturate(heat * 5.0));
    color = mix(color, vec3f(0.66, 0.05, 0.56), saturate(heat * 5.0 - 1.0));
    color = mix(color, vec3f(0.95, 0.33, 0.1), saturate(heat * 5.0 - 2.0));
    color = mix(color, vec3f(1.0, 0.76, 0.05), saturate(heat * 5.0 - 3.0));
    color = mix(color, vec3f(1.0, 1.0, 0.92), saturate(heat * 5.0 - 4.0));
    // The stops are chosen by eye, and squaring makes them nearly linear.
    return color * color;
}

fn effect(px: Pixel) -> vec4f {
    let pixel = px.uv * frame.size;
    let swirl = fx_noise(px.ground * 0.17 + frame.time * 0.1);
    let air = fx_noise(px.ground * 0.45 + 2.0 * swirl + vec2f(0.0, frame.time * 0.5));
    let color = px.color.rgb;
    let stone = sqrt(fx_luma(color));

    // A picture has no temperatures, so vivid colour stands for life.
    let vivid = smoothstep(0.3, 0.75, max(max(color.r, color.g), color.b) - min(min(color.r, color.g), color.b));
    let warmth = params.lamps * (1.0 - exp(-1.3 * fx_luma(px.light))) * (0.9 + 0.2 * air);
    let paces = length((px.uv - frame.eye) * frame.size) / frame.pace;
    let breath = 0.2 * exp(-paces / 3.5) * (0.7 + 0.6 * air);
    let spread = max(warmth, breath) + 0.3 * min(warmth, breath) + 0.16 * swirl;
    let seen = 0.04 + 0.48 * stone + spread + params.bodies * vivid;

    let cold = 0.015 + 0.05 * air * swirl;
    let remembered = cold + stone * (0.16 + 0.2 * exp(-px.unseen_for / params.cooling)) * px.explored;
    var heat = mix(remembered, seen, px.visible);
    if params.contours {
        // Dividing by the slope gives every line the same width on screen.
        let level = spread * px.visible * 16.0;
        let line = saturate(1.0 - abs(fract(level) - 0.5) / max(fwidth(level), 1e-4));
        heat += 0.05 * line * px.visible;
    }

    // Each column of the sensor has an error of its own, under the changing noise.
    let stripes = fx_hash(vec2f(pixel.x / 2.0, 0.0));
    let snow = fx_hash(pixel / 2.0 + floor(fract(frame.time) * 20.0) * 97.0);
    return vec4f(iron(heat + 0.008 * stripes + 0.016 * (snow - 0.5)), 1.0);
}
