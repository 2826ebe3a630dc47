// A link is the parent's slot plus one, under a flag that belongs to the slot itself.
const ORDERS_BY_Z = 1u << 31u;

fn parent_link(slot: u32) -> u32 {
    return extras[parent_column(slot)] & ~ORDERS_BY_Z;
}

// Containers are slots like any other, and are applied here. Moving one uploads its position and nothing else.
fn tree_vertex(quad: ptr<function, Quad>) {
    var link = extras[parent_column((*quad).slot)];
    while (link & ~ORDERS_BY_Z) != 0u {
        let container = (link & ~ORDERS_BY_Z) - 1u;
        link = extras[parent_column(container)];
        let look = looks[container];
        let origin = load_position(container);
        let pose = run_pose_hooks(container, Pose(axes_of(look), vec2f(0.0), false));
        (*quad).visible &= is_shown(look) && all_finite(vec4f(origin, (*quad).position));
        (*quad).position = origin + pose.axes * ((*quad).position - pose.pivot);
        set_axes(quad, pose.axes * (*quad).axes);
        (*quad).tint *= from_srgb(unpack4x8unorm(look.tint));
        (*quad).z = own_z(container) + select(0.0, (*quad).z, (link & ORDERS_BY_Z) != 0u);
    }
}
