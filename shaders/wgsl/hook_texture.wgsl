// A template for each texture of a hook. The composer puts its name for `$`, and for `#` and `?` the two numbers that
// are both its bindings and its bits of `TEXTURE_KINDS`.

@group(1) @binding(#) var $_texture: texture_2d<f32>;
@group(1) @binding(?) var $_sampler: sampler;

fn $_sample(uv: vec2f) -> vec4f {
    let texel = textureSampleLevel($_texture, $_sampler, uv, 0.0);
    return straight_texel(texel, ((TEXTURE_KINDS >> #) & 1u) != 0u, ((TEXTURE_KINDS >> ?) & 1u) != 0u);
}
