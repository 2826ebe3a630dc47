// Shows the frame that a looping clip has got to. Times are whole numbers of two words, the low one first, so this is the
// very frame that the CPU would find.
//
// A sprite's row is how far it is ahead of its clock, under that clock's number plus one. A row of `loop_clocks` is its
// time, and the first and the last row of its reel. A row of `loop_reels` is when a frame ends, and that frame.

const LOOPS_CLOCK_SHIFT = 24u;

fn loops_time(word: u32) -> vec2u {
    return vec2u(extra_u32(word), extra_u32(word + 1u));
}

fn loops_is_before(a: vec2u, b: vec2u) -> bool {
    return select(a.y < b.y, a.x < b.x, a.y == b.y);
}

fn loops_vertex(quad: ptr<function, Quad>) {
    let own = loops_time(loops_column((*quad).slot));
    let number = own.y >> LOOPS_CLOCK_SHIFT;
    if number == 0u {
        return;
    }
    let clock = loop_clocks_column(number - 1u);
    var time = loops_time(clock) + own;
    time.y += u32(time.x < own.x) - (number << LOOPS_CLOCK_SHIFT);

    var first = extra_u32(clock + 2u);
    var last = extra_u32(clock + 3u);
    let cycle = loops_time(loop_reels_column(last));
    if !loops_is_before(time, cycle) {
        time -= cycle + vec2u(0u, u32(time.x < cycle.x));
    }
    while first < last {
        let middle = (first + last) / 2u;
        if loops_is_before(time, loops_time(loop_reels_column(middle))) {
            last = middle;
        } else {
            first = middle + 1u;
        }
    }
    (*quad).frame = extra_u32(loop_reels_column(first) + 2u);
    let shown = load_frame((*quad).frame);
    (*quad).pivot = select((*quad).pivot, shown.pivot, (*quad).has_frames_pivot);
    (*quad).region = select((*quad).region, shown.trim, all((*quad).scroll == vec4f(0.0, 0.0, 1.0, 1.0)));
}
