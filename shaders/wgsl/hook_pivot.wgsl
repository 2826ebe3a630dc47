fn pivot_vertex(quad: ptr<function, Quad>) {
    // A sprite with no pivot of its own holds NaN.
    let own = extra_vec2(pivot_column((*quad).slot));
    if all_finite(own.xyxy) {
        (*quad).pivot = own;
        (*quad).has_frames_pivot = false;
    }
}
