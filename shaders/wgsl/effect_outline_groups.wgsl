// A row of `outline_parts` is a part's reach, the first of its rows in `outline_neighbours`, and how many it has. Each
// of those maps the part's picture to that of one which it may touch, and has that one's frame, scroll and reach. The
// reach is zero unless it is drawn first, and so draws the outline where both would.

fn outline_reach_in_group(slot: u32, own: vec2f) -> vec2f {
    return extra_vec2(outline_parts_column(slot));
}

// How much of a point the other parts cover, with their pictures or their outlines.
fn outline_of_neighbours(at: Fragment, point: vec2f, threshold: f32) -> f32 {
    let first = extra_u32(outline_parts_column(at.slot) + 2u);
    let count = extra_u32(outline_parts_column(at.slot) + 3u);
    var covered = 0.0;
    for (var number = 0u; number < count && covered < 1.0; number++) {
        let row = outline_neighbours_column(first + number);
        let there = effect_mapped(row, point);
        var other = Outlined(at, extra_vec2(row + 11u));
        other.at.frame = load_frame(extra_u32(row + 6u));
        other.at.scroll = extra_vec4(row + 7u);
        other.at.level = min(at.level, f32(other.at.frame.flags >> TOP_LEVEL_SHIFT));
        let own = outline_tap(other.at, there);
        covered = max(covered, own);
        if own < 1.0 && other.reach.x > 0.0 {
            let strongest = outline_strongest(other, there, own);
            covered = max(covered, select(0.0, strongest, strongest > threshold));
        }
    }
    return covered;
}
