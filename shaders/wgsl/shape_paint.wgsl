// A gradient is how many stops it has, under a bit for a radial one; its start or centre; its step, which gives how far along it
// a point is; and then the place and the colour of each stop.

const SHAPE_IS_RADIAL = 1u << 31u;

fn shape_stop(word: u32) -> vec4f {
    return convert_alpha(unpack4x8unorm(extra_u32(word + 1u)), false, true);
}

// With straight alpha. Stops are mixed in sRGB, each weighted by its alpha, so that a fade to clear does not darken.
fn shape_paint(record: u32, word: u32, is_gradient: bool, place: vec2f) -> vec4f {
    if (SHAPE_FORMS & (1u << SHAPE_ANY_GRADIENT)) == 0u || !is_gradient {
        return extra_color(record + word);
    }
    let gradient = record + extra_u32(record + word);
    let header = extra_u32(gradient);
    let offset = (place - extra_vec2(gradient + 1u)) * extra_vec2(gradient + 3u);
    let along = select(offset.x + offset.y, length(offset), header >= SHAPE_IS_RADIAL);
    let last = gradient + 3u + 2u * (header & ~SHAPE_IS_RADIAL);
    var stop = gradient + 5u;
    while stop < last && extra_f32(stop + 2u) <= along {
        stop += 2u;
    }
    let next = min(stop + 2u, last);
    let share = saturate((along - extra_f32(stop)) / max(extra_f32(next) - extra_f32(stop), 1e-9));
    return from_srgb(convert_alpha(mix(shape_stop(stop), shape_stop(next), share), true, false));
}
