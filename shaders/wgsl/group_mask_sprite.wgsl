// It is given the columns that map a pixel's offset into the picture, the pixel of that picture's corner, and the frame.
fn mask_color(in: Varyings, pixel: vec2f) -> vec4f {
    // The nudge settles a tie as the rasteriser would.
    let offset = pixel - in.mask_second.xy + 1.0 / 512.0;
    return atlas_color(u32(in.rest.x), in.mask_first.xy * offset.x + in.mask_first.zw * offset.y);
}
