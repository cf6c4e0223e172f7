// Draws visibility polygons: into the mask, into a tile of memory, or as light.

// Whether only what is lit can be seen.
override NIGHT: bool;
// The side of a tile of memory in texels while its samples are drawn one by one, or else 0.
override TILE: f32;

// Alpha is how far any light reaches each pixel of the target.
@group(0) @binding(0) var light: texture_2d<f32>;
// x is the bits of the memory's clock.
@group(0) @binding(1) var<uniform> clock: vec4u;

struct Plain {
    @builtin(position) at: vec4f,
    // From the eye, in ranges.
    @location(0) reach: vec2f,
    // 1 in the channel of memory that this instance draws.
    @location(1) channel: vec4f,
}

struct Shaded {
    @builtin(position) at: vec4f,
    @location(0) reach: vec2f,
    @location(1) channel: vec4f,
    // A light's colour; then from 0 to 1 through the face of a solid, or -1 on open ground.
    @location(2) color_depth: vec4f,
    // For four edges: the distance from it, and the width of its penumbra, in feathers.
    @location(3) clearances: vec4f,
    @location(4) widths: vec4f,
}

// Memory keeps four samples a texel, one in each channel, each drawn by an instance that is shifted
// to its place on a rotated grid. Keeping them apart lets edges seen at different times join up.
fn place(vertex: vec4f, instance: u32) -> Plain {
    let channel = vec4f(vec4u(instance) == vec4u(0u, 1u, 2u, 3u));
    let eighths = vec2f(dot(channel, vec4f(-1.0, 3.0, -3.0, 1.0)), dot(channel, vec4f(-3.0, -1.0, 1.0, 3.0)));
    let shift = select(vec2f(), eighths / (4.0 * max(TILE, 1.0)), TILE > 0.0);
    return Plain(vec4f(vertex.xy + shift, 0.0, 1.0), vertex.zw, channel);
}

@vertex
fn plain(@location(0) vertex: vec4f, @builtin(instance_index) instance: u32) -> Plain {
    return place(vertex, instance);
}

@vertex
fn shaded(
    @location(0) vertex: vec4f,
    @location(1) color_depth: vec4f,
    @location(2) clearances: vec4f,
    @location(3) widths: vec4f,
    @builtin(instance_index) instance: u32,
) -> Shaded {
    let placed = place(vertex, instance);
    return Shaded(placed.at, placed.reach, placed.channel, color_depth, clearances, widths);
}

// Fades over the last tenth of the range.
fn rim(reach: vec2f) -> f32 {
    return 1.0 - smoothstep(0.9, 1.0, length(reach));
}

fn lit(at: vec4f) -> f32 {
    if NIGHT {
        return textureLoad(light, vec2i(at.xy), 0).a;
    }
    return 1.0;
}

fn shade(in: Shaded) -> f32 {
    let across = smoothstep(vec4f(0.0), vec4f(1.0), in.clearances / max(in.widths, vec4f(1.0)));
    let open = select(across, vec4f(1.0), in.widths <= vec4f());
    return open.x * open.y * open.z * open.w * (1.0 - smoothstep(0.45, 1.0, in.color_depth.w)) * rim(in.reach);
}

// Red is sight over open ground, and green the faces of solids.
@fragment
fn plain_mask(in: Plain) -> @location(0) vec4f {
    return vec4f(rim(in.reach) * lit(in.at), 0.0, 0.0, 0.0);
}

@fragment
fn shaded_mask(in: Shaded) -> @location(0) vec4f {
    let strength = shade(in) * lit(in.at);
    return select(vec4f(strength, 0.0, 0.0, 0.0), vec4f(0.0, strength, 0.0, 0.0), in.color_depth.w > -0.5);
}

struct Remembered {
    @location(0) samples: vec4f,
    @location(1) time: vec4u,
}

// Strength takes the upper half of a channel. Filtering then brings it down to none at the true
// edge, and not a texel past it.
fn remember(strength: f32, channel: vec4f) -> Remembered {
    return Remembered(select(vec4f(1.0), channel, TILE > 0.0) * (128.0 + 127.0 * strength) / 255.0, clock);
}

@fragment
fn plain_memory(in: Plain) -> Remembered {
    let strength = rim(in.reach) * lit(in.at);
    if strength <= 0.0 {
        discard;
    }
    return remember(strength, in.channel);
}

@fragment
fn shaded_memory(in: Shaded) -> Remembered {
    let strength = shade(in) * lit(in.at);
    if strength <= 0.0 {
        discard;
    }
    // The lower half of a channel holds the distance to an edge, which filters to a straight line.
    let inset = select(saturate(in.clearances), vec4f(1.0), in.widths <= vec4f());
    let whole = remember(strength, in.channel);
    return Remembered(whole.samples * min(min(inset.x, inset.y), min(inset.z, inset.w)), whole.time);
}

@fragment
fn shaded_light(in: Shaded) -> @location(0) vec4f {
    let spent = min(dot(in.reach, in.reach), 1.0);
    let falloff = (1.0 - spent) / (1.0 + 3.0 * spent);
    let strength = shade(in);
    return vec4f(in.color_depth.rgb * falloff * strength, strength);
}
