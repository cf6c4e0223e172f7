// Calls an effect. `fogline_set_params` is written for each effect from its `struct Params`.

@fragment
fn fogline_once(@builtin(position) at: vec4f) -> @location(0) vec4f {
    fogline_set_params();
    return effect(fogline_pixel(at.xy));
}

struct FoglineTwice {
    @location(0) shown: vec4f,
    @location(1) kept: vec4f,
}

// For an effect that reads its last output.
@fragment
fn fogline_twice(@builtin(position) at: vec4f) -> FoglineTwice {
    fogline_set_params();
    let color = effect(fogline_pixel(at.xy));
    return FoglineTwice(color, color);
}
