const LAST_DEPTH_STEP = 0xfffffu;

// Whole steps, so that picking can tell exactly which sprites tie. Out of range is clamped, never clipped away.
fn z_order_vertex(quad: ptr<function, Quad>) {
    let view = uniforms.view;
    let is_nan = (bitcast<u32>((*quad).z) & 0x7fffffffu) > 0x7f800000u;
    let in_range = floor(clamp(((*quad).z - view.far_z) * view.steps_per_z, 0.0, f32(LAST_DEPTH_STEP)));
    (*quad).depth = view.first_depth + select(in_range, f32(LAST_DEPTH_STEP), is_nan) * view.depth_per_step;
}
