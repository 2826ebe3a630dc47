@group(0) @binding(1) var atlas_texture: texture_2d<f32>;

fn read_page(uv: vec2f, layer: u32, level: f32) -> vec4f {
    return textureSampleLevel(atlas_texture, atlas_sampler, uv, level);
}
