const SNAPS_TO_PIXELS = (OPTIONS & 1u) != 0u;
const SNAPS_TO_UNITS = (OPTIONS & 2u) != 0u;

alias Position = vec2f;

struct View {
    // Layer space to pixels: zoom and rotation, as the columns of a matrix.
    to_screen: vec4f,
    // The point of the layer that is at `viewport_origin`: a round number, and the rest.
    origin: vec2f,
    fraction: vec2f,
    viewport_origin: vec2f,
    pixel_in_clip: vec2f,
    // For the hooks that order by depth: how z divides into steps, and the depths that this layer's steps have.
    far_z: f32,
    steps_per_z: f32,
    first_depth: f32,
    depth_per_step: f32,
    // For the pick pass of a scene.
    pick_id: u32,
    pick_alpha: f32,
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

// A little over a half, so that no round number lies where the least error would tip it.
fn nearest_line(point: vec2f) -> vec2f {
    return floor(point + 0.50293);
}

// The columns of `corners` are a point of a picture, and that picture's first and last corners. If it is upright, this
// rounds each of its edges, so that an edge which two share stays shared.
fn snapped(corners: mat3x2f, axes: mat2x2f, point: vec2f) -> mat3x2f {
    let sides = abs(vec4f(axes[0], axes[1]));
    if any(min(sides.xz, sides.yw) > max(sides.xz, sides.yw) * 1e-3) {
        return corners;
    }
    let start = nearest_line(corners[1]);
    let rounded = nearest_line(corners[2]) - start;
    // A line that is over half a step wide never vanishes.
    let span = select(rounded, round(corners[2] - corners[1]), rounded == vec2f(0.0));
    return mat3x2f(start + span * select(point, point.yx, sides.x < sides.y), start, start + span);
}

fn place(quad: Quad, point: vec2f) -> Placed {
    let view = uniforms.view;
    let to_screen = mat2x2f(view.to_screen.xy, view.to_screen.zw);
    // The view comes off first: far from the origin, a position has no bits to spare for a corner's offset. Only
    // a round number does, which is exact, so that two tiles agree to the bit on a corner that they share.
    let anchor = settled(quad.position - view.origin);
    let offset = quad.axes * (point - quad.pivot);
    var corners = mat3x2f(
        settled(anchor + offset),
        settled(anchor - quad.axes * quad.pivot),
        settled(anchor + quad.axes * (1.0 - quad.pivot)));
    if SNAPS_TO_UNITS {
        corners = snapped(corners, quad.axes, point);
    }
    corners = to_screen * (corners - mat3x2f(view.fraction, view.fraction, view.fraction));
    if SNAPS_TO_PIXELS {
        corners = snapped(corners, to_screen * quad.axes, point);
    }
    // On the rasteriser's own grid, so that a driver covers pixels and chooses texels from the same corners.
    let pixel = select(corners[0], floor(corners[0] * 256.0 + 0.5) / 256.0, NEAREST_FILTER);
    let clip = vec4f((pixel + view.viewport_origin) * view.pixel_in_clip + vec2f(-1.0, 1.0), quad.depth, 1.0);
    let is_drawn = quad.visible && all_finite(quad.position.xyxy);
    return Placed(select(NOWHERE, clip, is_drawn), vec4f(quad.position + offset, 0.0, 0.0));
}

fn pixels_per_unit(quad: Quad) -> f32 {
    return length(uniforms.view.to_screen.xy);
}
