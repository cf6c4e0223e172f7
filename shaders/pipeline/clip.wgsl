// Lays a picture of entities over the scene, only where they are seen.

@group(0) @binding(0) var entities: texture_2d<f32>;
@group(0) @binding(1) var mask: texture_2d<f32>;

@fragment
fn clip(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureLoad(entities, vec2i(at.xy), 0) * textureLoad(mask, vec2i(at.xy), 0).r;
}
