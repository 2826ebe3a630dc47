// Draws the sprites that are shapes. Lengths are in the shape's own units, from the middle of its picture.
//
// A record is that picture's turn, corner and size, and then the words below. The hook says which forms its store has had, as
// the bits of `SHAPE_FORMS`, and whether the blend ignores alpha, as `SHAPE_WEIGHS_COLOR`.

const SHAPE_FLAGS = 6u;
// Each is a colour, or where in the record a gradient is.
const SHAPE_FILL = 7u;
const SHAPE_STROKE = 8u;
const SHAPE_HALF_WIDTH = 9u;
// Half of its width and height, and four words that depend on its form.
const SHAPE_HALF_SIZE = 10u;
const SHAPE_DETAIL = 12u;

const SHAPE_FORM = 7u;
const SHAPE_CIRCLE = 0u;
const SHAPE_BOX = 1u;
const SHAPE_LINE = 2u;
const SHAPE_ELLIPSE = 3u;
const SHAPE_ARC = 4u;
const SHAPE_PATH = 5u;
// A circle of one colour, with no stroke. Its pixels read nothing of its record.
const SHAPE_DOT = 6u;
// This counts among the forms.
const SHAPE_ANY_GRADIENT = 7u;

const SHAPE_FILL_IS_GRADIENT = 8u;
const SHAPE_STROKE_IS_GRADIENT = 16u;
const SHAPE_HAS_STROKE = 32u;
const SHAPE_IS_HAIRLINE = 64u;
// Of its caps, or of a box's joins.
const SHAPE_IS_ROUND = 128u;
const SHAPE_IS_SQUARE = 256u;

fn shape_is(flags: u32, form: u32) -> bool {
    return (SHAPE_FORMS & (1u << form)) != 0u && (flags & SHAPE_FORM) == form;
}

// The size of the picture, and one more than where its record starts in two parts that survive interpolation. A dot has that size in
// its radii, and a negative number.
var<private> shape_of_quad: vec4f;

fn shape_vertex(quad: ptr<function, Quad>) {
    shape_of_quad = vec4f(0.0);
    if !has_record((*quad).slot, RECORD_SHAPE) {
        return;
    }
    let record = record_of((*quad).slot);
    let axes = (*quad).axes * turn_matrix(extra_vec2(record));
    let area = abs(determinant(axes));
    let pixel = vec2f(length(axes[1]), length(axes[0])) / max(area * pixels_per_unit(*quad), 1e-30);
    // Snapping would leave nothing of a picture that is under a pixel wide.
    let size = max(extra_vec2(record + 4u), pixel);
    set_picture(quad, axes, extra_vec2(record + 2u) + (extra_vec2(record + 4u) - size) / 2.0, size);
    (*quad).frame = EMPTY_FRAME;
    (*quad).visible &= area > 0.0;
    // A pixel whose centre is outside the shape may still be partly covered.
    let flags = extra_u32(record + SHAPE_FLAGS);
    var margin = pixel * select(0.72, 1.43, (flags & SHAPE_IS_HAIRLINE) != 0u);
    shape_of_quad = vec4f(size, f32((record + 1u) >> 15u), f32((record + 1u) & 0x7fffu));
    if shape_is(flags, SHAPE_DOT) {
        let drawn = shape_drawn_disc(extra_f32(record + SHAPE_HALF_SIZE), pixel.x * pixel.y);
        (*quad).tint *= extra_color(record + SHAPE_FILL) * vec4f(1.0, 1.0, 1.0, drawn.y);
        margin = pixel / 2.0 + drawn.x - size / 2.0;
        shape_of_quad = vec4f(size / drawn.x, 0.0, -1.0);
    }
    (*quad).region = vec4f(-margin / size, 1.0 + margin / size);
}

fn shape_corner(quad: Quad, point: vec2f) -> vec4f {
    return vec4f((point - 0.5) * shape_of_quad.xy, shape_of_quad.zw);
}

fn shape_color(pixel: ShapePixel, record: u32) -> vec4f {
    let flags = extra_u32(record + SHAPE_FLAGS);
    let covered = shape_coverage(pixel, record, flags);
    var color = vec4f(0.0);
    if covered.x > 0.0 {
        color = shape_paint(record, SHAPE_FILL, (flags & SHAPE_FILL_IS_GRADIENT) != 0u, pixel.place);
        color.a *= covered.x;
    }
    if covered.y > 0.0 {
        let stroke = shape_paint(record, SHAPE_STROKE, (flags & SHAPE_STROKE_IS_GRADIENT) != 0u, pixel.place);
        let alpha = mix(color.a, 1.0, stroke.a * covered.y);
        color = vec4f(mix(color.rgb, stroke.rgb, stroke.a * covered.y / max(alpha, 1e-9)), alpha);
    }
    return color;
}

fn shape_texel(at: Fragment, texel: vec4f) -> vec4f {
    let pixel = ShapePixel(shape_varying.xy, dpdx(shape_varying.xy), dpdy(shape_varying.xy));
    var color = vec4f(1.0);
    if (SHAPE_FORMS & (1u << SHAPE_DOT)) != 0u && shape_varying.w < -0.5 {
        color.a = shape_dot(pixel);
    } else if (SHAPE_FORMS & ~(1u << SHAPE_DOT)) != 0u && shape_varying.z + shape_varying.w > 0.5 {
        let parts = vec2u(shape_varying.zw + 0.5);
        color = shape_color(pixel, ((parts.x << 15u) | parts.y) - 1u);
    } else {
        return texel;
    }
    if SHAPE_WEIGHS_COLOR {
        if color.a <= 0.0 {
            discard;
        }
        color = vec4f(color.rgb * color.a, color.a);
    }
    drawn_alpha = color.a;
    return color;
}
