@group(0) @binding(4) var positions: texture_2d<u32>;

fn load_position(slot: u32) -> Position {
    return bitcast<vec3f>(array_words(positions, 3u * slot, 3u * slot + 2u).xyz);
}
