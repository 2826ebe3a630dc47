fn scroll_vertex(quad: ptr<function, Quad>) {
    let scroll = extra_vec4(scroll_column((*quad).slot));
    if all_finite(scroll) && any(scroll != (*quad).scroll) {
        // Whole repeats change nothing, and dropping them keeps the precision of a long scroll. One stays, so that
        // a whole number is not taken for no scroll at all.
        let drops_repeats = repeats(scroll.zw) & (scroll.xy != vec2f(0.0));
        (*quad).scroll = vec4f(select(scroll.xy, fract(scroll.xy) + 1.0, drops_repeats), scroll.zw);
        // The picture moves through the margins that were trimmed away.
        (*quad).region = vec4f(0.0, 0.0, 1.0, 1.0);
    }
}
