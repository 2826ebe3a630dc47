// The tint has no room above 1, so this goes to the fragments by itself. Like the tint, it passes down from containers.
fn brightness_corner(quad: Quad, point: vec2f) -> vec4f {
    var brightness = extra_f32(brightness_column(quad.slot));
    for (var link = parent_link(quad.slot); link != 0u; link = parent_link(link - 1u)) {
        brightness *= extra_f32(brightness_column(link - 1u));
    }
    return vec4f(min(brightness, 1024.0));
}

fn brightness_color(at: Fragment, color: vec4f) -> vec4f {
    painted *= brightness_varying.x;
    return vec4f(color.rgb * brightness_varying.x, color.a);
}
