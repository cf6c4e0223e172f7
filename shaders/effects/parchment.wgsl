// Parchment and ink: a chart that is drawn as you explore, and painted where you look.

struct Params {
    paper: vec3f, // default=#ead7ab label="Paper"
    ink: vec3f,   // default=#3a2314 label="Ink"
    wash: f32,    // default=0.8 range=0..1 label="Watercolour"
    rhumbs: bool, // default=true label="Compass lines"
}

// Roughly as the eye ranks it, from 0 to 1.
fn tone(color: vec3f) -> f32 {
    return sqrt(fx_luma(color));
}

// How much brighter the scene is some whole pixels away. An unexplored neighbour counts for nothing.
fn rise(px: Pixel, pixels: vec2f) -> f32 {
    let uv = px.uv + pixels / frame.size;
    return (tone(color_at(uv).rgb) - tone(px.color.rgb)) * explored_at(uv);
}

// Sixteen lines and two rings about each compass rose, as on an old sea chart. `at` is in pixels.
fn rhumb_lines(at: vec2f) -> f32 {
    let offset = (fract(at / 900.0 + vec2f(0.85, 0.3)) - 0.5) * 900.0;
    let radius = length(offset);
    let turns = atan2(offset.y, offset.x) * 2.5465;
    let aside = abs(turns - round(turns)) * radius / 2.5465;
    let lines = saturate(1.0 - aside) * saturate(1.0 - radius / 450.0);
    let rings = saturate(1.0 - abs(abs(radius - 62.0) - 3.0));
    let point = select(50.0, 88.0, fract(round(turns) / 4.0) == 0.0) * step(fract(round(turns) / 2.0), 0.1);
    let star = saturate((point - radius) * 0.16 - aside) * select(0.45, 1.0, turns > round(turns));
    return max(max(0.6 * lines, 0.7 * rings), star);
}

fn effect(px: Pixel) -> vec4f {
    // Pixels that stick to the ground: pen strokes keep their width at any zoom, and do not slide.
    let at = px.ground * frame.pace;
    let stain = fx_noise(at / 190.0);
    let blot = fx_noise(at / 37.0 + 3.0 * stain);
    let fibre = fx_noise(at * vec2f(0.16, 0.55));
    let rim = pow(abs(2.0 * px.uv - 1.0), vec2f(7.0));
    let age = 0.3 * stain + 0.12 * blot + 0.08 * fibre + (rim.x + rim.y) * (0.4 + 0.6 * blot);
    // Pigment takes light away, and more of the blue.
    let sheet = params.paper * exp(-(age - 0.15) * vec3f(0.7, 1.05, 1.6));
    var blank = sheet;
    if params.rhumbs {
        blank = mix(sheet, params.ink * vec3f(3.0, 1.5, 1.0), 0.6 * rhumb_lines(at));
    }
    if px.explored == 0.0 {
        return vec4f(blank, 1.0);
    }

    let here = tone(px.color.rgb);
    let contrast = length(vec2f(rise(px, vec2f(1.0, 0.0)), rise(px, vec2f(0.0, 1.0)))) / (here + 0.25);
    let outline = smoothstep(0.04, 0.3, contrast * (0.7 + 0.6 * blot));
    let strokes = abs(fract((at.x + vec2f(at.y, -at.y) + 5.0 * blot) / 6.0) - 0.5);
    let hatching = saturate((saturate(vec2f(0.5, 0.3) - here) * 1.2 - strokes) * 5.0);
    // The pen also rings the known world, where `explored` passes a half.
    let coast = pow(saturate(4.0 * px.explored * (1.0 - px.explored)), 4.0) * 0.6;
    let inked = max(outline, 0.75 * max(hatching.x, hatching.y)) * (0.75 + 0.25 * fibre);

    let lit = fx_lit(px) + 0.5 * px.color.rgb;
    let hue = lit / max(max(lit.r, lit.g), max(lit.b, 0.02));
    // Watercolour dries unevenly, and darkest at its rim.
    let pooling = 0.5 + 0.9 * blot + 0.3 * fibre + 1.5 * (1.0 - px.visible);
    let paint = mix(sheet, vec3f(1.0), 0.45) * pow(hue * (0.55 + 0.5 * here) + 0.02, vec3f(pooling * params.wash));
    let drawn = mix(mix(sheet * vec3f(0.66, 0.6, 0.52), paint, px.visible), params.ink, inked);
    return vec4f(mix(mix(blank, drawn, smoothstep(0.1, 0.7, px.explored)), params.ink, coast), 1.0);
}
