// No two sprites share a depth, so the opaque and the translucent draw agree on every tie.
fn z_order_vertex(quad: ptr<function, Quad>) {
    (*quad).depth = uniforms.view.first_depth + f32((*quad).sequence) * uniforms.view.depth_per_step;
}
