// A billboard hides another only if all of it is nearer than all of that. It is then drawn later, and passes the scene's
// depth test wherever the other would.
fn occlusion_ranks(quad: Quad, corners: mat4x4f, item: u32) -> OcclusionRanks {
    let system = uniforms.view.system;
    let anchor = anchor_of(quad);
    // What it is sorted by, wherever a hook has moved it.
    var far = anchor.z + (system.view_from_world * (load_position(quad.slot) - quad.position)).z;
    var near = far;
    for (var number = 0u; number < 4u; number++) {
        let corner = place(quad, select(quad.region.xy, quad.region.zw, corner_of(number))).context.xyz;
        far = min(far, corner.z);
        near = max(near, corner.z + select(0.0, upright_pull(anchor, corner), UPRIGHT_DEPTH));
    }
    let nudge = dot(vec2f(1.0, abs(far)), abs(uniforms.view.scene.depth_nudge));
    let margin = abs(system.depth_bias) + nudge + (length(system.eye) + length(anchor)) * 1e-5;

    let inside = min(corners[2], corners[3] - corners[2]);
    let is_whole = all(inside > corners[3] * 1e-6) && style_of(quad.slot).cutoff < 0.999;
    return OcclusionRanks(select(0u, float_key(far - margin), is_whole), float_key(near + margin));
}

fn occlusion_slack(quad: Quad) -> f32 {
    return 0.0;
}
