// A blueprint: white linework on squared blue paper, surveyed as you go.

struct Params {
    paper: vec3f, // default=#12408c label="Paper"
    pen: vec3f,   // default=#cdeeff label="Pen"
    detail: f32,  // default=0.5 range=0..1 label="Fine detail"
    grid: bool,   // default=true label="Grid"
}

// Lines a pixel wide, every `spacing` pixels along each of two directions.
fn ruling(at: vec2f, spacing: f32) -> vec2f {
    return saturate(1.0 - abs(fract(at / spacing + 0.5) - 0.5) * spacing);
}

// The scene at `uv`, or this pixel's own where that is unexplored: the edge of the known draws no line.
fn known_at(uv: vec2f, px: Pixel) -> vec3f {
    return sqrt(mix(px.color.rgb, color_at(uv).rgb, explored_at(uv)));
}

fn effect(px: Pixel) -> vec4f {
    let at = px.ground * frame.pace;
    let mottle = 0.3 * fx_noise(at / 170.0) + 0.1 * fx_hash(at);
    var sheet = params.paper * (0.7 + mottle) * (1.0 - 1.1 * dot(px.uv - 0.5, px.uv - 0.5));
    var pen = 0.0;
    if params.grid {
        // A power of two of paces, so that the squares stay 16 to 32 pixels wide at any zoom.
        let spacing = frame.pace * exp2(ceil(log2(16.0 / frame.pace)));
        let lines = 0.02 * ruling(at, spacing) + 0.05 * ruling(at, 4.0 * spacing);
        pen = max(lines.x, lines.y);
    }

    // A dashed line runs round what is in sight, where `visible` passes a half.
    let rim = saturate(1.0 - abs(px.visible - 0.5) / clamp(fwidth(px.visible), 1e-3, 0.45));
    if px.explored > 0.0 {
        let here = sqrt(px.color.rgb);
        let across = known_at(px.uv + vec2f(1.0 / frame.size.x, 0.0), px) - here;
        let down = known_at(px.uv + vec2f(0.0, 1.0 / frame.size.y), px) - here;
        let contrast = sqrt(dot(across, across) + dot(down, down));
        let outline = smoothstep(0.0, 0.4, contrast - mix(0.14, -0.02, params.detail));
        // Dark things are taken to be solid, and hatched as a section is.
        let solid = 1.0 - smoothstep(0.25, 0.4, fx_luma(here));
        let section = solid * ruling(vec2f(at.x + at.y) * 0.707, 5.0).x * 0.45;

        let dashes = step(0.45, fract((at.x + 0.6 * at.y) / 12.0 - frame.time));
        let drawn = max(outline, section) * mix(0.45, 1.0, px.visible) + 0.6 * rim * dashes;
        pen = mix(pen, drawn + 0.3 * pen, px.explored);
        let lamps = 1.0 - exp(-fx_luma(px.light));
        sheet *= 1.0 + 0.45 * px.explored * (1.0 - solid);
        sheet += px.visible * (params.paper * 0.35 + vec3f(0.01, 0.07, 0.1) * (0.5 + lamps));
    }

    // The sheet's double border.
    let inset = min(px.uv, 1.0 - px.uv) * frame.size;
    let border = saturate(1.0 - abs(abs(min(inset.x, inset.y) - 7.5) - 2.0));
    return vec4f(mix(sheet, params.pen, saturate(pen + 0.4 * border)), 1.0);
}
