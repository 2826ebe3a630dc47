// Works out how much of each pixel a glyph covers. Lengths are in its label's pixels, from its quad's top left.
//
// A row of `glyph` is its flags, a word that depends on its shape, how far it is spread and blurred, the corner and size
// of its curves, and the x that it is shown from and to. A sprite that is only a picture has zeros. The hook says whether
// the blend ignores alpha, as `GLYPH_WEIGHS_COLOR`.

const GLYPH_PICTURE = 1u;
const GLYPH_PIXELS = 2u;
const GLYPH_REDUCED = 3u;
const GLYPH_FIELD = 4u;
const GLYPH_RECTANGLE = 5u;
const GLYPH_CURVES = 6u;
const GLYPH_SHAPE = 7u;
// It was fitted to whole pixels, and is shown so wherever those are the screen's.
const GLYPH_HINTED = 8u;
// It has only its tint's colour.
const GLYPH_FLAT = 16u;
// It is an outline or a glow. The upper half of its flags is the alpha of the letter over it, as a multiple of its own.
const GLYPH_HOLLOW = 32u;

const GLYPH_FAR = 1e9;
// Past this, an outline follows the curves and not the hinted picture, which takes more reads and no longer shows.
const GLYPH_HINTED_REACH = 3.0;

struct Glyph {
    frame: Frame,
    row: u32,
    size: vec2f,
    // The centre of the pixel, and the sides of a box as large as that is.
    place: vec2f,
    footprint: vec2f,
    // How far off an edge can be and still count.
    reach: f32,
}

// Whether a hinted glyph is at its own scale. Its corners say so by the sign of their last value.
var<private> glyph_is_unscaled: bool;

fn glyph_vertex(quad: ptr<function, Quad>) {
    let row = glyph_column((*quad).slot);
    let flags = extra_u32(row);
    if flags == 0u {
        return;
    }
    let look = load_look((*quad).slot);
    let size = vec2f(look.width, look.height);
    let scale = vec2f(length((*quad).axes[0]), length((*quad).axes[1])) * pixels_per_unit(*quad) / size;
    glyph_is_unscaled = (flags & GLYPH_HINTED) != 0u && all(abs(scale - 1.0) < vec2f(0.005));
    var region = (*quad).region * size.xyxy;
    if (flags & GLYPH_SHAPE) == GLYPH_CURVES && !glyph_is_unscaled {
        // The picture's border can be half of a small glyph's pixels.
        let bounds = extra_vec4(row + 4u);
        region = vec4f(bounds.xy, bounds.xy + bounds.zw);
    }
    // A pixel whose centre is outside the glyph may still be partly covered. A hinted picture has that border already.
    let has_border = glyph_is_unscaled && (flags & GLYPH_SHAPE) == GLYPH_CURVES;
    let margin = extra_f32(row + 2u) + extra_f32(row + 3u) + select(0.75, 0.0, has_border) / max(scale, vec2f(1e-3));
    region += vec4f(-margin, margin);
    let shown = extra_vec2(row + 8u);
    let sides = clamp(region.xz, shown.xx, shown.yy);
    (*quad).region = vec4f(sides.x, region.y, sides.y, region.w) / size.xyxy;
    (*quad).notes |= NOTE_SEE_THROUGH;
}

fn glyph_corner(quad: Quad, point: vec2f) -> vec4f {
    let look = load_look(quad.slot);
    return vec4f(point, 1.0, select(1.0, -1.0, glyph_is_unscaled)) * vec2f(look.width, look.height).xyxy;
}

fn glyph_texel(at: Fragment, texel: vec4f) -> vec4f {
    let across = dpdx(glyph_varying.xy);
    let down = dpdy(glyph_varying.xy);
    let row = glyph_column(at.slot);
    let flags = extra_u32(row);
    if flags == 0u {
        return texel;
    }
    let spread = extra_f32(row + 2u);
    let blur = extra_f32(row + 3u);
    let footprint = max(sqrt(across * across + down * down), vec2f(1e-6));
    let pixel = (footprint.x + footprint.y) / 2.0;
    var glyph = Glyph(at.frame, row, abs(glyph_varying.zw), glyph_varying.xy, footprint, spread + blur + pixel / 2.0);

    let is_one_to_one = all(abs(vec4f(footprint, abs(across) + abs(down)) - 1.0) < vec4f(0.01));
    let is_fitted = is_one_to_one && glyph_varying.w < 0.0;
    if is_fitted {
        glyph.place = floor(glyph.place + (across + down) * NUDGE) + 0.5;
        glyph.footprint = vec2f(1.0);
    }

    let shape = flags & GLYPH_SHAPE;
    var color = vec4f(1.0);
    var distance = GLYPH_FAR;
    if shape == GLYPH_PICTURE {
        color = vec4f(texel.rgb, filtered_texel(at, at.frame_point).a);
    } else if shape == GLYPH_FIELD {
        distance = glyph_field_distance(glyph);
        color.a = saturate(0.5 - distance / pixel);
    } else if shape == GLYPH_RECTANGLE {
        let half = glyph.footprint / 2.0;
        let covered = saturate((min(glyph.place + half, glyph.size) - max(glyph.place - half, vec2f(0.0))) / glyph.footprint);
        color.a = covered.x * covered.y;
        distance = length(glyph.place - clamp(glyph.place, vec2f(0.0), glyph.size));
    } else if shape != GLYPH_CURVES {
        color = glyph_averaged(glyph, shape == GLYPH_REDUCED);
    } else if is_fitted {
        color.a = glyph_stored(glyph.frame, floor(glyph.place)).a;
    } else {
        color.a = glyph_curves_coverage(glyph);
    }

    let own = color.a;
    if spread + blur > 0.0 && own < 1.0 {
        if shape == GLYPH_CURVES && !(is_fitted && spread + blur <= GLYPH_HINTED_REACH) {
            distance = glyph_curves_distance(glyph) * select(1.0, -1.0, own > 0.5);
        } else if shape != GLYPH_FIELD && shape != GLYPH_RECTANGLE {
            let is_pixel_art = shape == GLYPH_PIXELS || (shape == GLYPH_PICTURE && NEAREST_FILTER);
            distance = glyph_picture_distance(glyph, is_pixel_art && blur == 0.0);
        }
        let ramp = saturate((glyph.reach - distance) / (pixel + blur));
        // A band that is thinner than a pixel cannot fill one.
        color.a = clamp(ramp * select(1.0, ramp, blur > 0.0), own, own + 2.0 * (spread + blur) / pixel);
    }
    if (flags & GLYPH_HOLLOW) != 0u {
        // With its letter over it, the two fade as one picture, and no seam shows between them.
        let letter = saturate(bitcast<f32>(flags & 0xffff0000u) * at.tint.a * uniforms.batch.fade.a);
        color.a = saturate((color.a - own) / max(1.0 - letter * own, 1e-4));
    }
    drawn_alpha = color.a;
    return vec4f(select(color.rgb, vec3f(1.0), (flags & GLYPH_FLAT) != 0u) * select(1.0, color.a, GLYPH_WEIGHS_COLOR), color.a);
}
