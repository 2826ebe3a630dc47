fn mask_color(in: Varyings, pixel: vec2f) -> vec4f {
    return vec4f(1.0);
}
