// A texel keeps its own colour up to the pixel that its edge crosses, and there it is mixed with its neighbour by how
// much of that pixel each covers.
fn smooth_pixels_texel(at: Fragment, texel: vec4f) -> vec4f {
    let size = source_size(at.frame);
    let trim = at.frame.trim;
    let point = (at.frame_point - trim.xy) * size;
    let edge = floor(point + 0.5);
    let across = (point - edge) / clamp(fwidth(at.point) * size, vec2f(1e-5), vec2f(1.0));
    let moved = trim.xy + (edge + clamp(across, vec2f(-0.5), vec2f(0.5))) / size;
    let is_inside = (at.frame_point >= trim.xy) & (at.frame_point <= trim.zw);
    return sample_frame(at, select(at.frame_point, clamp(moved, trim.xy, trim.zw), is_inside));
}
