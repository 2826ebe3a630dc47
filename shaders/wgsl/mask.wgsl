// A frame's mask is a square of bits over its rectangle in the texture, a word to a row. A bit is set where the filter can
// reach a texel that is not opaque. The rest is the frame's opaque core, which may have any shape.

const OCCLUSION_MASK_SIDE = 32u;

fn occlusion_bits(first: u32, last: u32) -> u32 {
    return (0xffffffffu << first) & (0xffffffffu >> (OCCLUSION_MASK_SIDE - 1u - last));
}
