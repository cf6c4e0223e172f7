// Lines, discs and boxes with smooth edges, and sprites. Positions are in pixels.

// Whether marks show only where they are seen.
override CLIPPED: bool;

@group(1) @binding(0) var mask: texture_2d<f32>;
@group(2) @binding(0) var sheet: texture_2d<f32>;
@group(2) @binding(1) var sheet_sampler: sampler;

struct Mark {
    @builtin(position) at: vec4f,
    // From the mark's middle, along it and across it.
    @location(0) offset: vec2f,
    // Half its length and half its width, the radius of its corners, and the width of its outline.
    @location(1) shape: vec4f,
    @location(2) color: vec4f,
}

// One of a square's two triangles' corners, from -1 to 1.
fn corner(number: u32) -> vec2f {
    return vec2f(vec2u(0x16u >> number, 0x34u >> number) & vec2u(1u)) * 2.0 - 1.0;
}

// `pose` is a middle, and the unit vector along the mark.
fn posed(pose: vec4f, offset: vec2f) -> vec4f {
    return to_clip(pose.xy + offset.x * pose.zw + offset.y * vec2f(-pose.w, pose.z));
}

fn seen(at: vec4f) -> f32 {
    if CLIPPED {
        return textureLoad(mask, vec2i(at.xy), 0).r;
    }
    return 1.0;
}

@vertex
fn place(
    @builtin(vertex_index) number: u32,
    @location(0) pose: vec4f,
    @location(1) shape: vec4f,
    @location(2) color: vec4f,
) -> Mark {
    let offset = corner(number) * (shape.xy + 1.0);
    return Mark(posed(pose, offset), offset, shape, to_linear(color));
}

@fragment
fn paint(in: Mark) -> @location(0) vec4f {
    let past = abs(in.offset) - in.shape.xy + in.shape.z;
    let outside = length(max(past, vec2f())) + min(max(past.x, past.y), 0.0) - in.shape.z;
    let cover = saturate(0.5 - outside) * select(1.0, saturate(0.5 + outside + in.shape.w), in.shape.w > 0.0);
    return in.color * cover * seen(in.at);
}

struct Sprite {
    @builtin(position) at: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) tint: vec4f,
    // The sRGB colour that is swapped, and what is added to it. Both are divided by its brightest channel.
    @location(2) @interpolate(flat, either) key: vec3f,
    @location(3) @interpolate(flat, either) change: vec3f,
}

fn brightest(color: vec3f) -> f32 {
    return max(max(color.r, color.g), max(color.b, 1e-4));
}

@vertex
fn place_sprite(
    @builtin(vertex_index) number: u32,
    @location(0) pose: vec4f,
    // Half its width and half its height, and the number of its cell.
    @location(1) shape: vec4f,
    @location(2) tint: vec4f,
    @location(3) key: vec4f,
    @location(4) swapped: vec4f,
    // The columns and rows of cells in the sheet.
    @location(5) grid: vec2u,
) -> Sprite {
    let cell = vec2f(vec2u(u32(shape.z) % grid.x, u32(shape.z) / grid.x));
    let uv = (cell + 0.5 + 0.5 * corner(number)) / vec2f(grid);
    let scale = 1.0 / brightest(key.rgb);
    let at = posed(pose, corner(number) * shape.xy);
    return Sprite(at, uv, to_linear(tint), key.rgb * scale, (swapped.rgb - key.rgb) * scale);
}

@fragment
fn paint_sprite(in: Sprite) -> @location(0) vec4f {
    // A sheet is sRGB, premultiplied as it stands.
    let texel = textureSample(sheet, sheet_sampler, in.uv);
    let drawn = texel.rgb / max(texel.a, 1e-4);
    let shade = brightest(drawn);
    let unlike = drawn / shade - in.key;
    let color = saturate(drawn + in.change * shade * saturate(1.2 - 4.0 * dot(unlike, unlike)));
    // Within half a percent of the sRGB curve, and far cheaper.
    let linear = color * (color * (color * 0.305306 + 0.682171) + 0.012523);
    return vec4f(linear, 1.0) * in.tint * (texel.a * seen(in.at));
}
