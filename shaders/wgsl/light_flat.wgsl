// The hooks that light a 2D layer. Places are in the lights' world, measured from the corner of the view's grid. Other pieces
// supply `light_rules` and `light_bias`.

const CASTS_SHADOWS = (LIGHT_OPTIONS & 1u) != 0u;
const HAS_PIXEL_GRID = (LIGHT_OPTIONS & 2u) != 0u;
const HAS_BANDS = (LIGHT_OPTIONS & 4u) != 0u;
const IS_Y_SORTED = (LIGHT_OPTIONS & 8u) != 0u;
const MAY_STAND = (LIGHT_OPTIONS & 16u) != 0u;
// What the set of lights has ever had.
const HAS_SUNS = (LIGHT_OPTIONS & 32u) != 0u;
const HAS_CIRCLES = (LIGHT_OPTIONS & 64u) != 0u;
const HAS_PARTIAL_EDGES = (LIGHT_OPTIONS & 128u) != 0u || HAS_SUNS;

// A sprite's `Lighting`, above its mask.
const MASK_BITS = 0xffffu;
const RULE_UNLIT = 1u << 16u;
const RULE_UPRIGHT = 1u << 17u;
const RULE_FLAT = 1u << 18u;
const IS_TAG = 1u << 31u;

struct LightUniforms {
    emission: f32,
    // From the layer to the grid: the columns of a matrix, and where the view's origin lands.
    to_grid: vec4f,
    offset: vec2f,
    last_cell: vec2f,
    // The ambient light that every mask takes.
    ambient: vec3f,
    cells_per_unit: f32,
    // Where the grid's corner is in a square of the pixel grid, and the side of one.
    square_phase: vec2f,
    square: f32,
    bands: f32,
    // Half of a pixel or of a square, whichever is larger.
    half_pixel: f32,
    // The word that says where the first cell's list is.
    first_cell: u32,
    // For the sprites that have none of their own.
    rules: u32,
    bias: f32,
    // That of the sprite in slot 0.
    first_tag: u32,
}

fn light_to_grid() -> mat2x2f {
    return mat2x2f(lighting.to_grid.xy, lighting.to_grid.zw);
}

// Where the corner lands, snapped as it is drawn, and where the sprite stands.
fn light_corner(quad: Quad, point: vec2f) -> vec4f {
    let view = uniforms.view;
    let pixel = (place(quad, point).clip.xy - vec2f(-1.0, 1.0)) / view.pixel_in_clip - view.viewport_origin;
    let corner = effect_inverse(mat2x2f(view.to_screen.xy, view.to_screen.zw)) * pixel + view.fraction;
    var foot = settled(quad.position - view.origin);
    if IS_Y_SORTED {
        var root = quad.slot;
        while parent_link(root) != 0u {
            root = parent_link(root) - 1u;
        }
        foot = settled(load_position(root) - view.origin) + vec2f(0.0, light_bias(root));
    }
    return vec4f(light_to_grid() * corner, light_to_grid() * foot) + lighting.offset.xyxy;
}

// The ways that the picture's right and down point. Their lengths are dropped, so that scale tilts nothing.
fn light_axes_corner(quad: Quad, point: vec2f) -> vec4f {
    let axes = light_to_grid() * quad.axes;
    return vec4f(axes[0] / max(length(axes[0]), 1e-20), axes[1] / max(length(axes[1]), 1e-20));
}

fn light_snapped(point: vec2f) -> vec2f {
    if HAS_PIXEL_GRID {
        return (floor((point + lighting.square_phase) / lighting.square) + 0.5) * lighting.square - lighting.square_phase;
    }
    return point;
}

fn light_receiver(at: Fragment, point: vec2f, rules: u32) -> Receiver {
    var receiver: Receiver;
    receiver.mask = rules & MASK_BITS;
    receiver.tag = (lighting.first_tag + at.slot) | IS_TAG;
    receiver.point = light_snapped(light_varying.xy);
    if HAS_NORMALS {
        let normal = surface_normal(at, point);
        let tilt = light_axes_varying.xy * normal.x + light_axes_varying.zw * normal.y;
        // A shear changes the length of the tilt.
        let turned = vec3f(tilt * sqrt(dot(normal.xy, normal.xy) / max(dot(tilt, tilt), 1e-12)), normal.z);
        receiver.normal = turned * inverseSqrt(max(dot(turned, turned), 1e-12));
    }
    // Just above the foot, so that a wall's tile stands inside its own cell.
    let floor_y = light_snapped(light_varying.zw - lighting.half_pixel).y;
    let stands = (rules & (RULE_UPRIGHT | RULE_FLAT)) == RULE_UPRIGHT || (IS_Y_SORTED && (rules & RULE_FLAT) == 0u);
    receiver.height = select(0.0, max(floor_y - receiver.point.y, 0.0), MAY_STAND && stands);
    receiver.to_foot = select(0.0, light_varying.z - receiver.point.x, MAY_STAND && stands && receiver.point.y < light_varying.w);
    return receiver;
}

fn light_ambient(rules: u32) -> vec3f {
    return select(vec3f(0.0), lighting.ambient, (rules & MASK_BITS) != 0u);
}

fn light_linear(color: vec3f) -> vec3f {
    return select(decode_srgb(color), color, LINEAR_TARGET);
}

fn light_encoded(light: vec3f) -> vec3f {
    return select(encode_srgb(light), light, LINEAR_TARGET);
}

// Noise of under half an eighth bit, which hides the bands in a dark gradient and leaves an exact colour as it is.
fn light_dithered(color: vec3f, pixel: vec2f) -> vec3f {
    let noise = (fract(52.982918 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))) - 0.5) * (0.9 / 255.0);
    let slope = select(vec3f(1.0), max(2.275 * pow(max(color, vec3f(1e-9)), vec3f(0.583)), vec3f(0.0774)), LINEAR_TARGET);
    return color + clamp(slope * noise, -abs(color), abs(color));
}

// For a custom shader that applies the light itself.
fn light_for_shader(at: Fragment) -> vec3f {
    let rules = light_rules(at.slot);
    let light = light_ambient(rules) + lights_on(light_receiver(at, surface_point(at), rules));
    return select(light_encoded(light), vec3f(1.0), (rules & RULE_UNLIT) != 0u);
}

fn light_color(at: Fragment, color: vec4f) -> vec4f {
    let point = surface_point(at);
    let rules = light_rules(at.slot);
    if (color.a <= 0.0) | ((rules & RULE_UNLIT) != 0u) {
        return color;
    }
    var direct = vec3f(0.0);
    var light = vec3f(1.0);
    if !SHADER_APPLIES_LIGHT {
        direct = lights_on(light_receiver(at, point, rules));
        light = light_ambient(rules) + direct;
    }
    let own = surface_paint(color.rgb);
    var sum = light_linear(color.rgb - own) * light;
    if HAS_EMISSION {
        let glow = surface_glow(at, point);
        sum += light_linear(glow.rgb) * glow.a;
    }
    let shown = light_encoded(sum);
    return vec4f(own + select(shown, light_dithered(shown, at.pixel), !HAS_BANDS && !HAS_PIXEL_GRID && any(direct > vec3f(0.0))), color.a);
}
