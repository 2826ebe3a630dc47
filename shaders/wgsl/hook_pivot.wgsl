fn pivot_vertex(quad: ptr<function, Quad>) {
    // A sprite with no pivot of its own holds NaN.
    let own = extra_vec2(pivot_column((*quad).slot));
    (*quad).pivot = select((*quad).pivot, own, all_finite(own.xyxy));
}
