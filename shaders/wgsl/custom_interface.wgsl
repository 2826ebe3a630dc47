// What a custom shader is told. This and the functions in `custom_check.wgsl` are all that it can see of Spriggan.
struct SpriteFragment {
    uv: vec2f,
    atlas_uv: vec2f,
    frame_size: vec2f,
    pixel: vec2f,
    position: vec2f,
    world_position: vec3f,
    view_distance: f32,
    texel: vec4f,
    tint: vec4f,
    color: vec4f,
    params: vec4f,
    value: vec4f,
    time: f32,
    opacity: f32,
}
