// A layer's sprites rank by their keys, or else by their places in the list. Those that tie do not hide each other.
fn occlusion_ranks(quad: Quad, corners: mat4x4f, item: u32) -> OcclusionRanks {
    var rank = item;
    if item < occlusion_job.keyed {
        rank = occlusion_keys[quad.slot];
    }
    return OcclusionRanks(rank, rank);
}

// Two compilations of one formula may round differently, and snapping can make a whole step of that.
fn occlusion_slack(quad: Quad) -> f32 {
    let units = select(0.0, 1.5, SNAPS_TO_UNITS) + (abs(quad.position.x) + abs(quad.position.y)) / 4194304.0;
    return units * pixels_per_unit(quad) + select(0.0, 1.0, SNAPS_TO_PIXELS);
}
