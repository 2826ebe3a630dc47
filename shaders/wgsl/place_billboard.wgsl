// Places billboards in view space. Other pieces supply `from_eye`, `basis_of` and `style_of`.

const BIASED = (OPTIONS & 1u) != 0u;
const UPRIGHT_DEPTH = (OPTIONS & 2u) != 0u;
const LIT = (OPTIONS & 4u) != 0u;
const FOGGED = (OPTIONS & 8u) != 0u;
const NEAREST = (OPTIONS & 16u) != 0u;
// Fog thins what adds or multiplies, where it would colour what covers.
const COVERS = (OPTIONS & 32u) != 0u;
// Cut-outs of which some are faded take two draws.
const SOLID_ONLY = (OPTIONS & 64u) != 0u;
const FADED_ONLY = (OPTIONS & 128u) != 0u;

alias Position = vec3f;

struct System {
    view_from_world: mat3x3f,
    // The camera, from the system's origin and from the world's.
    eye: vec3f,
    depth_bias: f32,
    world_eye: vec3f,
    // Minus one in a view that a level mirror has turned upside down, or else one.
    mirror: f32,
    // What rounding took from `eye`.
    eye_remainder: vec3f,
    softness: f32,
    // The directions of a picture's right and down.
    basis: mat2x3f,
}

struct View {
    system: System,
    scene: Scene,
}

struct Style {
    cutoff: f32,
    lit: bool,
    nearest: bool,
    keeps_alpha: bool,
    faces_light: bool,
}

// What a hook adds to the position, which far from the origin has no bits to spare for it.
var<private> anchor_shift: vec3f;

fn anchor_of(quad: Quad) -> vec3f {
    return uniforms.view.system.view_from_world * (from_eye(quad) + anchor_shift);
}

fn world_of(context: vec4f) -> vec3f {
    return uniforms.view.system.world_eye + context.xyz * uniforms.view.system.view_from_world;
}

// A heading turns from +X to +Z, as a 2D one does on a map seen from above. Facing the camera is down the screen.
fn heading_seen(quad: Quad, heading: f32) -> f32 {
    let up = uniforms.view.scene.up;
    let across = cross(sight_line(anchor_of(quad)), up);
    let right = select(across, vec3f(1.0, 0.0, 0.0), length(across) < 1e-3);
    let facing = uniforms.view.system.view_from_world * vec3f(cos(heading), 0.0, sin(heading));
    return atan2(dot(facing, cross(right, up)), dot(facing, right) * uniforms.view.system.mirror);
}

// How much nearer a corner would be on an upright plane through the anchor. One that it is in front of stays put.
fn upright_pull(anchor: vec3f, corner: vec3f) -> f32 {
    let up = uniforms.view.scene.up;
    let level = vec3f(0.0, 0.0, 1.0) - up * up.z;
    let normal = level / max(length(level), 1e-3);
    // From nearly overhead, the line of sight would meet that plane at the camera.
    return max(dot(anchor - corner, normal), 0.0) / max(-dot(sight_line(corner), normal), 0.15);
}

fn place(quad: Quad, point: vec2f) -> Placed {
    let anchor = anchor_of(quad);
    let corner = anchor + basis_of(quad.slot) * (quad.axes * (point - quad.pivot));
    var clip = uniforms.view.scene.clip_from_view * vec4f(corner, 1.0);
    if BIASED {
        clip = clip_pulled(corner, uniforms.view.system.depth_bias + select(0.0, upright_pull(anchor, corner), UPRIGHT_DEPTH));
    }
    let is_solid = quad.tint.a * uniforms.batch.fade.a >= 1.0;
    let is_drawn = quad.visible && all_finite(quad.position.xyzz) && !select(SOLID_ONLY, FADED_ONLY, is_solid);
    return Placed(select(NOWHERE, clip, is_drawn), vec4f(corner, length(anchor)));
}

fn pixels_per_unit(quad: Quad) -> f32 {
    let to_clip = uniforms.view.scene.clip_from_view;
    return abs(to_clip[1].y / (to_clip * vec4f(anchor_of(quad), 1.0)).w) * uniforms.batch.target_size.y / 2.0;
}
