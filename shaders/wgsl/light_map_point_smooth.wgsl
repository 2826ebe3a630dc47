fn map_point(at: Fragment) -> vec2f {
    return smooth_pixels_point(at);
}
