// A row is the number of columns under a flag, where the two rows start in `palette_colors`, and the tolerance.
const PALETTE_GIVES_ALPHA = 1u << 31u;

fn palette_row(slot: u32) -> u32 {
    return palette_column(palette_owner(slot));
}

fn palette_vertex(quad: ptr<function, Quad>) {
    let columns = extra_u32(palette_row((*quad).slot));
    (*quad).notes |= select(0u, NOTE_UNFILTERED, columns != 0u) | select(0u, NOTE_SEE_THROUGH, columns >= PALETTE_GIVES_ALPHA);
}

fn palette_distance(authored: vec3f, index: u32) -> f32 {
    let apart = authored - unpack4x8unorm(extra_u32(palette_colors_column(index))).rgb;
    return dot(apart, apart);
}

fn palette_texel(at: Fragment, texel: vec4f) -> vec4f {
    if (at.notes & NOTE_UNFILTERED) == 0u {
        return texel;
    }
    let row = palette_row(at.slot);
    let columns = extra_u32(row);
    let first = extra_u32(row + 1u);
    let first_swapped = extra_u32(row + 2u);
    let tolerance = extra_f32(row + 3u);

    // A filtered colour is in no palette, so this reads the centre of the nearest full-size texel.
    var sharp = at;
    sharp.level = 0.0;
    let source = sample_frame(sharp, nearest_point(at.frame, at.frame_point + at.nudge * at.scroll.zw));
    let authored = select(source.rgb, encode_srgb(source.rgb), LINEAR_TARGET);

    // Four columns at a time, so that their reads overlap. Under a distance's high bits, its column breaks ties.
    // The count may be zero, since Mesa's software driver reads zeros for the fragments just outside a triangle.
    let count = columns & ~PALETTE_GIVES_ALPHA;
    var nearest = 0xffffffffu;
    for (var column = 0u; column < count; column += 4u) {
        let four = min(column + vec4u(0u, 1u, 2u, 3u), vec4u(count - 1u));
        let apart = vec4f(palette_distance(authored, first + four.x), palette_distance(authored, first + four.y),
            palette_distance(authored, first + four.z), palette_distance(authored, first + four.w));
        let ranked = (bitcast<vec4u>(apart) & vec4u(~0xffu)) | four;
        nearest = min(min(nearest, min(ranked.x, ranked.y)), min(ranked.z, ranked.w));
    }

    // A translucent texel was rounded after it was premultiplied, by up to half a step in each channel.
    let reach = tolerance + 0.87 / (255.0 * source.a);
    if source.a <= 0.0 || bitcast<f32>(nearest & ~0xffu) > reach * reach {
        return source;
    }
    let swapped = extra_color(palette_colors_column(first_swapped + (nearest & 0xffu)));
    return vec4f(swapped.rgb, select(source.a, swapped.a, (columns & PALETTE_GIVES_ALPHA) != 0u));
}
