// What the two steps of culling share. A workgroup takes a tile of the list, and each of its threads a word of marks.

const CULL_THREADS = 128u;
const CULL_TILE = CULL_THREADS * 32u;
// A tile's record is a bit for each item, and then how many of those are set.
const CULL_RECORD = CULL_THREADS + 1u;

struct CullJob {
    // What can be seen, as a rectangle in normalised device coordinates.
    window: vec4f,
    count: u32,
    // How many of those are read from a list: all, or none, and then the slots are 0, 1, 2 and so on.
    listed: u32,
    quads_per_chunk: u32,
}
