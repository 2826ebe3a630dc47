fn cull_keeps(quad: Quad, item: u32) -> bool {
    let corners = cull_corners(quad);
    if !cull_is_in_view(corners) {
        return false;
    }
    let shows = !occlusion_hides(occlusion_shape(quad, corners), occlusion_ranks(quad, corners, item).own);
    if item * 0x9e3779b9u <= occlusion_job.sampled {
        atomicAdd(&occlusion_cells[u32(shows)], 1u);
    }
    return shows;
}
