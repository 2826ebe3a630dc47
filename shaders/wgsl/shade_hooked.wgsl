// The path for quads that read their frame freely. Fragments work in the picture's own coordinates, fractions of the
// untrimmed and upright frame, so nothing here or in a hook depends on how the frame was packed.

// What texel and colour hooks are told. Their colours have straight alpha, and are in the target's space.
struct Fragment {
    slot: u32,
    frame: Frame,
    // The place on the sprite, and the place in the frame that is shown there. They differ only by scrolling.
    point: vec2f,
    frame_point: vec2f,
    scroll: vec4f,
    // What to add to `point` before choosing a texel by it, unless the filter is nearest and it has been added.
    nudge: vec2f,
    pixel: vec2f,
    depth: f32,
    context: vec4f,
    tint: vec4f,
    level: f32,
    notes: u32,
}

// The alpha that a hook has drawn in place of the frame's, as for a glyph. Otherwise it is negative.
var<private> drawn_alpha = -1.0;

// The centre of the texel that a point is in, where a linear filter reads that texel alone.
fn nearest_point(frame: Frame, point: vec2f) -> vec2f {
    let size = source_size(frame);
    let inward = select(point, min(point, frame.trim.zw - 0.5 / size), point <= frame.trim.zw);
    return frame.trim.xy + (floor((inward - frame.trim.xy) * size) + 0.5) / size;
}

// `texel` is a place at full size. Each frame has mip levels of its own, which start at the first whole texel inside it.
fn read_level(frame: Frame, texel: vec2f, level: f32, nearest: bool) -> vec4f {
    var rect = frame.rect;
    var at = texel;
    let side = f32(1u << u32(level));
    if MIPMAPS {
        let size = max(frame.rect.zw - frame.rect.xy, vec2f(1.0));
        let start = ceil(frame.rect.xy / side);
        rect = vec4f(start, start + floor(size / side));
        at = start + (texel - frame.rect.xy) * (rect.zw - start) / size;
    }
    at = select(at, floor(at) + 0.5, nearest);
    if CLAMP_TO_FRAME {
        at = min(max(at, rect.xy + 0.5), rect.zw - 0.5);
    }
    return read_page(at * side * uniforms.batch.texel_size, frame.layer, level);
}

// `texel` is a place in the texture. Nothing branches around a read, so that a hook's many reads can overlap.
fn stored_texel(at: Fragment, texel: vec2f) -> vec4f {
    var color = read_level(at.frame, texel, floor(at.level), NEAREST_FILTER);
    if MIPMAPS && fract(at.level) > 0.0 {
        // Each level has bounds of its own, so the sampler cannot be left to mix them.
        color = mix(color, read_level(at.frame, texel, ceil(at.level), NEAREST_FILTER), fract(at.level));
    }
    if KEEPS_COVERAGE && at.level > 0.5 {
        // These levels have each alpha as often as the picture does, and filtering would blur that away.
        let alpha = read_level(at.frame, texel, round(at.level), true).a;
        color = vec4f(color.rgb * select(1.0, alpha / max(color.a, 1e-6), PREMULTIPLIED_TEXELS), alpha);
    }
    return select(color, vec4f(1.0), (at.frame.flags & SOLID) != 0u);
}

fn filtered_texel(at: Fragment, point: vec2f) -> vec4f {
    let trim = at.frame.trim;
    return select(vec4f(), stored_texel(at, locate(at.frame, point)), all((point >= trim.xy) & (point <= trim.zw) & (trim.xy < trim.zw)));
}

// A sampler can only wrap a whole texture, so the filter's reach across the frame's edge is mixed in by hand.
fn repeated_texel(at: Fragment, point: vec2f, wraps: vec2<bool>) -> vec4f {
    let half = min(0.5 * exp2(at.level) / source_size(at.frame), vec2f(0.5));
    let near = select(point, clamp(point, half, 1.0 - half), wraps);
    let across = abs(point - near) / (2.0 * half);
    if all(across == vec2f()) {
        return filtered_texel(at, point);
    }
    let far = 1.0 - near;
    return mix(
        mix(filtered_texel(at, near), filtered_texel(at, vec2f(far.x, near.y)), across.x),
        mix(filtered_texel(at, vec2f(near.x, far.y)), filtered_texel(at, far), across.x),
        across.y);
}

// How hooks read the atlas. It is transparent outside the picture, and never sees a neighbouring frame.
fn sample_frame(at: Fragment, point: vec2f) -> vec4f {
    return straight_texel(filtered_texel(at, point), LINEAR_TEXELS, PREMULTIPLIED_TEXELS);
}

fn varyings_of(quad: Quad, point: vec2f) -> Varyings {
    let placed = place(quad, point);
    var out: Varyings;
    out.clip = placed.clip;
    out.point = point;
    out.context = placed.context;
    out.region = quad.region;
    out.scroll = quad.scroll;
    out.words = vec4u(quad.slot, quad.frame | (quad.notes << 24u), pack2x16unorm(quad.tint.rg), pack2x16unorm(quad.tint.ba));
    run_corner_hooks(quad, &out);
    return out;
}

// With a `cover` of zero it adds its light, in a draw that blends.
fn output_of(in: Varyings, cover: f32) -> Output {
    start_fragment_hooks(in);
    var at: Fragment;
    at.slot = in.words.x;
    at.frame = load_frame(in.words.y & FRAME_INDEX_MASK);
    at.notes = in.words.y >> 24u;
    at.pixel = in.clip.xy + uniforms.batch.first_pixel;
    at.depth = in.clip.z;
    at.context = in.context;
    at.tint = vec4f(unpack2x16unorm(in.words.z), unpack2x16unorm(in.words.w));
    at.scroll = select(vec4f(0.0, 0.0, 1.0, 1.0), in.scroll, HAS_scroll);
    let nudge = (dpdx(in.point) + dpdy(in.point)) * NUDGE;
    at.nudge = select(nudge, vec2f(), NEAREST_FILTER);
    // With multisampling, the centre of an edge pixel can lie outside the quad.
    at.point = clamp(in.point + (nudge - at.nudge), in.region.xy, in.region.zw);
    if MIPMAPS {
        // Only the varying is differentiated: on some drivers, the helper pixels along an edge read no storage.
        let texels = at.scroll.zw * source_size(at.frame);
        let ratio = max(length(dpdx(in.point) * texels), length(dpdy(in.point) * texels));
        at.level = min(log2(max(ratio, 1.0)), f32(at.frame.flags >> TOP_LEVEL_SHIFT));
    }

    at.frame_point = scrolled(at.point, at.scroll);
    first_stage(&at);
    var sampled: vec4f;
    if HAS_scroll && !NEAREST_FILTER {
        sampled = repeated_texel(at, at.frame_point, is_scrolled(at.point, at.scroll) & repeats(at.scroll.zw));
    } else if !HAS_record || (in.words.y & FRAME_INDEX_MASK) != 1u {
        // Reading the empty frame, whose index is one, would be half of the cost of a shape.
        sampled = filtered_texel(at, at.frame_point);
    }

    var color = lit(at, shade(at, sampled));
    if WASHED {
        let wash = run_wash_hooks(at.slot);
        color = vec4f(color.rgb * wash[0] + wash[1] * select(1.0, color.a, PREMULTIPLIED_OUTPUT), color.a);
    }
    color *= select(uniforms.batch.fade, vec4f(1.0), HOOK_FADES);
    color.a *= cover;
    return last_stage(at, keep(color, at.tint.a * uniforms.batch.fade.a, at.slot));
}

// Without fragment hooks there is no detour through straight alpha.
fn shade(at: Fragment, sampled: vec4f) -> vec4f {
    if !FRAGMENT_HOOKS {
        return convert_texel(sampled, LINEAR_TEXELS, PREMULTIPLIED_TEXELS, PREMULTIPLIED_OUTPUT) * convert_alpha(at.tint, false, PREMULTIPLIED_OUTPUT);
    }
    let texel = straight_texel(sampled, LINEAR_TEXELS, PREMULTIPLIED_TEXELS);
    let color = convert_alpha(run_pixel_hooks(at, texel), false, PREMULTIPLIED_OUTPUT);
    // Light that covered nothing before the hooks covers nothing after them. An eighth bit's excess is only rounding.
    let is_light = PREMULTIPLIED_OUTPUT && texel.a > sampled.a + 0.002 && drawn_alpha < 0.0;
    return vec4f(color.rgb, color.a * select(1.0, sampled.a / max(texel.a, 1e-6), is_light));
}
