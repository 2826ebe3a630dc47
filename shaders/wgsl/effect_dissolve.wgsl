// The `dissolve` column is the eased progress, which is all that a frame uploads. A row of `dissolve_style` is the
// pattern, the edge's width and colour, the grains across and down, and the seed or the mask's frame. Another piece
// supplies `DISSOLVES_GROUPS` and `dissolve_point_in_group`.
const DISSOLVE_REVEALS = 1u << 8u;

// Notes how the picture, or the group that dissolves, is mirrored, so that a pattern keeps its direction.
fn dissolve_vertex(quad: ptr<function, Quad>) {
    let owner = dissolve_owner((*quad).slot);
    if extra_u32(dissolve_column(owner)) == 0u {
        return;
    }
    let whole = select((*quad).slot, owner, DISSOLVES_GROUPS);
    var upside_down = false;
    var handedness = 1.0;
    for (var link = whole + 1u; link != 0u; link = parent_link(link - 1u)) {
        let look = load_look(link - 1u);
        let down = select(look.height, look.width, (look.frame_and_flags & FLIP_DIAGONAL) != 0u);
        upside_down = upside_down != (((look.frame_and_flags & FLIP_Y) != 0u) != (down < 0.0));
        handedness *= sign(determinant(axes_of(look)));
    }
    let transposed = (load_look(whole).frame_and_flags & FLIP_DIAGONAL) != 0u;
    // Whatever else has changed its handedness, such as a mirrored view, was sideways.
    handedness = select(handedness, determinant((*quad).axes), whole == (*quad).slot);
    let mirrored = (handedness < 0.0) != (upside_down != transposed);
    (*quad).notes |= select(0u, NOTE_MIRRORED_X, mirrored) | select(0u, NOTE_MIRRORED_Y, upside_down)
        | select(0u, NOTE_TRANSPOSED, transposed) | NOTE_SEE_THROUGH;
}

// Integers give the same grains on every GPU.
fn dissolve_noise(grain: vec2u, seed: u32) -> f32 {
    var bits = grain.x * 0x9e3779b1u + grain.y * 0x85ebca77u + seed * 0xc2b2ae3du + 0x27d4eb2fu;
    bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return f32((bits ^ (bits >> 16u)) >> 8u) / 16777216.0;
}

fn dissolve_field(at: Fragment, owner: u32, style: u32) -> f32 {
    let in_whole = select(dissolve_point_in_group(at), at.point, owner == at.slot);
    let upright = select(in_whole, in_whole.yx, (at.notes & NOTE_TRANSPOSED) != 0u);
    let mirrored = (vec2u(at.notes) & vec2u(NOTE_MIRRORED_X, NOTE_MIRRORED_Y)) != vec2u(0u);
    let point = select(upright, 1.0 - upright, mirrored);
    switch extra_u32(style) & 0xffu {
        case 0u: { return dissolve_noise(bitcast<vec2u>(vec2i(floor(point * extra_vec2(style + 3u)))), extra_u32(style + 5u)); }
        case 1u: { return point.x; }
        case 2u: { return 1.0 - point.x; }
        case 3u: { return point.y; }
        case 4u: { return 1.0 - point.y; }
        case 5u: { return length(2.0 * point - 1.0); }
        case 6u: { return 1.0 - length(2.0 * point - 1.0); }
        default: {
            var mask = at;
            mask.frame = load_frame(extra_u32(style + 5u));
            mask.level = 0.0;
            let shade = sample_frame(mask, saturate(point)).rgb;
            return dot(select(decode_srgb(shade), shade, LINEAR_TARGET), vec3f(0.2126, 0.7152, 0.0722));
        }
    }
}

fn dissolve_color(at: Fragment, color: vec4f) -> vec4f {
    if (at.notes & NOTE_SEE_THROUGH) == 0u {
        return color;
    }
    let owner = dissolve_owner(at.slot);
    if extra_u32(dissolve_column(owner)) == 0u {
        return color;
    }
    let style = dissolve_style_column(owner);
    let progress = effect_fraction(dissolve_column(owner));
    let threshold = select(progress, 1.0 - progress, (extra_u32(style) & DISSOLVE_REVEALS) != 0u);
    if threshold <= 0.0 {
        return color;
    }
    let ahead = saturate(dissolve_field(at, owner, style)) - threshold;
    if ahead < 0.0 || threshold >= 1.0 {
        discard;
    }
    let width = extra_f32(style + 1u);
    if ahead >= width {
        return color;
    }
    let edge = extra_color(style + 2u);
    return vec4f(paint(color.rgb, edge.rgb, edge.a * (1.0 - ahead / width)), color.a);
}
