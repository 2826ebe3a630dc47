// For a store in which no container has had an outline.

fn outline_reach_in_group(slot: u32, own: vec2f) -> vec2f {
    return own;
}

fn outline_of_neighbours(at: Fragment, point: vec2f, threshold: f32) -> f32 {
    return 0.0;
}
