// The entry points of the hooked path, where some slots have many quads.

// It rides on the slot, which never needs this bit.
const PIECE_ADDS = 1u << 31u;

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) chunk: u32) -> Varyings {
    var quad = load_piece(vertex, chunk);
    var point = select(quad.region.xy, quad.region.zw, corner_of(vertex));
    // Nothing of the triangle goes into this, so two that share a vertex agree on it to the bit.
    let shared_corner = place(quad, piece_bend.place);
    if piece_bend.is_bent {
        // Hooks see the whole frame, lying as it does in this triangle, so that a normal map turns with its bone.
        let slope = mat2x2f(piece_bend.slope.xy, piece_bend.slope.zw);
        point = piece_bend.point;
        quad.pivot = point - effect_inverse(slope) * (piece_bend.place - quad.pivot);
        set_axes(&quad, quad.axes * slope);
    }
    var out = varyings_of(quad, point);
    out.clip = select(out.clip, shared_corner.clip, piece_bend.is_bent);
    out.words.x |= select(0u, PIECE_ADDS, piece_adds);
    return out;
}

@fragment
fn fragment_main(in: Varyings) -> @location(0) Output {
    var bare = in;
    bare.words.x &= ~PIECE_ADDS;
    return output_of(bare, f32(in.words.x < PIECE_ADDS));
}
