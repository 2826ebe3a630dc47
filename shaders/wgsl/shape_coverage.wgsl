// How much of a pixel a shape covers. Each form is measured against both of its sides, so what is thin fades and never vanishes.

// Its centre, and the steps to the next one across and down the screen.
struct ShapePixel {
    place: vec2f,
    across: vec2f,
    down: vec2f,
}

// The share of the pixel that is inside a straight edge, given how far inside that its centre is. This is the exact area, which a
// ramp is not: under one, a thin diagonal line would be a third fainter or stronger as it moved.
fn shape_inside(pixel: ShapePixel, normal: vec2f, depth: f32) -> f32 {
    let steps = abs(vec2f(dot(normal, pixel.across), dot(normal, pixel.down)));
    let long = max(max(steps.x, steps.y), 1e-30);
    let short = min(steps.x, steps.y) / long;
    let off = abs(depth) / long;
    let tip = max(0.5 + 0.5 * short - off, 0.0);
    let beyond = select(0.5 - off, tip * tip / max(2.0 * short, 1e-6), tip <= short);
    return select(beyond, 1.0 - beyond, depth > 0.0);
}

// The same between two such edges, each `half` from the origin.
fn shape_slab(pixel: ShapePixel, normal: vec2f, half: f32) -> f32 {
    let off = abs(dot(pixel.place, normal));
    return max(shape_inside(pixel, normal, half - off) - shape_inside(pixel, normal, -half - off), 0.0);
}

fn shape_direction(vector: vec2f) -> vec2f {
    let size = length(vector);
    return select(vec2f(1.0, 0.0), vector / max(size, 1e-30), size > 1e-30);
}

// The radius to draw a disc with, and how strongly, given a pixel's area. Taking a curved edge for a straight one adds a twelfth of that
// to the square of the radius. A disc that is smaller than a pixel is drawn as large as one, and fainter.
fn shape_drawn_disc(radius: f32, area: f32) -> vec2f {
    let wanted = max(radius, 0.0) * radius;
    let drawn = max(wanted, area * 0.6);
    return vec2f(sqrt(drawn - area / 12.0), wanted / max(drawn, 1e-30));
}

fn shape_disc(pixel: ShapePixel, radius: f32) -> f32 {
    let drawn = shape_drawn_disc(radius, abs(pixel.across.x * pixel.down.y - pixel.across.y * pixel.down.x));
    return shape_inside(pixel, shape_direction(pixel.place), drawn.x - length(pixel.place)) * drawn.y;
}

// A disc of radius one. A ramp will do, since its edge runs every way alike.
fn shape_dot(pixel: ShapePixel) -> f32 {
    // Off the very centre, which has no direction.
    let place = pixel.place + vec2f(1e-6, 0.0);
    let slope = vec2f(dot(place, pixel.across), dot(place, pixel.down));
    return saturate(0.5 + (length(place) - dot(place, place)) * inverseSqrt(max(dot(slope, slope), 1e-36)));
}

fn shape_box(pixel: ShapePixel, half: vec2f, radius: f32) -> f32 {
    let sharp = shape_slab(pixel, vec2f(1.0, 0.0), half.x) * shape_slab(pixel, vec2f(0.0, 1.0), half.y);
    let in_corner = abs(pixel.place) - half + radius;
    if radius <= 0.0 || any(in_corner <= vec2f(0.0)) {
        return sharp;
    }
    return min(sharp, shape_inside(pixel, shape_direction(in_corner) * sign(pixel.place), radius - length(in_corner)));
}

// The normal at the nearest point of an ellipse, and how far inside the point is. Each step takes the edge for the circle that
// curves as it does.
fn shape_nearest_of_ellipse(point: vec2f, radii: vec2f) -> vec3f {
    let place = abs(point);
    let evolute = (radii.x - radii.y) * (radii.x + radii.y) * vec2f(1.0, -1.0) / radii;
    var angle = vec2f(0.70710678);
    for (var step = 0; step < 4; step++) {
        let center = evolute * angle * angle * angle;
        let nearer = center + shape_direction(place - center) * length(radii * angle - center);
        angle = shape_direction(saturate(nearer / radii));
    }
    let normal = shape_direction(angle * radii.yx);
    return vec3f(select(normal, -normal, point < vec2f(0.0)), dot(radii * angle - place, normal));
}

// Its middle is along +x, and `end` points to the end that has a positive y.
fn shape_arc(whole: ShapePixel, radius: f32, end: vec2f, grown: f32, flags: u32) -> vec2f {
    let fold = vec2f(1.0, select(1.0, -1.0, whole.place.y < 0.0));
    let pixel = ShapePixel(whole.place * fold, whole.across * fold, whole.down * fold);
    let onward = vec2f(-end.y, end.x);
    let near = shape_inside(pixel, onward, -dot(pixel.place, onward));
    let far = shape_inside(pixel, vec2f(end.y, end.x), dot(pixel.place, vec2f(end.y, end.x)));
    // The far end matters only where the sweep, or the gap that it leaves, is narrow.
    let wedge = select(near, saturate(near + far - f32(end.x > 0.0)), abs(end.x) > 0.7);
    var stroke = (shape_disc(pixel, radius + grown) - shape_disc(pixel, radius - grown)) * wedge;
    var cap = pixel;
    cap.place -= end * radius;
    if (flags & SHAPE_IS_ROUND) != 0u {
        stroke = max(stroke, shape_disc(cap, grown));
    } else if (flags & SHAPE_IS_SQUARE) != 0u {
        cap.place -= onward * grown / 2.0;
        stroke = saturate(stroke + shape_slab(cap, end, grown) * shape_slab(cap, onward, grown / 2.0));
    }
    return vec2f(shape_disc(pixel, radius) * wedge, stroke);
}

// Half of a stroke's width, where its edge faces this way.
fn shape_half_width(pixel: ShapePixel, normal: vec2f, record: u32, flags: u32) -> f32 {
    if (flags & SHAPE_IS_HAIRLINE) != 0u {
        return length(vec2f(dot(normal, pixel.across), dot(normal, pixel.down))) / 2.0;
    }
    return extra_f32(record + SHAPE_HALF_WIDTH);
}

// By its fill, and by its stroke.
fn shape_coverage(pixel: ShapePixel, record: u32, flags: u32) -> vec2f {
    if shape_is(flags, SHAPE_PATH) {
        return vec2f(shape_outline(pixel, record, SHAPE_DETAIL), shape_outline(pixel, record, SHAPE_DETAIL + 1u));
    }
    let half = extra_vec2(record + SHAPE_HALF_SIZE);
    let has_stroke = (flags & SHAPE_HAS_STROKE) != 0u;
    let is_round = (flags & SHAPE_IS_ROUND) != 0u;
    var grown = vec2f(0.0);
    if has_stroke {
        grown.x = shape_half_width(pixel, vec2f(1.0, 0.0), record, flags);
        grown.y = shape_half_width(pixel, vec2f(0.0, 1.0), record, flags);
    }
    let width = min(grown.x, grown.y);

    var covered = vec2f(0.0);
    if shape_is(flags, SHAPE_CIRCLE) {
        covered.x = shape_disc(pixel, half.x);
        if has_stroke {
            let radial = shape_half_width(pixel, shape_direction(pixel.place), record, flags);
            covered.y = shape_disc(pixel, half.x + radial) - shape_disc(pixel, half.x - radial);
        }
    } else if shape_is(flags, SHAPE_BOX) {
        // The radii go clockwise from the top left.
        let side = vec2u(pixel.place > vec2f(0.0));
        let radius = extra_f32(record + SHAPE_DETAIL + (side.x ^ (3u * side.y)));
        covered.x = shape_box(pixel, half, radius);
        if has_stroke {
            let outer = shape_box(pixel, half + grown, select(0.0, radius + width, is_round || radius > 0.0));
            covered.y = outer - shape_box(pixel, half - grown, radius - width);
        }
    } else if shape_is(flags, SHAPE_LINE) {
        let has_caps = (flags & (SHAPE_IS_ROUND | SHAPE_IS_SQUARE)) != 0u;
        covered.y = shape_box(pixel, half + grown * vec2f(f32(has_caps), 1.0), select(0.0, width, is_round));
    } else if shape_is(flags, SHAPE_ELLIPSE) {
        let edge = shape_nearest_of_ellipse(pixel.place, half);
        covered.x = min(shape_inside(pixel, edge.xy, edge.z), shape_box(pixel, half, 0.0));
        if has_stroke {
            let across = shape_half_width(pixel, edge.xy, record, flags);
            let outer = min(shape_inside(pixel, edge.xy, edge.z + across), shape_box(pixel, half + grown, 0.0));
            covered.y = outer - min(shape_inside(pixel, edge.xy, edge.z - across), shape_box(pixel, half - grown, 0.0));
        }
    } else if shape_is(flags, SHAPE_ARC) {
        let radial = shape_half_width(pixel, shape_direction(pixel.place), record, flags);
        covered = shape_arc(pixel, half.x, extra_vec2(record + SHAPE_DETAIL), radial, flags);
    }
    return covered;
}
