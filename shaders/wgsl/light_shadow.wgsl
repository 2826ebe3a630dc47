// Shadows are worked out from the occluders' own edges, so they have no texels, and a penumbra is as wide as it should be. The
// twin of this is `beam.rs`.
//
// A light's shadow is two texels of heading, two words for each bin, its edges, their heights, and the bins' lists of edges. Its
// places are measured from the light, and its offsets from its own start.

const SHADOW_FIRST_BIN = 2u;
// An entry of a list is the texel of an edge, two flags, and how near the edge comes to the light. They go from near to far.
const EDGE_TEXEL_MASK = 0x3ffffu;
const EDGE_IS_CIRCLE = 1u << 18u;
const EDGE_IS_LOW = 1u << 19u;
const EDGE_NEAR_SHIFT = 20u;
// An upright sprite is not shaded by what it stands in, within so many times the distance to its foot.
const OWN_OCCLUDER_REACH = 3.0;

struct ShadowCaster {
    flags: u32,
    first_texel: u32,
    // From the receiver to the light's position, and the way that the light comes from.
    offset: vec2f,
    towards: vec2f,
    height: f32,
    range: f32,
}

// The rays from one pixel to all of a light.
struct Beam {
    origin: vec2f,
    direction: vec2f,
    length: f32,
    // How much its half width grows, and how much it climbs, in a unit of its length.
    spread: f32,
    rise: f32,
    fades: bool,
}

// What hides the light, as intervals of its width. Their sum is exact unless they overlap, and their hull unless they leave a
// gap. The bits, one for each 32nd that any touches, find the gaps when they do both.
struct Cover {
    sum: f32,
    hull: vec2f,
    bits: u32,
}

fn shadow_cross(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

fn shadow_bits(interval: vec2f) -> u32 {
    let cells = vec2u(min(interval * 32.0, vec2f(31.0)));
    return (0xffffffffu << cells.x) & (0xffffffffu >> (31u - cells.y));
}

// WebGL2 has no `countOneBits`.
fn shadow_count(bits: u32) -> u32 {
    let pairs = bits - ((bits >> 1u) & 0x55555555u);
    let nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return (((nibbles + (nibbles >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u;
}

// From 0 to 1 for a whole turn. It grows with the angle, and takes no arctangent.
fn shadow_turn(direction: vec2f) -> f32 {
    let quarters = direction.x / (abs(direction.x) + abs(direction.y));
    return select(0.25 - 0.25 * quarters, 0.75 + 0.25 * quarters, direction.y < 0.0);
}

fn shadow_add_edge(cover: ptr<function, Cover>, caster: ShadowCaster, beam: Beam, receiver: Receiver, entry: u32) {
    let edge = light_floats(caster.first_texel + (entry & EDGE_TEXEL_MASK));
    let is_circle = (entry & EDGE_IS_CIRCLE) != 0u;
    let center = edge.xy - beam.origin;
    var a = center;
    var b = edge.zw - beam.origin;
    var faces_foot = shadow_cross(a, b) < receiver.to_foot * (b.y - a.y);
    if is_circle {
        // It hides what the chord between its two tangents does.
        let inverse = 1.0 / max(dot(center, center), 1e-30);
        let outside = saturate(1.0 - edge.z * edge.z * inverse);
        let half = vec2f(-center.y, center.x) * (edge.z * sqrt(outside * inverse));
        faces_foot = distance(center, vec2f(receiver.to_foot, 0.0)) > edge.z;
        a = center * outside + half;
        b = center * outside - half;
    }
    // Along the beam and across it, and cut to its length.
    let start = vec2f(dot(beam.direction, a), shadow_cross(beam.direction, a));
    let step = vec2f(dot(beam.direction, b), shadow_cross(beam.direction, b)) - start;
    let nearest = select(min(OWN_OCCLUDER_REACH * abs(receiver.to_foot), beam.length), 0.0, faces_foot);
    let cut = saturate((vec2f(nearest, beam.length) - start.x) / select(step.x, 1e-20, abs(step.x) < 1e-20));
    let widths = max(lighting.half_pixel + beam.spread * (start.x + cut * step.x), vec2f(1e-20));
    let across = saturate(0.5 + 0.5 * (start.y + cut * step.y) / widths);
    // The share of a glowing ball that lies to one side.
    let ends = across * across * (3.0 - 2.0 * across);
    let hidden = vec2f(min(ends.x, ends.y), max(ends.x, ends.y));
    // Only an edge that faces the receiver counts, so a wall does not shade itself.
    if (shadow_cross(a, b) >= 0.0) | (hidden.x >= hidden.y) {
        return;
    }
    var weight = 1.0;
    if (entry & EDGE_IS_LOW) != 0u {
        var reach = start.x + step.x * saturate(-start.y / select(step.y, 1e-20, abs(step.y) < 1e-20));
        let aside = shadow_cross(beam.direction, center);
        reach = select(reach, dot(beam.direction, center) - sqrt(max(edge.z * edge.z - aside * aside, 0.0)), is_circle);
        reach = clamp(reach, 0.0, beam.length);
        let top = bitcast<f32>(light_word(4u * caster.first_texel + light_data(caster.first_texel).y + (entry & EDGE_TEXEL_MASK)));
        let blur = max((lighting.half_pixel + beam.spread * reach) * sqrt(1.0 + beam.rise * beam.rise), 1e-12);
        weight = smoothstep(-1.0, 1.0, (top - receiver.height - beam.rise * reach) / blur);
        weight *= select(1.0, saturate(4.0 - 4.0 * reach / beam.length), beam.fades);
    }
    if weight > 0.0 {
        (*cover).sum += (hidden.y - hidden.x) * weight;
        (*cover).hull = vec2f(min((*cover).hull.x, hidden.x), max((*cover).hull.y, hidden.y));
        (*cover).bits |= shadow_bits(hidden);
    }
}

// How much of a light no occluder hides.
fn shadow_left(caster: ShadowCaster, receiver: Receiver) -> f32 {
    let bin_bits = caster.flags >> SHADOW_BITS_SHIFT;
    let bin_count = f32(1u << bin_bits);
    let ground = vec2f(0.0, receiver.height) - caster.offset;
    var beam: Beam;
    var bin: u32;
    // The receiver's distance from the light, in ranges.
    var depth = 0.5;
    if (caster.flags & LIGHT_IS_DIRECTIONAL) != 0u {
        // Its bins are a square grid, across its rays and along them.
        beam = Beam(ground, caster.towards, caster.range, 0.0, caster.height, true);
        let grid = light_floats(caster.first_texel + 1u);
        let place = (vec2f(shadow_cross(beam.direction, ground), -dot(beam.direction, ground)) - grid.xy) * grid.zw;
        let cell = vec2u(clamp(place, vec2f(0.0), vec2f(bin_count - 1.0)));
        bin = (cell.y << bin_bits) + cell.x;
    } else {
        let away = max(length(ground), 1e-15);
        let outwards = select(ground / away, vec2f(1.0, 0.0), away <= 1e-15);
        // The foot of a sprite that is in range may not be.
        let reach = min(away, caster.range);
        beam = Beam(outwards * reach, -outwards, reach, 0.0, (caster.height - receiver.height) / away, false);
        bin = u32(min(shadow_turn(outwards) * bin_count, bin_count - 1.0));
        depth = reach / caster.range;
    }
    // Where its list is; and the depths before which all is lit, and beyond which all is dark.
    let heading = light_pair(2u * (caster.first_texel + SHADOW_FIRST_BIN) + bin);
    let limits = unpack2x16unorm(heading.y);
    let is_dark = depth - OWN_OCCLUDER_REACH * abs(receiver.to_foot) / caster.range > limits.y;
    if (depth <= limits.x) | is_dark {
        return f32(!is_dark);
    }

    beam.spread = (light_floats(caster.first_texel).x - lighting.half_pixel) / beam.length;
    let deepest = u32(depth * 4095.0);
    var cover = Cover(0.0, vec2f(1.0, 0.0), 0u);
    var next = 4u * caster.first_texel + heading.x;
    for (var entry = light_word(next); (entry != 0u) & ((entry >> EDGE_NEAR_SHIFT) <= deepest); entry = light_word(next)) {
        shadow_add_edge(&cover, caster, beam, receiver, entry);
        if (min(cover.sum, cover.hull.y - cover.hull.x) > 0.999) & (cover.bits == 0xffffffffu) {
            return 0.0;
        }
        next++;
    }
    let gaps = f32(shadow_count(shadow_bits(cover.hull) & ~cover.bits)) / 32.0;
    let hidden = min(cover.sum, max(cover.hull.y - cover.hull.x - gaps, 0.0));
    // Where two edges meet, rounding leaves a crack.
    return saturate(1.0 - hidden * 1.001);
}
