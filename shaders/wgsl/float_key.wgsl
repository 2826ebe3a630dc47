// The twin of `float_key` in the sort. It goes by the bits, since compilers may assume that floats are never NaN.
fn float_key(value: f32) -> u32 {
    let bits = bitcast<u32>(value);
    let magnitude = bits & 0x7fffffffu;
    return select(0x80000000u + select(magnitude, 0u - magnitude, bits != magnitude), 0xffffffffu, magnitude > 0x7f800000u);
}
