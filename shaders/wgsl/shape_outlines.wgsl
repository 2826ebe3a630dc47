// How much of a pixel an outline covers, which has been cut into the cells of a grid over its shape's picture.
//
// An outline is how many cells it has across and down, then those cells, one more that ends the last, and the edges. A cell is
// where its edges start, and how much of it is inside. An edge is two points from 0 to 1 across its cell. A cell's edges make
// closed loops by themselves, and one that is full or empty has none.

// The signed area of the unit square that lies to the left of an edge.
fn shape_swept(first: vec2f, last: vec2f) -> f32 {
    let heights = saturate(vec2f(first.y, last.y));
    if heights.x == heights.y {
        return 0.0;
    }
    let ends = first.x + (last.x - first.x) * ((heights - first.y) / (last.y - first.y));
    let low = min(ends.x, ends.y);
    let high = max(ends.x, ends.y);
    // The mean of x, which is held between the square's sides.
    let sides = saturate(vec2f(low, high));
    let sum = (sides.y - sides.x) * (sides.x + sides.y) / 2.0 + max(high - max(low, 1.0), 0.0);
    return select(sum / max(high - low, 1e-6), sides.x, high - low < 1e-4) * (heights.y - heights.x);
}

// The area of the pixel that is inside a cell's polygons. `to_pixel` maps the cell to where the pixel is the unit square.
fn shape_cell(edges: vec2u, to_pixel: mat3x2f) -> f32 {
    var area = 0.0;
    for (var edge = edges.x; edge < edges.y; edge += 4u) {
        area += shape_swept(to_pixel * vec3f(extra_vec2(edge), 1.0), to_pixel * vec3f(extra_vec2(edge + 2u), 1.0));
    }
    return abs(area);
}

// The same for a cell that is full.
fn shape_whole_cell(to_pixel: mat3x2f) -> f32 {
    let first = to_pixel[2];
    let second = first + to_pixel[0];
    let third = second + to_pixel[1];
    let last = first + to_pixel[1];
    return abs(shape_swept(first, second) + shape_swept(second, third) + shape_swept(third, last) + shape_swept(last, first));
}

// `word` of the record says where the outline is, or is zero.
fn shape_outline(pixel: ShapePixel, record: u32, word: u32) -> f32 {
    let outline = record + extra_u32(record + word);
    if outline == record {
        return 0.0;
    }
    let counts = vec2u(extra_u32(outline), extra_u32(outline + 1u));
    let to_cells = vec2f(counts) / extra_vec2(record + 4u);
    let center = pixel.place * to_cells + vec2f(counts) / 2.0;
    let sides = (abs(pixel.across) + abs(pixel.down)) * to_cells;
    let first = vec2u(clamp(floor(center - sides / 2.0), vec2f(0.0), vec2f(counts)));
    let end = vec2u(clamp(floor(center + sides / 2.0) + 1.0, vec2f(0.0), vec2f(counts)));
    let is_in_one_cell = all(floor(center - sides / 2.0) == floor(center + sides / 2.0));
    // Where cells are much smaller than pixels, their edges no longer show, and an upright box can stand for the pixel.
    let upright = sqrt(pixel.across * pixel.across + pixel.down * pixel.down) * to_cells;
    let is_far = all(upright > vec2f(8.0));
    let steps = effect_inverse(mat2x2f(pixel.across * to_cells, pixel.down * to_cells));
    var area = 0.0;
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            let cell = outline + 2u + 2u * (y * counts.x + x);
            let corner = vec2f(vec2u(x, y)) - center;
            let to_pixel = mat3x2f(steps[0], steps[1], steps * corner + 0.5);
            let edges = outline + vec2u(extra_u32(cell), extra_u32(cell + 2u));
            let inside = extra_f32(cell + 1u);
            if is_far {
                let share = saturate(min(corner + 1.0, upright / 2.0) - max(corner, upright / -2.0)) / upright;
                area += inside * share.x * share.y;
            } else if edges.x < edges.y {
                area += shape_cell(edges, to_pixel);
            } else if inside > 0.0 && !is_in_one_cell {
                area += shape_whole_cell(to_pixel);
            } else {
                area += inside;
            }
        }
    }
    return saturate(area);
}
