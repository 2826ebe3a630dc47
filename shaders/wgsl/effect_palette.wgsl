// A row is the number of columns under a flag, where the two rows start in `palette_colors`, and the tolerance.
const PALETTE_GIVES_ALPHA = 1u << 31u;

fn palette_row(slot: u32) -> u32 {
    return palette_column(effect_owner(palette_column(0u), palette_column(1u), slot));
}

fn palette_vertex(quad: ptr<function, Quad>) {
    (*quad).notes |= select(0u, NOTE_UNFILTERED, extras[palette_row((*quad).slot)] != 0u);
}

fn palette_texel(at: Fragment, texel: vec4f) -> vec4f {
    let row = palette_row(at.slot);
    if extras[row] == 0u {
        return texel;
    }

    // A filtered colour is in no palette, so this reads the centre of the nearest full-size texel.
    var sharp = at;
    sharp.level = 0.0;
    let source = sample_frame(sharp, nearest_point(at.frame, at.frame_point));
    if source.a <= 0.0 {
        return source;
    }

    // A translucent texel was rounded after it was premultiplied, by up to half a step in each channel.
    var tolerance = extra_f32(row + 3u) + 0.87 / (255.0 * source.a);
    let authored = select(source.rgb, encode_srgb(source.rgb), LINEAR_TARGET);
    var found = -1;
    for (var column = i32(extras[row] & ~PALETTE_GIVES_ALPHA) - 1; column >= 0; column--) {
        let apart = distance(authored, unpack4x8unorm(extras[palette_colors_column(extras[row + 1u] + u32(column))]).rgb);
        if apart <= tolerance {
            tolerance = apart;
            found = column;
        }
    }
    if found < 0 {
        return source;
    }
    let swapped = effect_color(palette_colors_column(extras[row + 2u] + u32(found)));
    return vec4f(swapped.rgb, select(source.a, swapped.a, (extras[row] & PALETTE_GIVES_ALPHA) != 0u));
}
