// How a drawable's own shader reads the atlas: premultiplied, in the target's space, and never a neighbouring frame.
fn atlas_color(index: u32, point: vec2f) -> vec4f {
    let frame = load_frame(index);
    let texel = min(max(locate(frame, point), frame.rect.xy + 0.5), frame.rect.zw - 0.5);
    let stored = read_page(texel / vec2f(textureDimensions(atlas_texture)), frame.layer, 0.0);
    let color = convert_texel(stored, LINEAR_TEXELS, PREMULTIPLIED_TEXELS, true);
    let is_inside = all((point >= frame.trim.xy) & (point <= frame.trim.zw) & (frame.trim.xy < frame.trim.zw));
    return select(vec4f(0.0), select(color, vec4f(1.0), (frame.flags & SOLID) != 0u), is_inside);
}
