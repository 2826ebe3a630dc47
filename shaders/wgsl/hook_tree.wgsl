// A link is the parent's slot plus one, under a flag that belongs to the slot itself.
const ORDERS_BY_Z = 1u << 31u;

// Containers are slots like any other, and are applied here. Moving one uploads its position and nothing else.
fn tree_vertex(quad: ptr<function, Quad>) {
    var link = extras[parent_column((*quad).slot)];
    while (link & ~ORDERS_BY_Z) != 0u {
        let container = (link & ~ORDERS_BY_Z) - 1u;
        link = extras[parent_column(container)];
        let look = looks[container];
        let origin = load_position(container);
        let axes = axes_of(look);
        (*quad).visible &= is_shown(look) && all_finite(vec4f(origin, (*quad).position));
        (*quad).position = origin + axes * (*quad).position;
        (*quad).axes = axes * (*quad).axes;
        (*quad).tint *= from_srgb(unpack4x8unorm(look.tint));
        (*quad).z = own_z(container) + select(0.0, (*quad).z, (link & ORDERS_BY_Z) != 0u);
    }
}
