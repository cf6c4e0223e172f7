// The visibility polygons alone, white on black.

fn effect(px: Pixel) -> vec4f {
    return vec4f(vec3f(px.visible), 1.0);
}
