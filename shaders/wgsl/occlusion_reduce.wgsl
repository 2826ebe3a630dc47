// Makes the levels agree. What covers a cell covers its parts, and a cell is covered as far back as the least of them is.
// A workgroup takes one of the coarsest cells.

@group(0) @binding(0) var<uniform> occlusion_job: OcclusionJob;
@group(0) @binding(1) var<storage, read_write> cells: array<u32>;

var<workgroup> least_in_part: array<u32, 16>;

@compute @workgroup_size(16)
fn reduce(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    let tile = vec2u(group.x % occlusion_job.tiles.x, group.x / occlusion_job.tiles.x);
    let part = tile * 4u + vec2u(thread % 4u, thread / 4u);
    let whole = max(cells[occlusion_index(0u, tile)], cells[occlusion_index(1u, part)]);
    var least = 0xffffffffu;
    for (var number = 0u; number < 16u; number++) {
        let cell = part * 4u + vec2u(number % 4u, number / 4u);
        if all(vec2f(cell) * occlusion_side(OCCLUSION_FINEST) < occlusion_job.size) {
            let index = occlusion_index(OCCLUSION_FINEST, cell);
            let rank = max(cells[index], whole);
            cells[index] = rank;
            least = min(least, rank);
        }
    }
    cells[occlusion_index(1u, part)] = least;
    least_in_part[thread] = least;
    storageBarrier();
    workgroupBarrier();
    if thread == 0u {
        for (var other = 1u; other < 16u; other++) {
            least = min(least, least_in_part[other]);
        }
        cells[occlusion_index(0u, tile)] = least;
    }
}
