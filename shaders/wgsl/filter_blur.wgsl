// The first value is the middle's weight. Each of the others is an offset that lies between two texels, and the weight of both.
fn filtered(pixel: vec2f) -> vec4f {
    return first(pixel) * value(0u).x + pair(pixel, value(1u)) + pair(pixel, value(2u)) + pair(pixel, value(3u))
        + pair(pixel, value(4u)) + pair(pixel, value(5u)) + pair(pixel, value(6u));
}

fn pair(pixel: vec2f, tap: vec4f) -> vec4f {
    return (first(pixel - tap.xy) + first(pixel + tap.xy)) * tap.z;
}
