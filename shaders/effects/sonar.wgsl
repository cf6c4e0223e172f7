// A sonar ping: a ring spreads from the viewer, and what it strikes glows and dies away.

struct Params {
    glow: vec3f,    // default=#35f0d0 label="Echo"
    contact: vec3f, // default=#ffb030 label="Contacts"
    period: f32,    // default=2.2 range=0.5..8 label="Period, seconds"
    // In heights of the picture a second.
    speed: f32,     // default=0.32 range=0.05..2 label="Speed"
}

// A line a pixel wide at every multiple of `spacing`.
fn ruled(pixels: f32, spacing: f32) -> f32 {
    return saturate(1.0 - abs(fract(pixels / spacing + 0.5) - 0.5) * spacing);
}

fn effect(px: Pixel) -> vec4f {
    let offset = (px.uv - frame.eye) * frame.size;
    let radius = length(offset);
    let heights = radius / frame.size.y;

    // No state is needed: a pixel works out how long ago the last ring passed it.
    let since = fract((frame.time - heights / params.speed) / params.period) * params.period;
    let arrival = smoothstep(0.0, 0.012, since);
    let crest = exp(-since * 28.0) * arrival;
    let wake = exp(-since * 3.5) * arrival * (0.75 + 0.25 * cos(since * 60.0));
    let echo = exp(-since * 1.3) * arrival;

    // The scope: range rings, and a bearing every 30 degrees.
    let bearings = ruled(atan2(offset.y, offset.x + 1e-3) * radius, max(radius, 1.0) * 0.5236);
    let scope = max(ruled(radius, frame.size.y / 6.0), 0.5 * bearings);
    let water = vec3f(0.0006, 0.005, 0.011) * (1.3 - 0.8 * min(heights, 1.0));
    var level = 0.02 * scope * (1.0 + 3.0 * echo) + 0.07 * crest + 0.012 * wake;

    // `fwidth` finds edges with no samples, but reads the next pixels. Hiding the unexplored before
    // taking it keeps their scene out.
    let depth = sqrt(fx_luma(px.color.rgb)) * px.explored;
    let edge = smoothstep(0.02, 0.3, fwidth(depth)) * px.explored;
    let dots = 1.0 - smoothstep(0.1, 0.4, length(fract(px.ground * frame.pace / 5.0) - 0.5));
    let surface = 0.8 * edge + depth * depth * (0.13 + 0.5 * dots);
    level += surface * mix(0.07 + 0.3 * echo, 0.4 + 1.5 * echo, px.visible);
    level += (1.6 * crest + 0.22 * wake) * mix(0.15 * px.explored, 1.0, px.visible);

    let color = px.color.rgb;
    let vivid = smoothstep(0.35, 0.7, distance(color, vec3f(fx_luma(color)))) * px.visible;
    let shine = mix(params.glow * level + 0.1 * level * level, params.contact * (0.8 + 2.0 * echo), vivid);
    return vec4f(water + 1.0 - exp(-shine), 1.0);
}
