// Pieces of a picture.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Piece {
    @builtin(position) at: vec4f,
    @location(0) uv: vec2f,
    // The box that sampling stays in, so that a tile's neighbours do not bleed into it.
    @location(1) limits: vec4f,
    @location(2) tint: vec4f,
}

@vertex
fn place(
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) limits: vec4f,
    @location(3) tint: vec4f,
) -> Piece {
    return Piece(to_clip(position * view.scale + view.offset), uv, limits, to_linear(tint));
}

@fragment
fn paint(in: Piece) -> @location(0) vec4f {
    let texel = textureSample(picture, picture_sampler, clamp(in.uv, in.limits.xy, in.limits.zw));
    return vec4f(texel.rgb * texel.a, texel.a) * in.tint;
}
