// A sprite has the depth of its outermost container. A value that has its sign set is a depth and not a nearness.
fn hosted_vertex(quad: ptr<function, Quad>) {
    var root = (*quad).slot;
    while parent_link(root) != 0u {
        root = parent_link(root) - 1u;
    }
    let nearness = extra_f32(nearness_column(root)) + f32(extra_u32(nearness_column(root)) >> 31u);
    (*quad).depth = uniforms.view.first_depth + nearness * uniforms.view.depth_per_step;
}
