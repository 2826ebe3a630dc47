// Glyphs that are drawn from their outlines, which is exact at any scale.
//
// In the table `curves`, an outline is a count of level bands, where each band's curves start and the last one's end, and
// then those curves, rightmost first. A curve is three points from 0 to 1 across the outline's box. It is quadratic, and
// never turns back along either axis. A straight one repeats its first point.

fn curve_point(word: u32) -> vec2f {
    return unpack2x16unorm(extra_u32(word));
}

// The words of a band's curves, from the first to past the last.
fn curves_in_band(start: u32, band: f32) -> vec2u {
    let entry = start + 1u + u32(band);
    return start + vec2u(extra_u32(entry), extra_u32(entry + 1u));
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

// The signed area of the unit square that lies to the left of a curve, between two heights.
fn curve_swept(xs: vec3f, ys: vec3f, heights: vec2f) -> f32 {
    let times = curve_times(ys, heights);
    let sides = saturate(curve_at(xs, times));
    // It runs along one side of the square, then through it, and then along the other.
    let within = min(max(curve_times(xs, sides), times.xx), times.yy);
    let crossing = curve_at(ys, within);
    let span = within.y - within.x;
    let bulge = ((xs.y - xs.x) * (ys.z - ys.y) - (ys.y - ys.x) * (xs.z - xs.y)) * span * span * span / 3.0;
    let middle = (crossing.x + crossing.y) / 2.0;
    return sides.x * (middle - heights.x) + sides.y * (heights.y - middle) + bulge;
}

// The area of the pixel's box that is inside the outline.
fn glyph_curves_coverage(glyph: Glyph) -> f32 {
    let start = curves_column(extra_u32(glyph.row + 1u));
    let bounds = extra_vec4(glyph.row + 4u);
    let sides = glyph.footprint / bounds.zw;
    let low = (glyph.place - bounds.xy) / bounds.zw - sides / 2.0;
    let bands = f32(extra_u32(start));
    var area = 0.0;
    for (var band = max(floor(low.y * bands), 0.0); band < min(low.y + sides.y, 1.0) * bands; band += 1.0) {
        let window = saturate((vec2f(band, band + 1.0) / bands - low.y) / sides.y);
        let words = curves_in_band(start, band);
        for (var word = words.x; word < words.y; word += 3u) {
            let first = (curve_point(word) - low) / sides;
            let last = (curve_point(word + 2u) - low) / sides;
            if max(first.x, last.x) <= 0.0 {
                break;
            }
            let heights = clamp(vec2f(first.y, last.y), window.xx, window.yy);
            if min(first.x, last.x) >= 1.0 || first.x == last.x {
                area += (heights.y - heights.x) * min(first.x, 1.0);
            } else if heights.x != heights.y {
                let control = (curve_point(word + 1u) - low) / sides;
                area += curve_swept(vec3f(first.x, control.x, last.x), vec3f(first.y, control.y, last.y), heights);
            }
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
    let bands = f32(extra_u32(start));
    let reached = (place.y + vec2f(-glyph.reach, glyph.reach)) / bounds.w * bands;
    var nearest = glyph.reach;
    for (var band = max(floor(reached.x), 0.0); band < min(reached.y, bands); band += 1.0) {
        let words = curves_in_band(start, band);
        for (var word = words.x; word < words.y; word += 3u) {
            let first = curve_point(word) * bounds.zw - place;
            let last = curve_point(word + 2u) * bounds.zw - place;
            if max(first.x, last.x) <= -nearest {
                break;
            }
            if length(clamp(vec2f(0.0), min(first, last), max(first, last))) < nearest {
                nearest = min(nearest, curve_distance(first, curve_point(word + 1u) * bounds.zw - place, last));
            }
        }
    }
    return nearest;
}
