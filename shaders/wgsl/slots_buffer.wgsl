@group(0) @binding(5) var<storage> looks: array<Look>;
@group(0) @binding(6) var<storage> extras: array<u32>;
@group(0) @binding(7) var<storage> draw_order: array<u32>;

fn load_look(slot: u32) -> Look {
    return looks[slot];
}

fn load_order(place: u32) -> u32 {
    return draw_order[place];
}

// The optional columns lie end to end in `extras`, since a stage gets only eight buffers.
fn extra_u32(word: u32) -> u32 {
    return extras[word];
}
