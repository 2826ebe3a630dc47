// The quad that a vertex belongs to, where each slot has one.
fn load_quad(vertex: u32, chunk: u32) -> Quad {
    let drawn = drawn_of(vertex, chunk);
    let sequence = sequence_of(drawn);
    var slot = sequence;
    if ORDERED {
        slot = load_order(sequence);
    }
    let is_gap = ORDERED && slot == GAP;
    var quad = quad_of(select(slot, 0u, is_gap), sequence);
    quad.visible &= drawn < uniforms.batch.count && !is_gap;
    return quad;
}
