// A fogline effect. Run `fogline --effect THIS_FILE`, edit it, save, and watch the window.

// Each field becomes a control in the panel, and a name for `--set`.
struct Params {
    tint: vec3f,  // default=#3d5a99 label="Remembered ground"
    fade: f32,    // default=8 range=0.5..30 label="Seconds to fade"
    mist: bool,   // default=true label="Drifting mist"
}

// Called for every pixel. It returns linear RGBA.
//
//   px.color       the scene before fog; entities out of sight are already gone from it
//   px.visible     0 to 1: seen now
//   px.explored    0 to 1: ever seen
//   px.unseen_for  seconds since last seen; 1e9 if never
//   px.light       the lights that reach here; fx_lit(px) is the scene under them
//   px.uv          0 to 1 from the top left
//   px.world       map units; px.ground is the same in paces, for patterns that suit any map
//
// Also: frame.time, frame.size, frame.cursor, frame.eye, color_at(uv), visible_at(uv),
// explored_at(uv), previous_at(uv), image_at(uv), fx_noise(p), fx_hash(p) and fx_luma(rgb).
fn effect(px: Pixel) -> vec4f {
    // Unexplored ground must not depend on px.color, or it would give the map away.
    var unknown = vec3f(0.002, 0.003, 0.006);
    if params.mist {
        unknown += params.tint * 0.06 * fx_noise(px.ground * 0.3 + frame.time * 0.2);
    }

    // Remembered ground is grey, and dims the longer it goes unseen.
    let freshness = exp(-px.unseen_for / params.fade);
    let remembered = unknown + fx_luma(px.color.rgb) * params.tint * mix(0.6, 1.5, freshness);

    let known = mix(unknown, remembered, px.explored);
    return vec4f(mix(known, fx_lit(px), px.visible), 1.0);
}
