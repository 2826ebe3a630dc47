// Glyphs that are read from their frames. Each texel is read alone, so the atlas's own filter plays no part.

// Along each side. Beyond that, texels are skipped.
const GLYPH_MOST_READS = 24.0;

// By its column and row in the untrimmed picture.
fn glyph_stored(frame: Frame, texel: vec2f) -> vec4f {
    let point = (texel + 0.5) / source_size(frame);
    let is_inside = all((point >= frame.trim.xy) & (point <= frame.trim.zw));
    let stored = select(read_level(frame, locate(frame, point), 0.0, true), vec4f(1.0), (frame.flags & SOLID) != 0u);
    return select(vec4f(0.0), stored, is_inside);
}

// The mean of the texels under the pixel. Enlarged, they are sharp squares, unless they are `smoothed`.
fn glyph_averaged(glyph: Glyph, smoothed: bool) -> vec4f {
    let texels = round(source_size(glyph.frame));
    let scale = texels / glyph.size;
    let sides = max(glyph.footprint * scale, vec2f(f32(smoothed)));
    let low = glyph.place * scale - sides / 2.0;
    let first = max(floor(low), vec2f(0.0));
    let end = min(low + sides, texels);
    let step = ceil(max(end - first, vec2f(1.0)) / GLYPH_MOST_READS);
    var sum = vec4f(0.0);
    for (var y = first.y; y < end.y; y += step.y) {
        for (var x = first.x; x < end.x; x += step.x) {
            let texel = vec2f(x, y);
            let shared_part = min(texel + step, end) - max(texel, low);
            let color = convert_texel(glyph_stored(glyph.frame, texel), LINEAR_TEXELS, PREMULTIPLIED_TEXELS, true);
            sum += color * shared_part.x * shared_part.y;
        }
    }
    return saturate(sum / vec4f(vec3f(max(sum.a, 1e-12)), sides.x * sides.y));
}

// To the nearest ink. A texel's alpha says how far into it the edge lies. Pixel art keeps its square corners.
fn glyph_picture_distance(glyph: Glyph, is_square: bool) -> f32 {
    let texels = round(source_size(glyph.frame));
    let scale = texels / glyph.size;
    let place = glyph.place * scale - 0.5;
    let first = max(ceil(place - glyph.reach * scale - 0.5), vec2f(0.0));
    let last = min(place + glyph.reach * scale + 0.5, texels - 1.0);
    let step = ceil(max(last - first, vec2f(1.0)) / GLYPH_MOST_READS);
    var nearest = GLYPH_FAR;
    for (var y = first.y; y <= last.y; y += step.y) {
        for (var x = first.x; x <= last.x; x += step.x) {
            let alpha = glyph_stored(glyph.frame, vec2f(x, y)).a;
            let offset = abs(vec2f(x, y) - place);
            let distance = select(length(offset), max(offset.x, offset.y), is_square) + 0.5 - alpha;
            nearest = min(nearest, select(GLYPH_FAR, distance, alpha > 0.02));
        }
    }
    return nearest / scale.y;
}

// As it is in the file, whatever was done to suit the target.
fn glyph_field_texel(frame: Frame, texel: vec2f) -> vec4f {
    let color = convert_alpha(glyph_stored(frame, texel), PREMULTIPLIED_TEXELS, false);
    return vec4f(select(color.rgb, round(encode_srgb(color.rgb) * 255.0) / 255.0, LINEAR_TEXELS), color.a);
}

// The median of three channels. A field of one is in all three, or in the alpha of white.
fn glyph_field_distance(glyph: Glyph) -> f32 {
    let texels = round(source_size(glyph.frame));
    let place = glyph.place * texels / glyph.size - 0.5;
    let inside = clamp(place, vec2f(0.0), texels - 1.0);
    let corner = floor(inside);
    let weight = inside - corner;
    let top = mix(glyph_field_texel(glyph.frame, corner), glyph_field_texel(glyph.frame, corner + vec2f(1.0, 0.0)), weight.x);
    let bottom = mix(glyph_field_texel(glyph.frame, corner + vec2f(0.0, 1.0)), glyph_field_texel(glyph.frame, corner + 1.0), weight.x);
    let field = mix(top, bottom, weight.y);
    let value = min(max(min(field.r, field.g), min(max(field.r, field.g), field.b)), field.a);
    let distance = (0.5 - value) * extra_f32(glyph.row + 1u) + max(length(place - inside) - 0.5, 0.0);
    // Where the field has run out it says nothing, and a small glyph would otherwise stand in a faint box.
    return select(GLYPH_FAR, distance * glyph.size.y / texels.y, value > 0.002);
}
