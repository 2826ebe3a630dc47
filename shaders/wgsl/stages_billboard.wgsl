// What billboards add to the hooked path. Another piece supplies `last_stage`.

fn first_stage(at: ptr<function, Fragment>) {
    if style_of((*at).slot).nearest {
        // At a texel's centre, a linear filter reads that texel alone.
        let trim = (*at).frame.trim;
        let size = source_size((*at).frame);
        let texel = floor(min((*at).frame_point - trim.xy, trim.zw - trim.xy - 0.5 / size) * size);
        let is_inside = all((*at).frame_point <= trim.zw);
        (*at).frame_point = select((*at).frame_point, trim.xy + (texel + 0.5) / size, is_inside);
    }
}
