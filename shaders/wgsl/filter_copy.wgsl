// Into texels of twice the size, this one read is the mean of four.
fn filtered(pixel: vec2f) -> vec4f {
    return first(pixel);
}
