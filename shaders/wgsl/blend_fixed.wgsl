fn finish(color: vec4f, shown: f32, pixel: vec2f) -> vec4f {
    // Screening and multiplying have no meaning above white.
    return select(color, saturate(color), CLAMPS) * shown;
}
