// The cutoff applies to the picture's own alpha, so a sprite that fades keeps its shape. What is clear never hides.
fn keep(color: vec4f, fade: f32, slot: u32) -> vec4f {
    if color.a < uniforms.batch.kept_alpha.x * fade || color.a <= 0.0 {
        discard;
    }
    return color;
}
