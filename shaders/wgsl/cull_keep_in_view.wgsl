fn cull_keeps(quad: Quad, item: u32) -> bool {
    return cull_is_in_view(cull_corners(quad));
}
