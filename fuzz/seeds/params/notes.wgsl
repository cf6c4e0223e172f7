struct Params {
    drift: f32, // default=0.2 range=0..2 label="Drift speed"
    /// range = -1 ..= 9
    steps: u32,
    shift: vec2i, /* a /* b */ */ // default=vec2(1, -2)
    tint: vec4f, // default=#ff8800
    on: bool, // default=yes
} // 0.5
