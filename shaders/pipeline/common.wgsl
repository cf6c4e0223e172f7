// Shared by the sandbox's own passes.

struct View {
    // From a vertex's own coordinates to pixels.
    scale: vec2f,
    offset: vec2f,
    size: vec2f,
    pixels_per_point: f32,
}

@group(0) @binding(0) var<uniform> view: View;

fn to_clip(pixel: vec2f) -> vec4f {
    return vec4f(pixel / view.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

// sRGB with straight alpha to linear with premultiplied alpha.
fn to_linear(color: vec4f) -> vec4f {
    let curve = pow((color.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, color.rgb / 12.92, color.rgb <= vec3f(0.04045)), 1.0) * color.a;
}
