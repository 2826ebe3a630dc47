// A container that is a group fades as one, so its sprites give back the opacity that they took from it and from those around it.
fn grouped_vertex(quad: ptr<function, Quad>) {
    var is_outside = false;
    var link = parent_link((*quad).slot);
    while link != 0u {
        is_outside |= extra_u32(group_number_column(link - 1u)) != 0u;
        let alpha = unpack4x8unorm(load_look(link - 1u).tint).a;
        (*quad).tint.a /= select(1.0, alpha, is_outside && alpha > 0.0);
        link = parent_link(link - 1u);
    }
}
