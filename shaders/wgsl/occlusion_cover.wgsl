// Puts each quad's rank in the cells that its opaque part covers completely. Whatever is in doubt covers nothing.

@group(0) @binding(2) var<storage> occlusion_holes: array<u32>;

// In fractions of a picture: more than a sampler's rounding.
const OCCLUSION_EDGE = 1.0 / 1024.0;

// Whether a rectangle of a frame's upright, trimmed picture is opaque in one of its masks.
fn occlusion_is_opaque(index: u32, frame: Frame, mask: u32, low: vec2f, high: vec2f) -> bool {
    var in_bits = frame;
    in_bits.rect = vec4f(0.0, 0.0, vec2f(f32(OCCLUSION_MASK_SIDE)));
    let a = vec2u(texel_of(in_bits, low));
    let b = vec2u(texel_of(in_bits, high));
    let rows = (index * occlusion_job.masks + mask) * OCCLUSION_MASK_SIDE;
    var holes = 0u;
    var row = min(a.y, b.y);
    for (; row <= max(a.y, b.y); row++) {
        holes |= occlusion_holes[rows + row];
    }
    return row > max(a.y, b.y) && (holes & occlusion_bits(min(a.x, b.x), max(a.x, b.x))) == 0u;
}

fn occlusion_cover(quad: Quad, w: vec4f, shape: OcclusionShape, rank: u32) {
    // From a pixel, measured from the first corner, to the quad's own square: the adjugate of the way there.
    let start = vec2f(shape.xs.x, shape.ys.x);
    let corner = vec3f(0.0, 0.0, 1.0);
    let right = vec3f(shape.xs.y - start.x, shape.ys.y - start.y, 1.0) * (w.y / w.x) - corner;
    let down = vec3f(shape.xs.z - start.x, shape.ys.z - start.y, 1.0) * (w.z / w.x) - corner;
    let to_square = mat3x3f(cross(down, corner), cross(corner, right), cross(right, down));

    let frame = load_frame(quad.frame);
    let is_solid = (frame.flags & SOLID) != 0u;
    if abs(to_square[2].z) < 4.0 || any(frame.trim.zw <= frame.trim.xy) || quad.frame >= occlusion_job.frames {
        return;
    }
    // And on to the trimmed picture, which is less than the quad where an outline has grown that.
    let scale = (quad.region.zw - quad.region.xy) / (frame.trim.zw - frame.trim.xy);
    let offset = (quad.region.xy - frame.trim.xy) / (frame.trim.zw - frame.trim.xy);
    let inside = vec4f(max(offset, vec2f(0.0)), min(offset + scale, vec2f(1.0)));
    let stored = frame.rect.zw - frame.rect.xy;
    // Across the quad, perspective changes a pixel's size in texels by no more than this.
    let skew = occlusion_most(w) / occlusion_least(w);
    let texels = select(stored, stored.yx, (frame.flags & STORED_SWAPPED) != 0u) * skew * skew;
    let top_level = select(f32(frame.flags >> TOP_LEVEL_SHIFT), 0.0, occlusion_job.masks == 1u);

    var level = OCCLUSION_FINEST;
    var span = occlusion_span(shape, level);
    while level > 0u && span.z * span.w > OCCLUSION_MOST_CELLS {
        level--;
        span = occlusion_span(shape, level);
    }
    let side = occlusion_side(level);
    let margin = shape.slack - occlusion_job.inset;
    for (var cell = span.xy; cell.y < span.y + span.w; cell = occlusion_next(cell, span)) {
        let index = occlusion_index(level, cell);
        if atomicLoad(&occlusion_cells[index]) >= rank {
            continue;
        }
        let first = vec2f(cell) * side - margin - start;
        let last = min(vec2f(cell + 1u) * side, occlusion_job.size) + margin - start;
        let points = mat3x4f(vec4f(first.x, last.x, first.x, last.x), vec4f(first.yy, last.yy), vec4f(1.0)) * to_square;
        let us = points[0] / points[2] * scale.x + offset.x;
        let vs = points[1] / points[2] * scale.y + offset.y;
        let low = vec2f(occlusion_least(us), occlusion_least(vs)) - OCCLUSION_EDGE;
        let high = vec2f(occlusion_most(us), occlusion_most(vs)) + OCCLUSION_EDGE;
        if !all_finite(us + vs) || any(low <= inside.xy) || any(high >= inside.zw) {
            continue;
        }
        let across = length(vec2f(us.y - us.x, vs.y - vs.x) * texels) / (last.x - first.x);
        let along = length(vec2f(us.z - us.x, vs.z - vs.x) * texels) / (last.y - first.y);
        let mask = u32(clamp(ceil(log2(max(across, along)) + 0.25), 0.0, top_level));
        if is_solid || (mask < occlusion_job.masks && occlusion_is_opaque(quad.frame, frame, mask, low, high)) {
            atomicMax(&occlusion_cells[index], rank);
        }
    }
}

@compute @workgroup_size(CULL_THREADS)
fn occlusion_round(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let end = min(occlusion_job.end, cull_job.count);
    for (var from_front = occlusion_job.first + id.x; from_front < end; from_front += groups.x * CULL_THREADS) {
        let item = cull_job.count - 1u - from_front;
        let slot = cull_slot(item);
        if slot == GAP {
            continue;
        }
        let quad = quad_of(slot, 0u);
        let corners = cull_corners(quad);
        let is_opaque = quad.tint.a >= 1.0 && (quad.notes & OCCLUSION_SEE_THROUGH) == 0u
            && all(quad.scroll == vec4f(0.0, 0.0, 1.0, 1.0));
        if is_opaque && cull_is_in_view(corners) && all(corners[2] >= vec4f(0.0)) && all(corners[2] <= corners[3]) {
            let shape = occlusion_shape(quad, corners);
            let rank = occlusion_ranks(quad, corners, item).covering;
            if shape.is_known && !occlusion_hides(shape, rank) {
                occlusion_cover(quad, corners[3], shape, rank);
            }
        }
    }
}
