// What the hooks of shapes, meshes and emitters share. A row of `record` is where a slot's record starts in the table
// `records`, over two bits for its kind.

const RECORD_SHAPE = 1u;
const RECORD_MESH = 2u;
const RECORD_EMITTER = 3u;

// The index of the frame that shows nothing.
const EMPTY_FRAME = 1u;

// Which of its slot's quads is being drawn, and which corner of that.
var<private> piece: u32;
var<private> piece_corner: u32;
// A hook sets this to have the piece add its light, in a draw that blends.
var<private> piece_adds: bool;

// A corner of a mesh's triangle.
struct PieceBend {
    is_bent: bool,
    // Where it is on the quad's picture, and the point of the frame that it shows.
    place: vec2f,
    point: vec2f,
    // How the triangle maps the one to the other, as columns.
    slope: vec4f,
}

var<private> piece_bend: PieceBend;

fn has_record(slot: u32, kind: u32) -> bool {
    return (extra_u32(record_column(slot)) & 3u) == kind;
}

// The first word of a slot's record.
fn record_of(slot: u32) -> u32 {
    return records_column(extra_u32(record_column(slot)) >> 2u);
}

fn turn_matrix(direction: vec2f) -> mat2x2f {
    return mat2x2f(direction, vec2f(-direction.y, direction.x));
}

// Makes a quad's picture a box of the space that `axes` map.
fn set_picture(quad: ptr<function, Quad>, axes: mat2x2f, corner: vec2f, size: vec2f) {
    set_axes(quad, mat2x2f(axes[0] * size.x, axes[1] * size.y));
    (*quad).pivot = -corner / size;
    (*quad).has_frames_pivot = false;
    (*quad).notes |= NOTE_SEE_THROUGH;
}
