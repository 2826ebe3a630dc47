alias Output = vec4u;

// A fragment of the pick pass. `part` is zero, or one more than an index.
fn picked(alpha: f32, part: u32, position: vec3f) -> Output {
    if alpha < uniforms.view.scene.pick_alpha {
        discard;
    }
    return vec4u(uniforms.view.scene.pick_id, part, bitcast<u32>(-position.z), 0u);
}
