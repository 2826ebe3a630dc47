// A tight glow and a wide one. Light covers nothing, so the alpha stays.
fn filtered(pixel: vec2f) -> vec4f {
    return first(pixel) + vec4f((second(pixel).rgb + third(pixel).rgb) * (0.5 * value(0u).x), 0.0);
}
