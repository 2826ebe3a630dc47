// Marks the quads that are in view and not hidden, in records that have been cleared. Each has a thread of its own, since one
// that is nearly hidden takes a hundred times as long as one that is deep in a crowd.

@group(0) @binding(2) var<storage, read_write> cull_records: array<atomic<u32>>;

@compute @workgroup_size(CULL_THREADS)
fn occlusion_mark(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var item = id.x; item < cull_job.count; item += groups.x * CULL_THREADS) {
        let slot = cull_slot(item);
        if slot == GAP {
            continue;
        }
        let quad = quad_of(slot, 0u);
        let corners = cull_corners(quad);
        if !cull_is_in_view(corners) {
            continue;
        }
        let shows = !occlusion_hides(occlusion_shape(quad, corners), occlusion_ranks(quad, corners, item).own);
        if item * 0x9e3779b9u <= occlusion_job.sampled {
            atomicAdd(&occlusion_cells[u32(shows)], 1u);
        }
        if shows {
            let record = item / CULL_TILE * CULL_RECORD;
            atomicOr(&cull_records[record + item % CULL_TILE / 32u], 1u << (item % 32u));
            atomicAdd(&cull_records[record + CULL_THREADS], 1u);
        }
    }
}
