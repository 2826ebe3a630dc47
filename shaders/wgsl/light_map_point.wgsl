fn map_point(at: Fragment) -> vec2f {
    return at.frame_point;
}
