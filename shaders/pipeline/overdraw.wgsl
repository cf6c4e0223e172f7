// Each triangle of the mask adds a little heat: dark red for one, yellow for about 20, white for 100.

@vertex
fn place(@location(0) pixel: vec2f) -> @builtin(position) vec4f {
    return to_clip(pixel);
}

@fragment
fn heat() -> @location(0) vec4f {
    return vec4f(0.12, 0.035, 0.012, 0.0);
}
