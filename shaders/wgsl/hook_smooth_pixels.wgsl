// A texel keeps its own colour up to the pixel that its edge crosses, and there it is mixed with its neighbour by how
// much of that pixel each covers.
fn smooth_pixels_point(at: Fragment) -> vec2f {
    let size = source_size(at.frame);
    let trim = at.frame.trim;
    let own = at.frame_point;
    let point = (own - trim.xy) * size;
    let edge = floor(point + 0.5);
    let across = (point - edge) / clamp(fwidth(at.point) * size, vec2f(1e-5), vec2f(1.0));
    let moved = trim.xy + (edge + saturate(across + 0.5) - 0.5) / size;
    return select(own, clamp(moved, trim.xy, trim.zw), (own >= trim.xy) & (own <= trim.zw));
}

fn smooth_pixels_texel(at: Fragment, texel: vec4f) -> vec4f {
    return sample_frame(at, smooth_pixels_point(at));
}
