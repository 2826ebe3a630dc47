// Adds up the lights that reach one point. They are in `light_data`: first their shadows, then four texels for each light, then a
// word for each cell of the view's grid, which says where its list of lights is. A list ends with a zero.

// Above a light's mask.
const LIGHT_IS_AMBIENT = 1u << 16u;
const LIGHT_IS_DIRECTIONAL = 1u << 17u;
const LIGHT_IS_SPOT = 1u << 18u;
const LIGHT_HAS_PICTURE = 1u << 19u;
const LIGHT_HAS_SHADOW = 1u << 20u;
const SHADOW_BITS_SHIFT = 24u;

struct Receiver {
    point: vec2f,
    // Zero if it takes light in full from any side.
    normal: vec3f,
    mask: u32,
    // The occluders that follow this sprite have it too.
    tag: u32,
    // For a sprite that stands upright: how far above the ground the point is, and how far along that the sprite's foot is.
    height: f32,
    to_foot: f32,
}

// By selects, since some compilers copy a vector to memory to index it.
fn light_pair(index: u32) -> vec2u {
    let texel = light_data(index / 2u);
    return select(texel.xy, texel.zw, (index & 1u) != 0u);
}

fn light_word(word: u32) -> u32 {
    let pair = light_pair(word / 2u);
    return select(pair.x, pair.y, (word & 1u) != 0u);
}

fn light_floats(texel: u32) -> vec4f {
    return bitcast<vec4f>(light_data(texel));
}

// `offset` is from the receiver to the light, in ranges.
fn light_picture(frame: u32, offset: vec2f, aim: vec2f, repeats: bool) -> vec3f {
    let point = 0.5 - 0.5 * vec2f(dot(aim, offset), aim.x * offset.y - aim.y * offset.x);
    let texel = map_texel(LIGHT_PICTURES, frame, select(point, fract(point), repeats), 0.0);
    return light_linear(texel.rgb) * texel.a;
}

fn light_from(record: u32, receiver: Receiver) -> vec3f {
    // Its place, the inverse of its range, and its flags.
    let head = light_data(record);
    let flags = head.w;
    let offset = bitcast<vec2f>(head.xy) - receiver.point;
    let in_ranges = offset * bitcast<f32>(head.z);
    let left = 1.0 - dot(in_ranges, in_ranges);
    if (left <= 0.0) | ((flags & receiver.mask) == 0u) {
        return vec3f(0.0);
    }
    // Its colour and falloff; and its height, range, shadow and picture.
    var color = light_floats(record + 1u);
    let rest = light_data(record + 2u);
    let height = bitcast<f32>(rest.x);
    let range = bitcast<f32>(rest.y);
    // The last pixel fades, for a light that has no falloff.
    var strength = min(pow(left, color.w), select(left * range * (0.25 / lighting.half_pixel), 1.0, left == 1.0));

    var towards = offset;
    if (flags & (LIGHT_IS_DIRECTIONAL | LIGHT_IS_SPOT | LIGHT_HAS_PICTURE)) != 0u {
        // The way that it points, and what maps a cosine onto the edge of its cone.
        let aim = light_floats(record + 3u);
        let is_directional = HAS_SUNS && (flags & LIGHT_IS_DIRECTIONAL) != 0u;
        // A cone lies on the ground, as a shadow does.
        let from_ground = offset - vec2f(0.0, receiver.height);
        let inside = saturate(aim.w - dot(from_ground, aim.xy) * inverseSqrt(max(dot(from_ground, from_ground), 1e-30)) * aim.z);
        strength *= inside * inside * (3.0 - 2.0 * inside);
        towards = select(offset, -aim.xy, is_directional);
        if HAS_PICTURES && (flags & LIGHT_HAS_PICTURE) != 0u {
            color *= vec4f(light_picture(rest.w, offset / range, aim.xy, is_directional), 1.0);
        }
    }
    if HAS_NORMALS {
        let ray = vec3f(towards, height);
        let cosine = saturate(dot(receiver.normal, ray) * inverseSqrt(max(dot(ray, ray), 1e-30)));
        strength *= select(cosine, 1.0, all(receiver.normal == vec3f(0.0)) | ((flags & LIGHT_IS_AMBIENT) != 0u));
    }
    if CASTS_SHADOWS && (((flags & LIGHT_HAS_SHADOW) != 0u) & (strength > 0.0)) {
        strength *= shadow_left(ShadowCaster(flags, rest.z, offset, towards, height, range, bitcast<f32>(head.z)), receiver);
    }
    if HAS_BANDS {
        // The eye sees about the square root.
        let band = floor(sqrt(strength) * lighting.bands + 0.5) / lighting.bands;
        strength = band * band;
    }
    return color.rgb * strength;
}

fn lights_on(receiver: Receiver) -> vec3f {
    let cell = vec2u(clamp(receiver.point * lighting.cells_per_unit, vec2f(0.0), lighting.last_cell));
    var next = light_word(lighting.first_cell + cell.y * (u32(lighting.last_cell.x) + 1u) + cell.x);
    var sum = vec3f(0.0);
    for (var record = light_word(next); record != 0u; record = light_word(next)) {
        sum += light_from(record, receiver);
        next++;
    }
    return sum;
}
