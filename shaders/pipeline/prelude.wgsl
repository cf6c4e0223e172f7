// What every effect can use. It is added after the effect's own text, so that lines keep their
// numbers. Names that start with `fogline_` or `Fogline` are private. src/fog/effect/reads.rs lists
// the names that read the scene, the lights and memory.

struct Pixel {
    // 0 to 1 from the picture's top left.
    uv: vec2f,
    // In map units.
    world: vec2f,
    // The scene before fog, linear RGBA.
    color: vec4f,
    // 0 to 1: seen now.
    visible: f32,
    // 0 to 1: ever seen. Never below `visible`.
    explored: f32,
    // Seconds since last seen; 1e9 if never.
    unseen_for: f32,
    // The summed colour of the lights that reach the pixel.
    light: vec3f,
    // Like `world`, but in paces from the scene's own origin: for patterns that stick to the ground
    // and look the same on any map.
    ground: vec2f,
}

struct FoglineFrame {
    // In pixels.
    size: vec2f,
    // As `uv`.
    cursor: vec2f,
    // The first viewer, as `uv`.
    eye: vec2f,
    // In seconds.
    time: f32,
    // The pixels in a pace.
    pace: f32,
    // The light that is everywhere.
    ambient: vec3f,
    // 1 if an earlier effect of a stack has put the lights in the scene.
    fogline_is_lit: f32,
}

struct FoglineState {
    // Each holds the picture's top left corner, then its diagonal.
    world: vec4f,
    ground: vec4f,
    pages: vec4f,
    page_count: vec2f,
    clock: f32,
    // 1 if all counts as explored.
    reveal: f32,
    params: array<vec4f, 64>,
}

override fogline_has_light: bool;
override fogline_has_memory: bool;

@group(0) @binding(0) var<uniform> frame: FoglineFrame;
@group(0) @binding(1) var<uniform> fogline_state: FoglineState;
@group(0) @binding(2) var fogline_sampler: sampler;
@group(0) @binding(3) var fogline_scene: texture_2d<f32>;
@group(0) @binding(4) var fogline_mask: texture_2d<f32>;
@group(0) @binding(5) var fogline_light: texture_2d<f32>;
@group(0) @binding(6) var fogline_previous: texture_2d<f32>;
@group(0) @binding(7) var fogline_image: texture_2d<f32>;
@group(0) @binding(8) var fogline_pages: texture_2d<u32>;
@group(0) @binding(9) var fogline_samples: texture_2d_array<f32>;
@group(0) @binding(10) var fogline_times: texture_2d_array<u32>;

fn color_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(fogline_scene, fogline_sampler, uv, 0.0);
}

fn visible_at(uv: vec2f) -> f32 {
    let mask = textureSampleLevel(fogline_mask, fogline_sampler, uv, 0.0);
    return min(mask.r + mask.g, 1.0);
}

fn explored_at(uv: vec2f) -> f32 {
    return max(visible_at(uv), fogline_explored(fogline_spot(uv)));
}

// This effect's last output.
fn previous_at(uv: vec2f) -> vec4f {
    let pixel = min(uv * frame.size, frame.size - 0.5);
    return textureSampleLevel(fogline_previous, fogline_sampler, pixel / vec2f(textureDimensions(fogline_previous)), 0.0);
}

// The user's image, repeating; white if there is none.
fn image_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(fogline_image, fogline_sampler, fract(uv), 0.0);
}

// The scene's colour under the lights and the ambient light.
fn fx_lit(px: Pixel) -> vec3f {
    return px.color.rgb * select(frame.ambient + px.light, vec3f(1.0), frame.fogline_is_lit > 0.0);
}

// How bright a linear colour looks.
fn fx_luma(color: vec3f) -> f32 {
    return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

// A number from 0 to 1 for each unit square, the same on every GPU.
fn fx_hash(at: vec2f) -> f32 {
    let cell = bitcast<vec2u>(vec2i(floor(at)));
    return fogline_scramble(vec4u(cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u)).x;
}

// Smooth noise from 0 to 1, with features about a unit wide.
fn fx_noise(at: vec2f) -> f32 {
    let cell = bitcast<vec2u>(vec2i(floor(at)));
    let steps = vec4u(0u, 0x9e3779b1u, 0x85ebca77u, 0x24234428u);
    let corners = fogline_scramble(cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u + steps);
    let ease = smoothstep(vec2f(0.0), vec2f(1.0), fract(at));
    let rows = mix(corners.xz, corners.yw, ease.x);
    return mix(rows.x, rows.y, ease.y);
}

fn fogline_scramble(seeds: vec4u) -> vec4f {
    let once = (seeds ^ (seeds >> vec4u(15u))) * 0x2c1b3c6du;
    let twice = (once ^ (once >> vec4u(13u))) * 0x297a2d39u;
    return vec4f(vec4i(twice >> vec4u(8u))) / 16777216.0;
}

// A place in memory. The layer is -1 where nothing is kept.
struct FoglineSpot {
    texel: vec2f,
    layer: i32,
}

const fogline_tile = 512.0;

fn fogline_layer(cell: vec2f) -> i32 {
    let listed = all(cell >= vec2f()) && all(cell < fogline_state.page_count);
    return select(-1, i32(textureLoad(fogline_pages, vec2i(select(vec2f(), cell, listed)), 0).r) - 1, listed);
}

fn fogline_texel(within_tile: vec2f) -> vec2f {
    return within_tile * (fogline_tile - 2.0) + 1.0;
}

fn fogline_spot(uv: vec2f) -> FoglineSpot {
    let at = fogline_state.pages.xy + uv * fogline_state.pages.zw;
    return FoglineSpot(fogline_texel(fract(at)), fogline_layer(at));
}

fn fogline_explored(spot: FoglineSpot) -> f32 {
    if !fogline_has_memory {
        return fogline_state.reveal;
    }
    let samples = textureSampleLevel(fogline_samples, fogline_sampler, spot.texel / fogline_tile, max(spot.layer, 0), 0.0);
    let strength = saturate((dot(samples, vec4f(63.75)) - 128.0) / 127.0);
    return max(select(0.0, strength, spot.layer >= 0), fogline_state.reveal);
}

fn fogline_unseen_for(spot: FoglineSpot) -> f32 {
    if !fogline_has_memory {
        return 1e9;
    }
    // Filtered here, since the GPU cannot filter this format and "never" must not be averaged in.
    let first = vec2i(spot.texel - 0.5);
    let layer = max(spot.layer, 0);
    let times = bitcast<vec4f>(vec4u(
        textureLoad(fogline_times, first, layer, 0).r,
        textureLoad(fogline_times, first + vec2i(1, 0), layer, 0).r,
        textureLoad(fogline_times, first + vec2i(0, 1), layer, 0).r,
        textureLoad(fogline_times, first + vec2i(1, 1), layer, 0).r,
    ));
    let past = fract(spot.texel - 0.5);
    let shares = vec2f(1.0 - past.x, past.x).xyxy * vec2f(1.0 - past.y, past.y).xxyy;
    let weights = select(vec4f(), shares, times > vec4f());
    let total = dot(weights, vec4f(1.0));
    let age = dot(weights, fogline_state.clock - times) / max(total, 1e-6);
    return select(1e9, age, spot.layer >= 0 && total > 0.4);
}

fn fogline_pixel(at: vec2f, spot: FoglineSpot) -> Pixel {
    let uv = at / frame.size;
    let mask = textureLoad(fogline_mask, vec2i(at), 0);
    let visible = min(mask.r + mask.g, 1.0);
    var light = vec3f();
    if fogline_has_light {
        light = textureLoad(fogline_light, vec2i(at), 0).rgb;
    }
    return Pixel(
        uv,
        fogline_state.world.xy + uv * fogline_state.world.zw,
        textureLoad(fogline_scene, vec2i(at), 0),
        visible,
        max(visible, fogline_explored(spot)),
        select(fogline_unseen_for(spot), 0.0, visible > 0.0),
        light,
        fogline_state.ground.xy + uv * fogline_state.ground.zw,
    );
}
