// A row is the number of columns under a flag, where the two rows start in `palette_colors`, and the tolerance.
const PALETTE_GIVES_ALPHA = 1u << 31u;

fn palette_texel(at: Fragment, texel: vec4f) -> vec4f {
    let row = palette_column(effect_owner(palette_column(0u), palette_column(1u), at.slot));
    if extras[row] == 0u {
        return texel;
    }

    // A filtered colour is in no palette, so this reads the centre of the nearest full-size texel.
    let trim = at.frame.trim;
    let size = source_size(at.frame);
    let nearest = floor(min(at.frame_point - trim.xy, trim.zw - trim.xy - 0.5 / size) * size);
    var sharp = at;
    sharp.level = 0.0;
    let source = sample_frame(sharp, select(at.frame_point, trim.xy + (nearest + 0.5) / size, all(at.frame_point <= trim.zw)));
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
