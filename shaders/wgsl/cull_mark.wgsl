// Marks the quads that are in view.

@group(0) @binding(2) var<storage, read_write> cull_records: array<u32>;

var<workgroup> cull_record: array<atomic<u32>, CULL_RECORD>;

@compute @workgroup_size(CULL_THREADS)
fn cull_mark(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    let start = group.x * CULL_TILE;
    let end = min(start + CULL_TILE, cull_job.count);
    for (var item = start + thread; item < end; item += CULL_THREADS) {
        let slot = cull_slot(item);
        if slot != GAP && cull_is_in_view(cull_corners(quad_of(slot, 0u))) {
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
