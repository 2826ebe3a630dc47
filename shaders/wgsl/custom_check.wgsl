// Stands in for the pipeline while a custom shader is checked, so that nothing private is in its reach.

fn sprite_sample(uv: vec2f) -> vec4f {
    return vec4f(0.0);
}

fn atlas_sample(atlas_uv: vec2f) -> vec4f {
    return vec4f(0.0);
}

@fragment
fn spriggan_check() -> @location(0) vec4f {
    return user_fragment(SpriteFragment());
}
