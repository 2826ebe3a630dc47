// A row is the width in texels, the colour and the alpha threshold. Another piece supplies `outline_reach_in_group` and
// `outline_of_neighbours`, and the hook says whether any reaches past one texel, as `OUTLINE_IS_WIDE`.

// Along each side. Only a part that is far finer than the rest of its group would need more.
const OUTLINE_MOST_STEPS = 64.0;

const NOTE_OUTLINED = 64u;

// A picture, and how far its outline reaches in fractions of it.
struct Outlined {
    at: Fragment,
    reach: vec2f,
}

// In fractions of a sprite.
fn outline_texel(frame: Frame, scroll: vec4f) -> vec2f {
    return 1.0 / (source_size(frame) * max(abs(scroll.zw), vec2f(1e-3)));
}

fn outline_reach(slot: u32, frame: Frame, scroll: vec4f) -> vec2f {
    let owner = outline_owner(slot);
    let width = extra_f32(outline_column(owner));
    let own = width * outline_texel(frame, scroll);
    return select(outline_reach_in_group(slot, own), own, owner == slot || width <= 0.0);
}

fn outline_vertex(quad: ptr<function, Quad>) {
    if extra_f32(outline_column(outline_owner((*quad).slot))) <= 0.0 {
        return;
    }
    let frame = load_frame((*quad).frame);
    if all(frame.trim.xy < frame.trim.zw) {
        let reach = outline_reach((*quad).slot, frame, (*quad).scroll);
        (*quad).notes |= NOTE_OUTLINED;
        (*quad).region += vec4f(-reach, reach);
    }
}

fn outline_locate(at: Fragment, point: vec2f) -> vec2f {
    return locate(at.frame, scrolled(point, at.scroll));
}

fn outline_tap(at: Fragment, point: vec2f) -> f32 {
    return outline_read(at, outline_locate(at, point));
}

fn outline_read(at: Fragment, texel: vec2f) -> f32 {
    // It must see the edge that the sprite shows, which a palette swap makes hard.
    let read = select(texel, floor(texel) + 0.5, (at.notes & NOTE_UNFILTERED) != 0u);
    let is_inside = all(texel >= at.frame.rect.xy) & all(texel <= at.frame.rect.zw);
    return select(0.0, stored_texel(at, read).a, is_inside);
}

// The greatest alpha within reach of a point, given the one that is there.
fn outline_strongest(shape: Outlined, point: vec2f, own: f32) -> f32 {
    // The rim is written out, since the bound that wgpu puts on a loop stops drivers from unrolling it.
    let at = shape.at;
    let low = point - shape.reach;
    let high = point + shape.reach;
    // Three points give all eight, which are the same however the frame was turned.
    let start = outline_locate(at, low);
    let centre = outline_locate(at, point);
    let end = outline_locate(at, high);
    let sides = vec4f(outline_read(at, vec2f(start.x, centre.y)), outline_read(at, vec2f(end.x, centre.y)),
        outline_read(at, vec2f(centre.x, start.y)), outline_read(at, vec2f(centre.x, end.y)));
    let corners = vec4f(outline_read(at, start), outline_read(at, end),
        outline_read(at, vec2f(start.x, end.y)), outline_read(at, vec2f(end.x, start.y)));
    let most = max(sides, corners);
    var strongest = max(max(own, max(most.x, most.y)), max(most.z, most.w));

    // Past one texel, the rim alone would miss what is thin. This reads every texel of the picture inside it.
    let step = max(outline_texel(at.frame, at.scroll) * exp2(floor(at.level)), shape.reach / OUTLINE_MOST_STEPS);
    let steps = ceil(shape.reach / step - 1e-3);
    if OUTLINE_IS_WIDE && any(steps > vec2f(1.0)) {
        let first = max(-steps, floor((min(at.frame.trim.xy, vec2f(0.0)) - point) / step));
        let last = min(steps, ceil((max(at.frame.trim.zw, vec2f(1.0)) - point) / step));
        for (var y = first.y; y <= last.y && strongest < 1.0; y += 1.0) {
            for (var x = first.x; x <= last.x; x += 1.0) {
                strongest = max(strongest, outline_tap(at, clamp(point + vec2f(x, y) * step, low, high)));
            }
        }
    }
    return strongest;
}

fn outline_color(at: Fragment, color: vec4f) -> vec4f {
    if (at.notes & NOTE_OUTLINED) == 0u {
        return color;
    }
    let owner = outline_owner(at.slot);
    let row = outline_column(owner);
    let ink = extra_color(row + 1u);
    let threshold = extra_f32(row + 2u);
    let point = at.point + at.nudge * f32((at.notes & NOTE_UNFILTERED) != 0u || owner != at.slot);
    let own = select(drawn_alpha, outline_tap(at, point), drawn_alpha < 0.0);
    if own >= 1.0 {
        return color;
    }
    let strongest = outline_strongest(Outlined(at, outline_reach(at.slot, at.frame, at.scroll)), point, own);
    if strongest <= max(own, threshold) {
        return color;
    }
    var others = 0.0;
    if owner != at.slot {
        others = outline_of_neighbours(at, point, threshold);
    }
    // It fills only the coverage that the sprite and the rest of its group lack, so it shows through no translucent body.
    let lacking = max(strongest - max(own, others), 0.0) / max(1.0 - others, 1e-6);
    let added = min(lacking, 1.0 - own) * ink.a * at.tint.a;
    let alpha = color.a + added;
    return vec4f(paint(color.rgb, ink.rgb, added / max(alpha, 1e-6)), min(alpha, 1.0));
}
