// Reads an array that is a texture: four words to a texel, row after row. The composer supplies
// `ARRAY_ROW_TEXELS`.

fn array_texel(texels: texture_2d<u32>, index: u32) -> vec4u {
    return textureLoad(texels, vec2u(index % ARRAY_ROW_TEXELS, index / ARRAY_ROW_TEXELS), 0);
}

// By selects, since some compilers copy a vector to memory to index it.
fn array_word(texels: texture_2d<u32>, word: u32) -> u32 {
    let pair = array_pair(texels, word / 2u);
    return select(pair.x, pair.y, (word & 1u) != 0u);
}

fn array_pair(texels: texture_2d<u32>, index: u32) -> vec2u {
    let texel = array_texel(texels, index / 2u);
    return select(texel.xy, texel.zw, (index & 1u) != 0u);
}

// Four words from any word on. The second texel is that of `last`, so that nothing past the array is read.
fn array_words(texels: texture_2d<u32>, word: u32, last: u32) -> vec4u {
    let first = array_texel(texels, word / 4u);
    let second = array_texel(texels, last / 4u);
    let even = select(first, vec4u(first.zw, second.xy), (word & 2u) != 0u);
    return select(even, vec4u(even.yzw, select(second.x, second.z, (word & 2u) != 0u)), (word & 1u) != 0u);
}
