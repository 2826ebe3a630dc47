// Hands the light to a custom shader that calls `sprite_light`.
fn light_texel(at: Fragment, texel: vec4f) -> vec4f {
    custom_light = light_for_shader(at);
    return texel;
}
