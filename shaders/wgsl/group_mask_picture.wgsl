// Added light has no alpha, and still lets the group show.
fn mask_color(in: Varyings, pixel: vec2f) -> vec4f {
    let color = read_picture(mask_texture, Picture(in.mask_first, in.mask_second), pixel);
    return vec4f(color.rgb, coverage(color));
}
