// The quad that a vertex belongs to, where each slot has one.
//
// Quads come in instances of `QUADS_PER_CHUNK`, as an instance for each would waste most of a wave on many GPUs.
fn load_quad(vertex: u32, chunk: u32) -> Quad {
    let drawn = chunk * QUADS_PER_CHUNK + vertex / 4u;
    let last = uniforms.batch.count - 1u;
    let sequence = select(min(drawn, last), last - min(drawn, last), FRONT_TO_BACK);
    var slot = sequence;
    if ORDERED {
        slot = load_order(sequence);
    }
    let is_gap = ORDERED && slot == GAP;
    var quad = quad_of(select(slot, 0u, is_gap), sequence);
    quad.visible &= drawn <= last && !is_gap;
    return quad;
}
