fn keep(color: vec4f, fade: f32, slot: u32) -> vec4f {
    if color.a < uniforms.batch.kept_alpha.x || color.a >= uniforms.batch.kept_alpha.y {
        discard;
    }
    return color;
}
