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
    // The hue that is swapped, and the sRGB that is added for each unit of its chroma.
    @location(2) @interpolate(flat, either) key: vec3f,
    @location(3) @interpolate(flat, either) change: vec3f,
}

// A colour's hue, with channels from 0 to 1, then its chroma. Mixing in any grey leaves the hue as it is.
fn hue_and_chroma(color: vec3f) -> vec4f {
    let pure = color - min(min(color.r, color.g), color.b);
    let chroma = max(max(pure.r, pure.g), max(pure.b, 1e-4));
    return vec4f(pure / chroma, chroma);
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
    let keyed = hue_and_chroma(key.rgb);
    let at = posed(pose, corner(number) * shape.xy);
    return Sprite(at, uv, to_linear(tint), keyed.rgb, (swapped.rgb - key.rgb) / keyed.a);
}

@fragment
fn paint_sprite(in: Sprite) -> @location(0) vec4f {
    // A sheet is sRGB, premultiplied as it stands.
    let texel = textureSample(sheet, sheet_sampler, in.uv);
    let drawn = texel.rgb / max(texel.a, 1e-4);
    let own = hue_and_chroma(drawn);
    let unlike = own.rgb - in.key;
    let color = saturate(drawn + in.change * own.a * saturate(1.2 - 6.0 * dot(unlike, unlike)));
    // Within half a percent of the sRGB curve, and far cheaper.
    let linear = color * (color * (color * 0.305306 + 0.682171) + 0.012523);
    return vec4f(linear, 1.0) * in.tint * (texel.a * seen(in.at));
}
