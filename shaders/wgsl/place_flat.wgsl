alias Position = vec2f;

struct View {
    // Layer space to pixels: zoom and rotation, as the columns of a matrix.
    to_screen: vec4f,
    // The point of the layer that is at the viewport's top left: its whole part, and the rest.
    origin: vec2f,
    fraction: vec2f,
    viewport_origin: vec2f,
    pixel_in_clip: vec2f,
    snaps: u32,
    // For the hooks that order by depth: how z divides into steps, and the depths that this layer's steps have.
    far_z: f32,
    steps_per_z: f32,
    first_depth: f32,
    depth_per_step: f32,
}

@group(0) @binding(1) var<storage> positions: array<vec2f>;

fn load_position(slot: u32) -> Position {
    return positions[slot];
}

fn world_of(context: vec4f) -> vec3f {
    return context.xyz;
}

fn heading_seen(quad: Quad, heading: f32) -> f32 {
    return heading + atan2(uniforms.view.to_screen.y, uniforms.view.to_screen.x);
}

// Rounds a sum where it stands. DXC and Metal regroup sums, but cannot see through a maximum.
fn settled(sum: vec2f) -> vec2f {
    return max(sum, vec2f(-3e38));
}

fn place(quad: Quad, point: vec2f) -> Placed {
    let view = uniforms.view;
    let to_screen = mat2x2f(view.to_screen.xy, view.to_screen.zw);
    // The view comes off first: far from the origin, a position has no bits to spare for a corner's offset. Only
    // its whole part does, which is exact, so that two tiles agree to the bit on a corner that they share.
    let anchor = settled(quad.position - view.origin);
    let offset = quad.axes * (point - quad.pivot);
    // When it snaps, the whole quad moves as one, so that its size in pixels never wavers.
    let top_left = to_screen * (anchor - quad.axes * quad.pivot - view.fraction);
    let snap = select(vec2f(0.0), floor(top_left + 0.5) - top_left, view.snaps != 0u);
    let pixel = to_screen * (settled(anchor + offset) - view.fraction) + snap;
    let clip = vec4f((pixel + view.viewport_origin) * view.pixel_in_clip + vec2f(-1.0, 1.0), quad.depth, 1.0);
    let is_drawn = quad.visible && all_finite(quad.position.xyxy);
    return Placed(select(NOWHERE, clip, is_drawn), vec4f(quad.position + offset, 0.0, 0.0));
}
