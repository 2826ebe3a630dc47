// A row of `clip_frames` maps the layer onto one clip rectangle, which is then from 0 to 1: two columns, and its corner.

// Where the corner lands, snapped as it is drawn, in the layer's units from the view's origin.
fn clip_corner(quad: Quad, point: vec2f) -> vec4f {
    let view = uniforms.view;
    // An edge through the middle of a pixel goes the way that a sprite's would.
    let nudge = select(NUDGE, -NUDGE, SNAPS_TO_PIXELS);
    let pixel = (place(quad, point).clip.xy - vec2f(-1.0, 1.0)) / view.pixel_in_clip - view.viewport_origin + nudge;
    return vec4f(effect_inverse(mat2x2f(view.to_screen.xy, view.to_screen.zw)) * pixel + view.fraction, 0.0, 0.0);
}

fn clip_color(at: Fragment, color: vec4f) -> vec4f {
    var is_inside = true;
    var link = parent_link(at.slot);
    while link != 0u {
        let number = extra_u32(clip_number_column(link - 1u));
        if number != 0u {
            let row = clip_frames_column(number - 1u);
            let offset = clip_varying.xy + settled(uniforms.view.origin - extra_vec2(row + 4u));
            let inside = extra_vec2(row) * offset.x + extra_vec2(row + 2u) * offset.y;
            is_inside &= all((inside > vec2f(0.0)) & (inside <= vec2f(1.0)));
        }
        link = parent_link(link - 1u);
    }
    // Some blend modes draw whatever the alpha.
    if !is_inside {
        discard;
    }
    return color;
}
