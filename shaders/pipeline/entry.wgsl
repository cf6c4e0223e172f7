// Calls an effect. `fogline_set_params` is written for each effect from its `struct Params`.

struct FoglinePatch {
    @builtin(position) at: vec4f,
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) layer: i32,
}

// The picture is drawn as one quad for each cell of the page table, so that no pixel has to look its
// tile up. A ring of cells round the table takes whatever lies outside it.
@vertex
fn fogline_patch(@builtin(vertex_index) number: u32, @builtin(instance_index) instance: u32) -> FoglinePatch {
    let count = fogline_state.page_count;
    let columns = u32(count.x) + 2u;
    let cell = vec2f(vec2u(instance % columns, instance / columns)) - 1.0;
    let line = cell + vec2f(vec2u(0x16u >> number, 0x34u >> number) & vec2u(1u));
    let reach = select(select(line, vec2f(-1e18), line < vec2f()), vec2f(1e18), line > count);
    let uv = saturate((reach - fogline_state.pages.xy) / fogline_state.pages.zw);
    let within = fogline_state.pages.xy + uv * fogline_state.pages.zw - cell;
    let position = vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
    return FoglinePatch(position, fogline_texel(saturate(within)), fogline_layer(cell));
}

fn fogline_effect(in: FoglinePatch) -> vec4f {
    fogline_set_params();
    return effect(fogline_pixel(in.at.xy, FoglineSpot(in.texel, in.layer)));
}

@fragment
fn fogline_once(in: FoglinePatch) -> @location(0) vec4f {
    return fogline_effect(in);
}

struct FoglineTwice {
    @location(0) shown: vec4f,
    @location(1) kept: vec4f,
}

// For an effect that reads its last output.
@fragment
fn fogline_twice(in: FoglinePatch) -> FoglineTwice {
    let color = fogline_effect(in);
    return FoglineTwice(color, color);
}
