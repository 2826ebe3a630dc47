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

// It must see the edge that the sprite shows, which a palette swap makes hard.
fn outline_tap(at: Fragment, point: vec2f) -> f32 {
    return sample_frame(at, select(point, nearest_point(at.frame, point), (at.notes & NOTE_UNFILTERED) != 0u)).a;
}

fn outline_color(at: Fragment, color: vec4f) -> vec4f {
    let row = outline_row(at.slot);
    let width = extra_f32(row);
    if width <= 0.0 {
        return color;
    }
    let own = outline_tap(at, at.frame_point);

    // Eight taps a ring. The inner rings keep a wide outline from skipping over thin lines.
    let rings = min(ceil(width), OUTLINE_MOST_RINGS);
    var strongest = own;
    for (var ring = rings; ring > 0.0 && strongest < 1.0; ring -= 1.0) {
        let reach = width * ring / rings / source_size(at.frame);
        for (var tap = 0; tap < 8; tap++) {
            let cell = tap + tap / 4;
            let way = vec2f(f32(cell % 3 - 1), f32(cell / 3 - 1));
            strongest = max(strongest, outline_tap(at, at.frame_point + way * reach));
        }
    }
    if strongest <= max(own, extra_f32(row + 2u)) {
        return color;
    }

    // It fills only the coverage that the sprite lacks, so it does not show through a translucent body.
    let ink = effect_color(row + 1u);
    let added = (strongest - own) * ink.a * at.tint.a;
    let alpha = color.a + added;
    return vec4f((color.rgb * color.a + ink.rgb * added) / max(alpha, 1e-6), min(alpha, 1.0));
}
