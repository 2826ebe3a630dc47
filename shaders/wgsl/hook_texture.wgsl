// A template for each texture of a hook. The composer fills in its name, and the two numbers that are both its
// bindings and its bits of `TEXTURE_KINDS`.

@group(1) @binding(FIRST) var NAME_texture: texture_2d<f32>;
@group(1) @binding(SECOND) var NAME_sampler: sampler;

fn NAME_sample(uv: vec2f) -> vec4f {
    let texel = textureSampleLevel(NAME_texture, NAME_sampler, uv, 0.0);
    return convert_texel(texel, ((TEXTURE_KINDS >> FIRST) & 1u) != 0u, ((TEXTURE_KINDS >> SECOND) & 1u) != 0u, false);
}
