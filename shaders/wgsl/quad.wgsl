// What every sprite shader shares. The composer supplies the upper-case switches that are not defined here, the
// `*_column` functions and the `run_*_hooks` functions. A placement piece supplies `View`, `Position`, `load_position`,
// `place` and `pixels_per_unit`, `world_of` to read the context that `place` gave, and `heading_seen`: the angle on the
// screen, clockwise from the right, that a sprite of some heading faces.

const FRAME_INDEX_MASK = 0xffffffu;
const SHORT_INDEX_MASK = 0x7fffu;
const FLIP_X = 1u << 24u;
const FLIP_Y = 1u << 25u;
const FLIP_DIAGONAL = 1u << 26u;
const HIDDEN = 1u << 27u;
const LONG_INDEX = 1u << 28u;

// An entry of an order that is no slot.
const GAP = 0xffffffffu;

// Scalars, because a vec2f would pad the stride from 20 bytes to 24.
struct Look {
    width: f32,
    height: f32,
    rotation: f32,
    tint: u32,
    frame_and_flags: u32,
}

struct Batch {
    // The layer's opacity, as a factor that suits the blend mode.
    fade: vec4f,
    pivot: vec2f,
    texel_size: vec2f,
    count: u32,
    overrides_pivot: u32,
    // Fragments survive from the first alpha up to, but not at, the second.
    kept_alpha: vec2f,
    target_size: vec2f,
    // Which of the target's pixels the pass starts at. Only a group's does not start at the first.
    first_pixel: vec2f,
    // Where each optional column starts in `extras`.
    column_starts: array<vec4u, 6>,
}

struct Uniforms {
    batch: Batch,
    view: View,
}

// One sprite, as vertex hooks see and change it. The point `p` of the untrimmed picture, in fractions from its top
// left, is drawn at `position + axes * (p - pivot)`.
struct Quad {
    slot: u32,
    // How many of the batch's sprites lie behind it.
    sequence: u32,
    frame: u32,
    position: Position,
    // Only `set_axes` may change it.
    axes: mat2x2f,
    pivot: vec2f,
    has_frames_pivot: bool,
    // The part of the picture to cover. Only a hook with a fragment stage may change it.
    region: vec4f,
    // The frame is read at `p * scroll.zw + scroll.xy`. No hook may change it.
    scroll: vec4f,
    tint: vec4f,
    z: f32,
    // What a 2D quad puts in the depth buffer.
    depth: f32,
    visible: bool,
    // Eight bits for the fragment stages.
    notes: u32,
}

// Column by column, since naga's HLSL loses a whole two-row matrix that is stored in a struct.
fn set_axes(quad: ptr<function, Quad>, axes: mat2x2f) {
    (*quad).axes[0] = axes[0];
    (*quad).axes[1] = axes[1];
}

// How a sprite or a container lies about its position, as pose hooks see and change it.
struct Pose {
    axes: mat2x2f,
    pivot: vec2f,
    has_picture: bool,
}

// The part of the colour that effects have painted, which takes no light.
var<private> painted: vec3f;

struct Placed {
    clip: vec4f,
    // Whatever the placement tells fragment hooks.
    context: vec4f,
}

// Outside the clip volume. Four corners here make a quad that costs no fragment.
const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);

// By the bits, since compilers may assume that floats are never NaN or infinite.
fn all_finite(values: vec4f) -> bool {
    return all((bitcast<vec4u>(values) & vec4u(0x7fffffffu)) < vec4u(0x7f800000u));
}

// Scale, then the diagonal flip, the other flips and rotation, all about the pivot.
fn axes_of(look: Look) -> mat2x2f {
    let flags = look.frame_and_flags;
    let turned = vec2f(cos(look.rotation), sin(look.rotation));
    let right = select(turned, -turned, (flags & FLIP_X) != 0u);
    let down = select(vec2f(-turned.y, turned.x), vec2f(turned.y, -turned.x), (flags & FLIP_Y) != 0u);
    let diagonal = (flags & FLIP_DIAGONAL) != 0u;
    return mat2x2f(select(right, down, diagonal) * look.width, select(down, right, diagonal) * look.height);
}

fn is_shown(look: Look) -> bool {
    return (look.frame_and_flags & HIDDEN) == 0u && all_finite(vec4f(look.width, look.height, look.rotation, 0.0));
}

// A link is the parent's slot plus one, under a flag that belongs to the slot itself.
const ORDERS_BY_Z = 1u << 31u;

fn parent_link(slot: u32) -> u32 {
    if HAS_parent {
        return extra_u32(parent_column(slot)) & ~ORDERS_BY_Z;
    }
    return 0u;
}

fn own_z(slot: u32) -> f32 {
    if HAS_z {
        return extra_f32(z_column(slot));
    }
    return 0.0;
}

fn apply_pivot(quad: ptr<function, Quad>) {
    // A sprite with no pivot of its own holds NaN.
    let own = extra_vec2(pivot_column((*quad).slot));
    if all_finite(own.xyxy) {
        (*quad).pivot = own;
        (*quad).has_frames_pivot = false;
    }
}

fn quad_of(slot: u32, sequence: u32) -> Quad {
    // Layouts are worked out from the shader, so every variant has to name every binding.
    _ = extra_u32(0u);
    var quad: Quad;
    quad.slot = slot;
    quad.sequence = sequence;
    let look = load_look(slot);
    let is_long = (look.frame_and_flags & LONG_INDEX) != 0u;
    quad.frame = look.frame_and_flags & select(SHORT_INDEX_MASK, FRAME_INDEX_MASK, is_long);
    quad.position = load_position(slot);
    set_axes(&quad, axes_of(look));
    quad.has_frames_pivot = uniforms.batch.overrides_pivot == 0u;
    quad.pivot = select(uniforms.batch.pivot, load_frame(quad.frame).pivot, quad.has_frames_pivot);
    quad.region = load_frame(quad.frame).trim;
    quad.scroll = vec4f(0.0, 0.0, 1.0, 1.0);
    quad.tint = from_srgb(unpack4x8unorm(look.tint));
    quad.z = own_z(slot);
    quad.visible = is_shown(look);
    if HAS_pivot {
        apply_pivot(&quad);
    }
    if HAS_scroll {
        apply_scroll(&quad);
    }
    run_vertex_hooks(&quad);
    let pose = run_pose_hooks(slot, Pose(quad.axes, quad.pivot, true));
    set_axes(&quad, pose.axes);
    quad.pivot = pose.pivot;
    return quad;
}

fn corner_of(vertex: u32) -> vec2<bool> {
    return vec2((vertex & 1u) != 0u, (vertex & 2u) != 0u);
}

// A pixel's centre can lie exactly between two texels, where rounding would choose. This much of a pixel puts it on the
// side that the rasteriser's own rule does, and is half of the step that corners move in.
const NUDGE = 1.0 / 512.0;

// What the blend mode takes, where that is not the colour. Multiplying takes the factor, and as its alpha how much that
// darkens, which is how a shadow in a clear texture darkens whatever that is laid over.
fn for_blend(color: vec4f) -> vec4f {
    if !MULTIPLIES {
        return color;
    }
    let factor = color.rgb + (1.0 - color.a);
    return vec4f(factor, saturate(1.0 - dot(factor, vec3f(0.2126, 0.7152, 0.0722))));
}
