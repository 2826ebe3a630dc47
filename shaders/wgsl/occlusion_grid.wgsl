// A grid over the window. Each cell holds a rank: every point of it is covered by an opaque quad of that rank or a higher
// one. There are three levels of cells, each four times as fine as the one before.

const OCCLUSION_FINEST = 2u;
// The grid starts with how many of a sample of the quads were hidden, and how many were not.
const OCCLUSION_COUNTERS = 2u;

struct OcclusionJob {
    // The window, in pixels of the pass.
    origin: vec2f,
    size: vec2f,
    // How many of the coarsest cells span it, and the side of one.
    tiles: vec2u,
    tile_side: f32,
    // The items that this round takes, counted from the front.
    first: u32,
    end: u32,
    // How many items rank by their keys: all, or none.
    keyed: u32,
    // How many frames have masks, and how many each has.
    frames: u32,
    masks: u32,
    // An item is counted if its hash is no greater.
    sampled: u32,
    // Half a pixel where only the centres of pixels are drawn, or else nothing.
    inset: f32,
}

fn occlusion_side(level: u32) -> f32 {
    return occlusion_job.tile_side / f32(1u << (2u * level));
}

fn occlusion_index(level: u32, cell: vec2u) -> u32 {
    let tiles = occlusion_job.tiles;
    let coarser = tiles.x * tiles.y * (0x11u >> (4u * (OCCLUSION_FINEST - level)));
    return OCCLUSION_COUNTERS + coarser + cell.y * (tiles.x << (2u * level)) + cell.x;
}
