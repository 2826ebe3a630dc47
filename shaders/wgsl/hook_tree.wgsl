// Containers are slots like any other, and are applied here. Moving one uploads its position and nothing else.
fn tree_vertex(quad: ptr<function, Quad>) {
    var link = extra_u32(parent_column((*quad).slot));
    while (link & ~ORDERS_BY_Z) != 0u {
        let container = (link & ~ORDERS_BY_Z) - 1u;
        link = extra_u32(parent_column(container));
        let look = load_look(container);
        let origin = load_position(container);
        let pose = run_pose_hooks(container, Pose(axes_of(look), vec2f(0.0), false));
        (*quad).visible &= is_shown(look) && all_finite(vec4f(origin, (*quad).position));
        (*quad).position = origin + pose.axes * ((*quad).position - pose.pivot);
        set_axes(quad, pose.axes * (*quad).axes);
        (*quad).tint *= from_srgb(unpack4x8unorm(look.tint));
        (*quad).z = own_z(container) + select(0.0, (*quad).z, (link & ORDERS_BY_Z) != 0u);
    }
}
