// Copies the marked slots out in the order they were listed, and writes the draw that shows them.

// The arguments of an indexed draw, and then how many slots survived.
struct Tally {
    index_count: u32,
    instance_count: u32,
    starts: array<u32, 3>,
    count: u32,
}

@group(0) @binding(0) var<uniform> job: CullJob;
@group(0) @binding(1) var<storage> records: array<u32>;
@group(0) @binding(2) var<storage> list: array<u32>;
@group(0) @binding(3) var<storage, read_write> survivors: array<u32>;
@group(0) @binding(4) var<storage, read_write> tally: Tally;

var<workgroup> in_earlier_tiles: atomic<u32>;
var<workgroup> in_word: array<u32, CULL_THREADS>;

@compute @workgroup_size(CULL_THREADS)
fn compact(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
    // Tiles are few enough that each adds up those before it, which saves a dispatch.
    var share = 0u;
    for (var tile = thread; tile < group.x; tile += CULL_THREADS) {
        share += records[tile * CULL_RECORD + CULL_THREADS];
    }
    atomicAdd(&in_earlier_tiles, share);
    var marks = records[group.x * CULL_RECORD + thread];
    in_word[thread] = countOneBits(marks);
    workgroupBarrier();

    var next = atomicLoad(&in_earlier_tiles);
    for (var word = 0u; word < thread; word++) {
        next += in_word[word];
    }
    let first = group.x * CULL_TILE + thread * 32u;
    for (; marks != 0u; marks &= marks - 1u) {
        var slot = first + firstTrailingBit(marks);
        if slot < job.listed {
            slot = list[slot];
        }
        survivors[next] = slot;
        next++;
    }

    if first / 32u == (max(job.count, 1u) - 1u) / 32u {
        let chunk = job.quads_per_chunk;
        tally = Tally(6u * min(next, chunk), (next + chunk - 1u) / chunk, array(0u, 0u, 0u), next);
    }
}
