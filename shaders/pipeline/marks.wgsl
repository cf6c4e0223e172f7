// Lines, discs and boxes with smooth edges. Positions are in pixels.

// Whether marks show only where they are seen.
override CLIPPED: bool;

@group(1) @binding(0) var mask: texture_2d<f32>;

struct Mark {
    @builtin(position) at: vec4f,
    // From the mark's middle, along it and across it.
    @location(0) offset: vec2f,
    // Half its length and half its width, the radius of its corners, and the width of its outline.
    @location(1) shape: vec4f,
    @location(2) color: vec4f,
}

@vertex
fn place(
    @builtin(vertex_index) number: u32,
    // Its middle, and the unit vector along it.
    @location(0) pose: vec4f,
    @location(1) shape: vec4f,
    @location(2) color: vec4f,
) -> Mark {
    let corner = vec2f(vec2u(0x16u >> number, 0x34u >> number) & vec2u(1u)) * 2.0 - 1.0;
    let offset = corner * (shape.xy + 1.0);
    let pixel = pose.xy + offset.x * pose.zw + offset.y * vec2f(-pose.w, pose.z);
    return Mark(to_clip(pixel), offset, shape, to_linear(color));
}

@fragment
fn paint(in: Mark) -> @location(0) vec4f {
    let past = abs(in.offset) - in.shape.xy + in.shape.z;
    let outside = length(max(past, vec2f())) + min(max(past.x, past.y), 0.0) - in.shape.z;
    var cover = saturate(0.5 - outside) * select(1.0, saturate(0.5 + outside + in.shape.w), in.shape.w > 0.0);
    if CLIPPED {
        cover *= textureLoad(mask, vec2i(in.at.xy), 0).r;
    }
    return in.color * cover;
}
