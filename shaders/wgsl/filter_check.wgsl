// Stands in for the pass while a custom filter is checked, so that nothing private is in its reach.

fn filter_sample(uv: vec2f) -> vec4f {
    return vec4f(0.0);
}

fn from_srgb(color: vec4f) -> vec4f {
    return vec4f(0.0);
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(0.0);
}

fn unpremultiply(color: vec4f) -> vec4f {
    return vec4f(0.0);
}
