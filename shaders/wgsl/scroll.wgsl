// Along which axes a picture that is tiled so many times repeats.
fn repeats(tiling: vec2f) -> vec2<bool> {
    return vec2(REPEAT) | (tiling > vec2f(1.0)) | (tiling < vec2f());
}

fn apply_scroll(quad: ptr<function, Quad>) {
    let scroll = extra_vec4(scroll_column((*quad).slot));
    if all_finite(scroll) && any(scroll != (*quad).scroll) {
        // Whole repeats change nothing, and dropping them keeps the precision of a long scroll. One stays, so that
        // a whole number is not taken for no scroll at all.
        let wraps = repeats(scroll.zw) & (scroll.xy != vec2f());
        (*quad).scroll = vec4f(select(scroll.xy, fract(scroll.xy) + 1.0, wraps), scroll.zw);
        // The picture moves through the margins that were trimmed away.
        (*quad).region = vec4f(0.0, 0.0, 1.0, 1.0);
    }
}

// Axis by axis, so that a strip that scrolls sideways gets none of its bottom edge along its top. Only an outline
// reaches outside the sprite, and the picture does not follow it there.
fn is_scrolled(point: vec2f, scroll: vec4f) -> vec2<bool> {
    return ((scroll.xy != vec2f()) | (scroll.zw != vec2f(1.0))) & (point == saturate(point)) & vec2(HAS_scroll);
}

// The place in the frame that a place on the sprite shows.
fn scrolled(point: vec2f, scroll: vec4f) -> vec2f {
    let moved = point * scroll.zw + scroll.xy;
    return select(point, select(saturate(moved), fract(moved), repeats(scroll.zw)), is_scrolled(point, scroll));
}
