// Shadows are worked out from the occluders' own edges, so they have no texels, and a penumbra is as wide as it should be. The
// twin of this is `beam.rs`.
//
// A light's shadow is two texels of heading, two words for each bin, its edges, a height and an owner for each if any is partial,
// and the bins' lists. Its places are measured from the light, and its offsets from its own start. A depth is a distance from the
// light, in 65,535ths of its range.

const SHADOW_FIRST_BIN = 2u;
// An entry of a list is two words. The first is the texel of an edge, a count and two flags. If the count is not zero, the edge is
// the chord of a run of so many that follow it. The second is the least and the greatest depth of those. Lists go from near to far.
const EDGE_TEXEL_MASK = 0xfffffu;
const EDGE_COUNT_SHIFT = 20u;
const EDGE_IS_CIRCLE = 1u << 24u;
// It is low, or fades, or has an owner.
const EDGE_IS_PARTIAL = 1u << 25u;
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
    inverse_range: f32,
}

// The rays from one pixel to all of a light.
struct Beam {
    direction: vec2f,
    // Where the light's position is, along it and across it.
    light: vec2f,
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
    let cells = vec2u(interval * 31.999);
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
    let quarters = direction.x / max(abs(direction.x) + abs(direction.y), 1e-30);
    return select(0.25 - 0.25 * quarters, 0.75 + 0.25 * quarters, direction.y < 0.0);
}

fn shadow_along(direction: vec2f, offset: vec2f) -> vec2f {
    return vec2f(dot(direction, offset), shadow_cross(direction, offset));
}

// How much of the beam's height an edge hides, `reach` along it.
fn shadow_weight(caster: ShadowCaster, beam: Beam, receiver: Receiver, texel: u32, reach: f32) -> f32 {
    let top_and_owner = light_pair(2u * caster.first_texel + light_data(caster.first_texel).y + texel);
    if top_and_owner.y == receiver.tag {
        return 0.0;
    }
    let top = bitcast<f32>(top_and_owner.x);
    let blur = max((lighting.half_pixel + beam.spread * reach) * sqrt(1.0 + beam.rise * beam.rise), 1e-12);
    let weight = smoothstep(-1.0, 1.0, (top - receiver.height - beam.rise * reach) / blur);
    return weight * select(1.0, saturate(4.0 - 4.0 * reach / beam.length), beam.fades);
}

fn shadow_add_edge(cover: ptr<function, Cover>, caster: ShadowCaster, beam: Beam, receiver: Receiver, texel: u32, flags: u32) {
    let edge = light_floats(caster.first_texel + texel);
    let is_circle = HAS_CIRCLES && (flags & EDGE_IS_CIRCLE) != 0u;
    let center = shadow_along(beam.direction, edge.xy) + beam.light;
    let foot = receiver.to_foot * vec2f(beam.direction.x, -beam.direction.y);
    var a = center;
    var b = shadow_along(beam.direction, edge.zw) + beam.light;
    var faces_foot = shadow_cross(a - foot, b - foot) < 0.0;
    if is_circle {
        // It hides what the chord between its two tangents does.
        let inverse = 1.0 / max(dot(center, center), 1e-30);
        let outside = saturate(1.0 - edge.z * edge.z * inverse);
        let half = vec2f(-center.y, center.x) * (edge.z * sqrt(outside * inverse));
        faces_foot = dot(center - foot, center - foot) > edge.z * edge.z;
        a = center * outside + half;
        b = center * outside - half;
    }
    // It is cut to the beam's length. A circle's chord is behind its rim, from which a shadow fades.
    let furthest = beam.length + select(0.0, edge.z, is_circle && beam.fades);
    let step = b - a;
    let nearest = select(min(OWN_OCCLUDER_REACH * abs(receiver.to_foot), beam.length), 0.0, faces_foot || !MAY_STAND);
    let limits = saturate((vec2f(nearest, furthest) - a.x) * (1.0 / select(step.x, 1e-20, abs(step.x) < 1e-20)));
    let cut = vec2f(max(limits.x, limits.y), min(limits.x, limits.y));
    let widths = max(2.0 * lighting.half_pixel + 2.0 * beam.spread * (a.x + cut * step.x), vec2f(1e-20));
    let ends = saturate(0.5 + (a.y + cut * step.y) / widths);
    // They are the other way round where rays leave an occluder. Those do not count, so a wall does not shade itself.
    if ends.x >= ends.y {
        return;
    }
    var weight = 1.0;
    if HAS_PARTIAL_EDGES && (flags & EDGE_IS_PARTIAL) != 0u {
        let crossing = a.x + step.x * saturate(-a.y / select(step.y, 1e-20, abs(step.y) < 1e-20));
        let reach = select(crossing, center.x - sqrt(max(edge.z * edge.z - center.y * center.y, 0.0)), is_circle);
        weight = shadow_weight(caster, beam, receiver, texel, clamp(reach, 0.0, beam.length));
        if weight <= 0.0 {
            return;
        }
    }
    // The share of a glowing ball that lies to one side of each end.
    let hidden = ends * ends * (3.0 - 2.0 * ends);
    (*cover).sum += (hidden.y - hidden.x) * weight;
    (*cover).hull = vec2f(min((*cover).hull.x, hidden.x), max((*cover).hull.y, hidden.y));
    (*cover).bits |= shadow_bits(hidden);
}

// `depths` are the receiver's, and the greatest at which nothing that it stands in can be.
fn shadow_of_list(caster: ShadowCaster, beam: Beam, receiver: Receiver, list: u32, depths: vec2u) -> f32 {
    var cover = Cover(0.0, vec2f(1.0, 0.0), 0u);
    var next = 2u * caster.first_texel + list;
    var entry = light_pair(next);
    var edge = 0u;
    while (entry.x != 0u) & ((entry.y & 0xffffu) <= depths.x) {
        // From beyond a run, its chord hides just what its edges do.
        let count = select((entry.x >> EDGE_COUNT_SHIFT) & 15u, 0u, depths.y > entry.y >> 16u);
        shadow_add_edge(&cover, caster, beam, receiver, (entry.x & EDGE_TEXEL_MASK) + count - edge, entry.x);
        if (min(cover.sum, cover.hull.y - cover.hull.x) > 0.999) & (cover.bits == 0xffffffffu) {
            return 0.0;
        }
        edge++;
        if edge >= count {
            edge = 0u;
            next++;
            entry = light_pair(next);
        }
    }
    var hull = cover.hull.y - cover.hull.x;
    // Two intervals or more may have both overlapped and left a gap.
    if (cover.sum > 0.0) & (cover.sum != hull) {
        hull -= f32(shadow_count(shadow_bits(cover.hull) & ~cover.bits)) / 32.0;
    }
    // Where two edges meet, rounding leaves a crack.
    return saturate(1.0 - min(cover.sum, hull) * 1.001);
}

// How much of a light no occluder hides.
fn shadow_left(caster: ShadowCaster, receiver: Receiver) -> f32 {
    let bin_bits = caster.flags >> SHADOW_BITS_SHIFT;
    let is_directional = HAS_SUNS && (caster.flags & LIGHT_IS_DIRECTIONAL) != 0u;
    let to_light = caster.offset - vec2f(0.0, receiver.height) + vec2f(1e-15, 0.0);
    let inverse_distance = inverseSqrt(max(dot(to_light, to_light), 1e-30));
    // The foot of a sprite that is in range may not be.
    let reach = min(dot(to_light, to_light) * inverse_distance, caster.range);
    var beam = Beam(to_light * inverse_distance, vec2f(reach, 0.0), reach, 0.0, (caster.height - receiver.height) * inverse_distance, false);
    var bin = min(u32(shadow_turn(-to_light) * 65536.0), 65535u) >> (16u - bin_bits);
    var depths = vec2u(vec2f(reach, max(reach - OWN_OCCLUDER_REACH * abs(receiver.to_foot), 0.0)) * (65535.0 * caster.inverse_range));
    depths.y = select(depths.x, depths.y, MAY_STAND);
    if is_directional {
        // Its bins are a square grid, across its rays and along them, and it has no depths.
        beam = Beam(caster.towards, shadow_along(caster.towards, to_light), caster.range, 0.0, caster.height, true);
        let grid = light_floats(caster.first_texel + 1u);
        let place = (vec2f(-beam.light.y, beam.light.x) - grid.xy) * grid.zw;
        let cell = vec2u(clamp(place, vec2f(0.0), vec2f(f32((1u << bin_bits) - 1u))));
        bin = (cell.y << bin_bits) + cell.x;
        depths = vec2u(1u, 0u);
    }
    // Where its list is; and the depths up to which all is lit, and beyond which all is dark.
    let heading = light_pair(2u * (caster.first_texel + SHADOW_FIRST_BIN) + bin);
    let is_dark = depths.y > heading.y >> 16u;
    if (depths.x <= (heading.y & 0xffffu)) | is_dark {
        return f32(!is_dark);
    }
    let radius = light_floats(caster.first_texel).x;
    beam.spread = (radius - lighting.half_pixel) / max(beam.length, 1e-15);
    let left = shadow_of_list(caster, beam, receiver, heading.x, depths);
    // In pixel art, a hard shadow has no half tones.
    return select(left, round(left), HAS_PIXEL_GRID && radius == 0.0);
}
