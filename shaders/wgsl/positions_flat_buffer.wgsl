@group(0) @binding(4) var<storage> positions: array<vec2f>;

fn load_position(slot: u32) -> Position {
    return positions[slot];
}
