// Whether later quads hide one. Another piece supplies `occlusion_ranks` and `occlusion_slack`, for the placement.

@group(0) @binding(8) var<uniform> occlusion_job: OcclusionJob;
@group(0) @binding(9) var<storage, read_write> occlusion_cells: array<atomic<u32>>;
@group(0) @binding(10) var<storage> occlusion_keys: array<u32>;

// As in `prelude.wgsl`, which a store without hooks lacks.
const OCCLUSION_SEE_THROUGH = 16u;
const OCCLUSION_UNSURE = 32u;

// A thread visits no more of one level's cells for one quad.
const OCCLUSION_MOST_CELLS = 1024u;
// In pixels: twice the coarsest step that a rasteriser may move a corner to.
const OCCLUSION_SNAP = 0.125;

struct OcclusionRanks {
    // What it covers cells with. Zero covers nothing.
    covering: u32,
    // What a cell must hold more than, to hide it.
    own: u32,
}

// A quad in the window, in pixels.
struct OcclusionShape {
    xs: vec4f,
    ys: vec4f,
    // The part of the window that it may touch.
    low: vec2f,
    high: vec2f,
    // How far the draw's corners may be from these.
    slack: f32,
    is_known: bool,
}

fn occlusion_least(values: vec4f) -> f32 {
    return min(min(values.x, values.y), min(values.z, values.w));
}

fn occlusion_most(values: vec4f) -> f32 {
    return -occlusion_least(-values);
}

fn occlusion_shape(quad: Quad, corners: mat4x4f) -> OcclusionShape {
    // Layouts are worked out from the shader, so every variant has to name every binding.
    _ = occlusion_keys[0];
    let half = uniforms.batch.target_size / 2.0;
    let xs = (1.0 + corners[0] / corners[3]) * half.x - occlusion_job.origin.x;
    let ys = (1.0 - corners[1] / corners[3]) * half.y - occlusion_job.origin.y;
    let low = vec2f(occlusion_least(xs), occlusion_least(ys));
    let high = vec2f(occlusion_most(xs), occlusion_most(ys));
    let slack = OCCLUSION_SNAP + occlusion_slack(quad) + (high.x - low.x + high.y - low.y) / 2048.0;
    let last = occlusion_job.size - 0.5;
    let is_known = all(corners[3] > vec4f(0.0)) && all_finite(xs) && all_finite(ys) && all_finite(vec4f(slack))
        && (quad.notes & OCCLUSION_UNSURE) == 0u;
    let start = clamp(low - slack + occlusion_job.inset, vec2f(0.0), last);
    return OcclusionShape(xs, ys, start, clamp(high + slack - occlusion_job.inset, start, last), slack, is_known);
}

// The first cell of a level that it may touch, and how many across and down.
fn occlusion_span(shape: OcclusionShape, level: u32) -> vec4u {
    let first = vec2u(shape.low / occlusion_side(level));
    return vec4u(first, vec2u(shape.high / occlusion_side(level)) - first + 1u);
}

fn occlusion_next(cell: vec2u, span: vec4u) -> vec2u {
    return select(vec2u(cell.x + 1u, cell.y), vec2u(span.x, cell.y + 1u), cell.x + 1u == span.x + span.z);
}

// Deep in a crowd, a few of the coarsest cells settle it.
fn occlusion_hides(shape: OcclusionShape, rank: u32) -> bool {
    for (var level = 0u; level <= OCCLUSION_FINEST && shape.is_known; level++) {
        let span = occlusion_span(shape, level);
        if span.z * span.w > OCCLUSION_MOST_CELLS {
            break;
        }
        var cell = span.xy;
        while cell.y < span.y + span.w && atomicLoad(&occlusion_cells[occlusion_index(level, cell)]) > rank {
            cell = occlusion_next(cell, span);
        }
        if cell.y == span.y + span.w {
            return true;
        }
    }
    return false;
}
