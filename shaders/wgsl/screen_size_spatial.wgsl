// A label's glyphs have its position already.
fn screen_size_anchor(quad: ptr<function, Quad>, owner: u32) -> ScreenSizeAnchor {
    return ScreenSizeAnchor(vec2f(0.0), vec2f(1.0, 0.0), axes_of(load_look(owner)));
}
