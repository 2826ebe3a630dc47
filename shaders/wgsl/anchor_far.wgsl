// The twin of `Remainder::of`. The large parts cancel exactly, and only then are the small ones added. The maximum keeps
// DXC and Metal from regrouping that.
fn from_eye(quad: Quad) -> vec3f {
    let word = remainder_column(quad.slot);
    let most = abs(quad.position) / 16777216.0;
    let remainder = clamp(vec3f(extra_vec2(word), extra_f32(word + 2u)), -most, most);
    return max(quad.position - uniforms.view.system.eye, vec3f(-3e38)) + (remainder - uniforms.view.system.eye_remainder);
}
