// An atlas of several textures. The composer declares them, with `read_texture` and `TEXTURE_SHIFT`. A `uv` is in
// fractions of the first, whichever is read.
fn read_page(uv: vec2f, layer: u32, level: f32) -> vec4f {
    let texel = uv * vec2f(textureDimensions(atlas_texture));
    return read_texture(layer >> TEXTURE_SHIFT, texel, layer & ((1u << TEXTURE_SHIFT) - 1u), level);
}
