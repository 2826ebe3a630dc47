// What a custom filter is told. This and the functions in `filter_check.wgsl` are all that it can see of Spriggan.
struct FilterFragment {
    color: vec4f,
    uv: vec2f,
    pixel: vec2f,
    size: vec2f,
    position: vec2f,
    scale: f32,
    time: f32,
}
