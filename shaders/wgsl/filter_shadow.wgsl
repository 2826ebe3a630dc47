// The values are the colour, and then the offset and the strength. The second picture is the first, blurred.
fn filtered(pixel: vec2f) -> vec4f {
    let own = first(pixel);
    let shadow = premultiply(from_srgb(value(0u))) * saturate(second(pixel - value(1u).xy).a * value(1u).z);
    return own + shadow * (1.0 - own.a);
}
