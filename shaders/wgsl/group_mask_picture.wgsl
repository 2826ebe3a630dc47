fn mask_color(in: Varyings, pixel: vec2f) -> vec4f {
    return read_picture(mask_texture, Picture(in.mask_first, in.mask_second), pixel);
}
