// Sizes a sprite in pixels of the screen. Other pieces supply `screen_size_rule`, `screen_size_picture` and `screen_size_anchor`.
//
// A rule is the least and the greatest length in pixels, the length in units that those measure, and an offset in pixels. A
// length of zero is the sprite's own, and one below zero is a pixel of its picture. The table `screen_sizes` is the store's
// rule, its scale, and how many units that pixel is.

// In the store's plane. It goes into the pivot, since a position may have no bits to spare for it.
var<private> screen_size_shift: vec2f;

struct ScreenSizeAnchor {
    // From the slot that has the rule to the sprite, which may be inside that.
    to_sprite: vec2f,
    // The screen's right.
    right: vec2f,
    axes: mat2x2f,
}

// A container has no picture. Its frame is the empty one, whose index is 1.
fn screen_size_of_frame(slot: u32) -> vec2f {
    let word = load_look(slot).frame_and_flags;
    return vec2f(f32((word & select(SHORT_INDEX_MASK, FRAME_INDEX_MASK, (word & LONG_INDEX) != 0u)) != 1u));
}

fn screen_size_vertex(quad: ptr<function, Quad>) {
    screen_size_shift = vec2f(0.0);
    // Of the sprite and its containers, the outermost that has a rule decides.
    var owner = 0u;
    var rule = 0u;
    var link = (*quad).slot + 1u;
    while link != 0u {
        let own = screen_size_rule(link - 1u);
        let limits = extra_vec2(own);
        let applies = own != screen_sizes_column(0u) || parent_link(link - 1u) == 0u;
        if applies && (limits.x > 0.0 || limits.y < 3e38 || any(extra_vec2(own + 3u) != vec2f(0.0))) {
            owner = link;
            rule = own;
        }
        link = parent_link(link - 1u);
    }
    if owner == 0u {
        return;
    }

    let anchor = screen_size_anchor(quad, owner - 1u);
    let settings = extra_vec2(screen_sizes_column(0u) + 5u);
    let pixel = settings.x / pixels_per_unit(*quad);
    let sides = screen_size_picture(owner - 1u) * vec2f(length(anchor.axes[0]), length(anchor.axes[1]));
    let given = extra_f32(rule + 2u);
    let units = select(select(max(sides.x, sides.y), given, given > 0.0), settings.y, given < 0.0);
    let limits = extra_vec2(rule);
    let scale = select(1.0, clamp(units / pixel, limits.x, limits.y) * pixel / units, units > 0.0);

    set_axes(quad, (*quad).axes * scale);
    let offset = extra_vec2(rule + 3u) * pixel;
    screen_size_shift = anchor.to_sprite * scale + anchor.right * offset.x + vec2f(-anchor.right.y, anchor.right.x) * offset.y;
}

fn screen_size_pose(slot: u32, pose: Pose) -> Pose {
    if !pose.has_picture || all(screen_size_shift == vec2f(0.0)) || determinant(pose.axes) == 0.0 {
        return pose;
    }
    return Pose(pose.axes, pose.pivot - effect_inverse(pose.axes) * screen_size_shift, true);
}
