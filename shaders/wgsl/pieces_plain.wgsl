// The plain path multiplies a tint by its alpha. One that is all but clear, and as much brighter, then only adds.
fn load_quad(vertex: u32, chunk: u32) -> Quad {
    const NEARLY_CLEAR = 1.0 / 1048576.0;
    var quad = load_piece(vertex, chunk);
    quad.tint = select(quad.tint, vec4f(quad.tint.rgb * quad.tint.a / NEARLY_CLEAR, NEARLY_CLEAR), piece_adds);
    return quad;
}
