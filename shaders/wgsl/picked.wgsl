// A fragment of the pick pass. `part` is zero, or one more than an index.
fn picked(alpha: f32, part: u32, position: vec3f) -> vec4f {
    if alpha < uniforms.view.scene.pick_alpha {
        discard;
    }
    return vec4f(uniforms.view.scene.pick_id, f32(part >> 16u), f32(part & 0xffffu), -position.z);
}
