// The quad that a vertex belongs to, where some slots have many: their pieces.
//
// The order starts with where its slots and its runs are, and then has the run that each chunk starts in. A run is a slot that
// has pieces: its first quad, how many it has, its first piece, and its place among the slots. The slots between one run and
// the next have a quad each.

const RUN_WORDS = 4u;

fn load_piece(vertex: u32, chunk: u32) -> Quad {
    let drawn = chunk * QUADS_PER_CHUNK + vertex / 4u;
    let last = uniforms.batch.count - 1u;
    let sequence = select(min(drawn, last), last - min(drawn, last), FRONT_TO_BACK);
    let runs = load_order(1u);
    var first = load_order(2u + sequence / QUADS_PER_CHUNK);
    var latest = load_order(3u + sequence / QUADS_PER_CHUNK);
    while first < latest {
        let middle = (first + latest + 1u) / 2u;
        let has_started = load_order(runs + middle * RUN_WORDS) <= sequence;
        first = select(first, middle, has_started);
        latest = select(middle - 1u, latest, has_started);
    }
    let run = runs + first * RUN_WORDS;
    let within = sequence - load_order(run);
    let count = load_order(run + 1u);
    piece = load_order(run + 2u) + within;
    piece_corner = vertex & 3u;
    let place = load_order(run + 3u) + select(0u, within - count + 1u, within >= count);
    var quad = quad_of(load_order(load_order(0u) + place), sequence);
    quad.visible &= drawn <= last;
    piece_adds &= PREMULTIPLIED_OUTPUT && !MULTIPLIES;
    return quad;
}
