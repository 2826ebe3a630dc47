// What billboards add to the hooked path. Another piece supplies `lit`, `last_stage` and its `Output`, and
// another `soften`.

fn first_stage(at: ptr<function, Fragment>) {
    soften(at);
    if style_of((*at).slot).nearest {
        (*at).frame_point = nearest_point((*at).frame, (*at).frame_point + (*at).nudge * (*at).scroll.zw);
    }
}
