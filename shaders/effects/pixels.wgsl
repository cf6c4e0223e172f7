// Dithered pixel art: fat pixels and a few inks, sunny in sight and cold in memory.

struct Params {
    size: u32,     // default=3 range=1..12 label="Pixel size"
    shades: u32,   // default=6 range=2..12 label="Shades"
    bright: vec3f, // default=#fff0b4 label="Brightest ink"
    middle: vec3f, // default=#4e8a62 label="Middle ink"
    cold: vec3f,   // default=#4a6aa8 label="Remembered ink"
}

const DARKEST = vec3f(0.006, 0.004, 0.016);

// The 4x4 Bayer pattern, from 0 to 1: the 2x2 one, nested in itself.
fn bayer(cell: vec2u) -> f32 {
    let bits = vec2u(0u, 1u);
    let order = 2u * ((vec2u(cell.x ^ cell.y) >> bits) & vec2u(1u)) + ((vec2u(cell.y) >> bits) & vec2u(1u));
    return (f32(4u * order.x + order.y) + 0.5) / 16.0;
}

fn effect(px: Pixel) -> vec4f {
    let size = f32(max(params.size, 1u));
    let cell = floor(px.uv * frame.size / size);
    let threshold = bayer(vec2u(cell));
    // One true pixel speaks for its whole cell.
    let uv = (cell * size + floor(size / 2.0) + 0.5) / frame.size;

    // Both must be explored, or a cell on the edge would carry the scene across it.
    if px.explored == 0.0 || explored_at(uv) <= threshold {
        let mist = fx_noise(cell * size / 130.0 + frame.time * vec2f(0.12, 0.04));
        return vec4f(DARKEST + params.cold * 0.05 * step(threshold, mist - 0.45), 1.0);
    }

    let color = color_at(uv).rgb;
    let tone = sqrt(fx_luma(color));
    let steps = f32(max(params.shades, 2u));
    // A narrower threshold leaves flat areas between the dithered bands, as an artist would.
    let nudge = mix(0.2, 0.8, threshold);
    if px.visible == 0.0 || visible_at(uv) <= threshold {
        let shade = floor(tone * steps + nudge) / steps;
        return vec4f(DARKEST + params.cold * shade * shade, 1.0);
    }

    // Vivid things keep their own hue, so that the teams can be told apart.
    if distance(color, vec3f(tone * tone)) > 0.4 {
        let few = round(sqrt(color) * 3.0) / 3.0;
        return vec4f(few * few, 1.0);
    }
    let away = length((uv - frame.eye) * frame.size) / frame.size.y;
    let shade = floor(saturate(tone * (0.95 + 0.75 * exp(-4.0 * away))) * steps + nudge) / steps;
    let low = mix(sqrt(DARKEST), sqrt(params.middle), saturate(2.0 * shade));
    let ink = mix(low, sqrt(params.bright), saturate(2.0 * shade - 1.0));
    return vec4f(ink * ink, 1.0);
}
