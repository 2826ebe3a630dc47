// A row is the width in texels, the colour and the alpha threshold.
const OUTLINE_MOST_RINGS = 4.0;

fn outline_row(slot: u32) -> u32 {
    return outline_column(effect_owner(outline_column(0u), outline_column(1u), slot));
}

fn outline_vertex(quad: ptr<function, Quad>) {
    let width = extra_f32(outline_row((*quad).slot));
    let frame = frames[(*quad).frame];
    // A scrolled picture has no outside to reach into.
    if width > 0.0 && all(frame.trim.xy < frame.trim.zw) && all((*quad).scroll == vec4f(0.0, 0.0, 1.0, 1.0)) {
        let reach = width / source_size(frame);
        (*quad).region += vec4f(-reach, reach);
    }
}

// It works in the texture's own coordinates: a ring of taps is the same however the frame was turned.
fn outline_tap(at: Fragment, texel: vec2f) -> f32 {
    // It must see the edge that the sprite shows, which a palette swap makes hard.
    let read = select(texel, floor(texel) + 0.5, (at.notes & NOTE_UNFILTERED) != 0u);
    let is_inside = all(texel >= at.frame.rect.xy) & all(texel <= at.frame.rect.zw);
    return select(0.0, stored_texel(at, read).a, is_inside);
}

// Written out, since the bound that wgpu puts on a loop stops drivers from unrolling it.
fn outline_ring(at: Fragment, centre: vec2f, reach: f32) -> f32 {
    let low = centre - reach;
    let high = centre + reach;
    let sides = vec4f(outline_tap(at, vec2f(low.x, centre.y)), outline_tap(at, vec2f(high.x, centre.y)),
        outline_tap(at, vec2f(centre.x, low.y)), outline_tap(at, vec2f(centre.x, high.y)));
    let corners = vec4f(outline_tap(at, low), outline_tap(at, high),
        outline_tap(at, vec2f(low.x, high.y)), outline_tap(at, vec2f(high.x, low.y)));
    let most = max(sides, corners);
    return max(max(most.x, most.y), max(most.z, most.w));
}

fn outline_color(at: Fragment, color: vec4f) -> vec4f {
    let row = outline_row(at.slot);
    let width = extra_f32(row);
    let ink = effect_color(row + 1u);
    let threshold = extra_f32(row + 2u);
    if width <= 0.0 {
        return color;
    }
    let centre = locate(at.frame, at.frame_point);
    let own = outline_tap(at, centre);

    // The inner rings keep a wide outline from skipping over thin lines.
    let rings = min(ceil(width), OUTLINE_MOST_RINGS);
    var strongest = max(own, outline_ring(at, centre, width));
    for (var ring = rings - 1.0; ring > 0.0 && strongest < 1.0; ring -= 1.0) {
        strongest = max(strongest, outline_ring(at, centre, width * ring / rings));
    }
    if strongest <= max(own, threshold) {
        return color;
    }

    // It fills only the coverage that the sprite lacks, so it does not show through a translucent body.
    let added = (strongest - own) * ink.a * at.tint.a;
    let alpha = color.a + added;
    return vec4f((color.rgb * color.a + ink.rgb * added) / max(alpha, 1e-6), min(alpha, 1.0));
}
