// Draws the sprites that are meshes, a triangle for each piece. A quad's last corner repeats its third.
//
// A record is the turn, corner and size of the box around the mesh, where its triangles are, its vertices, and those triangles.
// A vertex is its place in that box and its point of the frame, both from 0 to 1, and its light and dark colours. A triangle is
// where its three vertices are, and its frame under a bit for adding.

const MESH_ADDS = 1u << 31u;

var<private> mesh_light: vec4f;
var<private> mesh_dark: vec4f;

fn mesh_vertex(quad: ptr<function, Quad>) {
    mesh_light = vec4f(1.0);
    if !has_record((*quad).slot, RECORD_MESH) {
        return;
    }
    let record = record_of((*quad).slot);
    set_picture(quad, (*quad).axes, extra_vec2(record + 2u), extra_vec2(record + 4u));
    let triangle = record + extra_u32(record + 6u) + 4u * piece;
    (*quad).frame = extra_u32(triangle + 3u) & ~MESH_ADDS;
    (*quad).region = vec4f(0.0, 0.0, 1.0, 1.0);
    piece_adds = extra_u32(triangle + 3u) >= MESH_ADDS;

    let first = extra_vec4(record + extra_u32(triangle));
    let one = extra_vec4(record + extra_u32(triangle + 1u)) - first;
    let other = extra_vec4(record + extra_u32(triangle + 2u)) - first;
    let places = mat2x2f(one.xy, other.xy);
    let points = mat2x2f(one.zw, other.zw);
    var slope = vec4f(1.0, 0.0, 0.0, 1.0);
    if abs(determinant(places)) > 1e-12 && abs(determinant(points)) > 1e-12 {
        let map = places * effect_inverse(points);
        slope = vec4f(map[0], map[1]);
    }
    let vertex = record + extra_u32(triangle + min(piece_corner, 2u));
    piece_bend = PieceBend(true, extra_vec2(vertex), extra_vec2(vertex + 2u), slope);
    mesh_light = extra_color(vertex + 4u);
    mesh_dark = extra_color(vertex + 5u);
}

fn mesh_corner(quad: Quad, point: vec2f) -> vec4f {
    return mesh_light;
}

fn mesh_dark_corner(quad: Quad, point: vec2f) -> vec4f {
    return mesh_dark;
}

// White texels take the light colour, and black ones the dark.
fn mesh_texel(at: Fragment, texel: vec4f) -> vec4f {
    return vec4f(mix(mesh_dark_varying.rgb, mesh_varying.rgb, texel.rgb), texel.a * mesh_varying.a);
}
