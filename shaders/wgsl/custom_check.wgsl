// Stands in for the pipeline while a custom shader is checked, so that nothing private is in its reach.

fn sprite_sample(uv: vec2f) -> vec4f {
    return vec4f(0.0);
}

fn atlas_sample(atlas_uv: vec2f) -> vec4f {
    return vec4f(0.0);
}

fn from_srgb(color: vec4f) -> vec4f {
    return color;
}
