// Glyphs that are drawn from their outlines, which is exact at any scale.
//
// In the table `curves`, an outline is a count of groups, and then those. A group is masks of its curves, and then up to 32
// curves. For x and then for y, there is a mask for each step across the outline's box of the curves that start by its
// end, and another of those that end from its start on. So four masks say which curves are near any box. One last
// mask is of the curves that are neither level nor upright.
//
// A curve is three points from 0 to 1 across the outline's box. It is quadratic, and never turns back along either axis. A
// straight one repeats its first point.

const CURVE_STEPS = 16u;
const CURVE_MASKS = 4u * CURVE_STEPS + 1u;
const CURVE_GROUP = CURVE_MASKS + 3u * 32u;

fn curve_point(word: u32) -> vec2f {
    return unpack2x16unorm(extra_u32(word));
}

// Where in a group the masks for a box are: those of its right, its left, its bottom and its top.
fn curve_masks(low: vec2f, high: vec2f) -> vec4u {
    let steps = clamp(vec4f(high.x, low.x, high.y, low.y) * f32(CURVE_STEPS), vec4f(0.0), vec4f(f32(CURVE_STEPS - 1u)));
    return vec4u(steps) + vec4u(0u, 1u, 2u, 3u) * CURVE_STEPS;
}

// The first word of the first curve of a mask.
fn first_curve(group: u32, mask: u32) -> u32 {
    // From a float's exponent, since WebGL2 cannot count bits.
    return group + CURVE_MASKS + 3u * ((bitcast<u32>(f32(mask & (~mask + 1u))) >> 23u) - 127u);
}

// One coordinate of a curve at two times.
fn curve_at(points: vec3f, times: vec2f) -> vec2f {
    return points.x + times * (2.0 * (points.y - points.x) + times * (points.x - 2.0 * points.y + points.z));
}

// When it has two values. This form of the root keeps its precision for a curve that is nearly straight.
fn curve_times(points: vec3f, values: vec2f) -> vec2f {
    let travel = clamp(values, vec2f(min(points.x, points.z)), vec2f(max(points.x, points.z))) - points.x;
    let speed = points.y - points.x;
    let root = sqrt(max(speed * speed + (points.z - points.y - speed) * travel, vec2f(0.0)));
    return saturate(abs(travel) / max(abs(speed) + root, vec2f(1e-12)));
}

// The signed area of the unit square that lies to the left of a curve.
fn curve_swept(xs: vec3f, ys: vec3f) -> f32 {
    let heights = saturate(ys.xz);
    let times = curve_times(ys, heights);
    let sides = saturate(curve_at(xs, times));
    // It runs along one side of the square, then through it, and then along the other.
    let within = min(max(curve_times(xs, sides), times.xx), times.yy);
    let crossing = curve_at(ys, within);
    let span = within.y - within.x;
    let bulge = ((xs.y - xs.x) * (ys.z - ys.y) - (ys.y - ys.x) * (xs.z - xs.y)) * span * span * span / 3.0;
    let middle = (crossing.x + crossing.y) / 2.0;
    return select(sides.x * (middle - heights.x) + sides.y * (heights.y - middle) + bulge, 0.0, heights.x == heights.y);
}

// The area of the pixel's box that is inside the outline.
fn glyph_curves_coverage(glyph: Glyph) -> f32 {
    let start = curves_column(extra_u32(glyph.row + 1u));
    let bounds = extra_vec4(glyph.row + 4u);
    let sides = glyph.footprint / bounds.zw;
    let low = (glyph.place - bounds.xy) / bounds.zw - sides / 2.0;
    let masks = curve_masks(low, low + sides);
    let scale = 1.0 / sides;
    var area = 0.0;
    for (var group = start + 1u; group < start + extra_u32(start) * CURVE_GROUP; group += CURVE_GROUP) {
        let level = extra_u32(group + masks.y) & extra_u32(group + masks.z) & extra_u32(group + masks.w);
        let near = level & extra_u32(group + masks.x) & extra_u32(group + CURVE_MASKS - 1u);
        // What lies to the left of these is a rectangle.
        for (var mask = level & ~near; mask != 0u; mask &= mask - 1u) {
            let word = first_curve(group, mask);
            let first = saturate((curve_point(word) - low) * scale);
            area += first.x * (saturate((curve_point(word + 2u).y - low.y) * scale.y) - first.y);
        }
        for (var mask = near; mask != 0u; mask &= mask - 1u) {
            let word = first_curve(group, mask);
            let first = (curve_point(word) - low) * scale;
            let control = (curve_point(word + 1u) - low) * scale;
            let last = (curve_point(word + 2u) - low) * scale;
            area += curve_swept(vec3f(first.x, control.x, last.x), vec3f(first.y, control.y, last.y));
        }
    }
    return saturate(abs(area));
}

// From the origin. Newton's method starts at the nearest point of the chord.
fn curve_distance(first: vec2f, control: vec2f, last: vec2f) -> f32 {
    let chord = last - first;
    var time = saturate(-dot(first, chord) / max(dot(chord, chord), 1e-12));
    if all(first == control) {
        return length(first + chord * time);
    }
    let speed = control - first;
    let bend = last - control - speed;
    var nearest = min(length(first), length(last));
    for (var step = 0; step < 4; step++) {
        let point = first + time * (2.0 * speed + time * bend);
        let tangent = speed + time * bend;
        nearest = min(nearest, length(point));
        time = saturate(time - dot(point, tangent) / max(2.0 * dot(tangent, tangent) + max(dot(point, bend), 0.0), 1e-12));
    }
    return nearest;
}

// To the outline, unless that is out of reach.
fn glyph_curves_distance(glyph: Glyph) -> f32 {
    let start = curves_column(extra_u32(glyph.row + 1u));
    let bounds = extra_vec4(glyph.row + 4u);
    let place = glyph.place - bounds.xy;
    let masks = curve_masks((place - glyph.reach) / bounds.zw, (place + glyph.reach) / bounds.zw);
    var nearest = glyph.reach;
    for (var group = start + 1u; group < start + extra_u32(start) * CURVE_GROUP; group += CURVE_GROUP) {
        let near = extra_u32(group + masks.x) & extra_u32(group + masks.y) & extra_u32(group + masks.z) & extra_u32(group + masks.w);
        for (var mask = near; mask != 0u; mask &= mask - 1u) {
            let word = first_curve(group, mask);
            let first = curve_point(word) * bounds.zw - place;
            let last = curve_point(word + 2u) * bounds.zw - place;
            if length(clamp(vec2f(0.0), min(first, last), max(first, last))) < nearest {
                nearest = min(nearest, curve_distance(first, curve_point(word + 1u) * bounds.zw - place, last));
            }
        }
    }
    return nearest;
}
