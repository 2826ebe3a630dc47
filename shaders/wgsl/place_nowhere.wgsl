// Stands in for a placement while a hook is checked, so that nothing private to one is in its reach.

struct View {
    unused: vec4f,
}

fn load_position(slot: u32) -> Position {
    return Position();
}

fn world_of(context: vec4f) -> vec3f {
    return context.xyz;
}

fn pixels_per_unit(quad: Quad) -> f32 {
    return 1.0;
}

fn place(quad: Quad, point: vec2f) -> Placed {
    return Placed();
}
