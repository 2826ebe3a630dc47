fn hosted_vertex(quad: ptr<function, Quad>) {
    (*quad).depth = uniforms.view.first_depth + extra_f32(nearness_column((*quad).slot)) * uniforms.view.depth_per_step;
}
