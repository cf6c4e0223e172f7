// The ground and its outlines. Positions are in paces from the terrain's middle.

struct Vertex {
    @location(0) position: vec2f,
    // Away from a line's middle, and longer at a corner.
    @location(1) normal: vec2f,
    // 1 on a line's left and -1 on its right; its width in paces; its least width in points; and 1 if
    // it is a shade.
    @location(2) pen: vec4f,
    @location(3) color: vec4f,
}

struct Ground {
    @builtin(position) at: vec4f,
    @location(0) paces: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn ground(vertex: Vertex) -> Ground {
    return Ground(to_clip(vertex.position * view.scale + view.offset), vertex.position, to_linear(vertex.color));
}

@fragment
fn even(in: Ground) -> @location(0) vec4f {
    return in.color;
}

// Flagstones in rows, each row shifted and each stone of its own tone.
@fragment
fn paved(in: Ground) -> @location(0) vec4f {
    let row = floor(in.paces.y);
    let place = vec2f(in.paces.x / 1.5 + row * 0.382, in.paces.y);
    let column = floor(place.x);
    let tone = fract(fract(column * 0.7548 + row * 0.5698) * fract(column * 0.3183 - row * 0.1416) * 61.7);
    let within = place - vec2f(column, row);
    let inset = min(within, 1.0 - within) * vec2f(1.5, 1.0);
    let pixels = abs(view.scale.x);
    let joint = saturate((0.03 - min(inset.x, inset.y)) * pixels + 0.5) * saturate(pixels / 24.0);
    // Far out, the pattern would only shimmer.
    let detail = saturate(pixels / 5.0 - 0.4);
    let stone = vec3f(0.26, 0.24, 0.17) * (tone - 0.5) + 0.07 * (0.5 - within.y) - 0.42 * joint;
    return vec4f(in.color.rgb * (1.0 + stone * detail), 1.0);
}

struct Line {
    @builtin(position) at: vec4f,
    // Pixels to the left of the middle, half the width in pixels, and 1 if it is a shade.
    @location(0) across: vec3f,
    @location(1) color: vec4f,
}

@vertex
fn stroke(vertex: Vertex) -> Line {
    let half = max(vertex.pen.y * abs(view.scale.x), vertex.pen.z * view.pixels_per_point) / 2.0;
    // Half a pixel more for the smooth edge. A shade has no right half.
    let reach = select(half + 0.5, 0.0, vertex.pen.w > 0.5 && vertex.pen.x < 0.0);
    let pixel = vertex.position * view.scale + view.offset + vertex.normal * sign(view.scale) * reach;
    return Line(to_clip(pixel), vec3f(vertex.pen.x * reach, half, vertex.pen.w), to_linear(vertex.color));
}

@fragment
fn ink(in: Line) -> @location(0) vec4f {
    let line = saturate(in.across.y + 0.5 - abs(in.across.x)) * saturate(2.0 * in.across.y);
    let fade = saturate(1.0 - in.across.x / in.across.y);
    return in.color * select(line, fade * fade, in.across.z > 0.5);
}
