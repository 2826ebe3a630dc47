// Marks the quads that may reach the window. It is appended to a draw's own module and calls what the vertex shader
// does, so containers, outlines, squash and any other hook count exactly as they are drawn.

// A draw has its texture and sampler here, which this entry point does not use.
@group(0) @binding(1) var<uniform> cull_job: CullJob;
@group(0) @binding(2) var<storage, read_write> cull_records: array<u32>;

var<workgroup> cull_record: array<atomic<u32>, CULL_RECORD>;

// Given how far inside a plane each corner is. The slack covers two compilations of one formula rounding differently.
fn cull_is_outside(inside: vec4f) -> bool {
    let most = max(max(inside.x, inside.y), max(inside.z, inside.w));
    let least = min(min(inside.x, inside.y), min(inside.z, inside.w));
    return most + (most - least) / 64.0 < 0.0;
}

fn cull_may_show(quad: Quad) -> bool {
    let region = quad.region;
    let corners = transpose(mat4x4f(
        place(quad, region.xy).clip, place(quad, region.zy).clip,
        place(quad, region.xw).clip, place(quad, region.zw).clip));
    let w = corners[3];
    let window = cull_job.window;
    let depth_slack = abs(w) * 1e-5;
    return !(cull_is_outside(corners[0] - window.x * w) || cull_is_outside(window.z * w - corners[0])
        || cull_is_outside(corners[1] - window.y * w) || cull_is_outside(window.w * w - corners[1])
        || cull_is_outside(corners[2] + depth_slack) || cull_is_outside(w - corners[2] + depth_slack));
}

@compute @workgroup_size(CULL_THREADS)
fn cull_mark(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    let start = group.x * CULL_TILE;
    let end = min(start + CULL_TILE, cull_job.count);
    for (var item = start + thread; item < end; item += CULL_THREADS) {
        var slot = item;
        if item < cull_job.listed {
            slot = load_order(item);
        }
        if slot != GAP && cull_may_show(quad_of(slot, 0u)) {
            atomicOr(&cull_record[(item - start) / 32u], 1u << (item % 32u));
        }
    }
    workgroupBarrier();
    let marks = atomicLoad(&cull_record[thread]);
    cull_records[group.x * CULL_RECORD + thread] = marks;
    atomicAdd(&cull_record[CULL_THREADS], countOneBits(marks));
    workgroupBarrier();
    if thread == 0u {
        cull_records[group.x * CULL_RECORD + CULL_THREADS] = atomicLoad(&cull_record[CULL_THREADS]);
    }
}
