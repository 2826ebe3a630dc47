// The values are the matrix's five columns, and then the brightest that a channel may get.
fn filtered(pixel: vec2f) -> vec4f {
    let original = first(pixel);
    let color = mat4x4f(value(0u), value(1u), value(2u), value(3u)) * to_artists(original) + value(4u);
    return from_artists(clamp(color, vec4f(0.0), value(5u)), original);
}
