// Moves a quad to where `owner` is in its layer, as containers place that without their effects.
fn screen_size_anchor(quad: ptr<function, Quad>, owner: u32) -> ScreenSizeAnchor {
    var position = load_position(owner);
    var axes = axes_of(load_look(owner));
    var link = parent_link(owner);
    while link != 0u {
        let outer = axes_of(load_look(link - 1u));
        position = load_position(link - 1u) + outer * position;
        axes = outer * axes;
        link = parent_link(link - 1u);
    }
    let to_sprite = (*quad).position - position;
    (*quad).position = position;
    let turn = uniforms.view.to_screen.xy;
    return ScreenSizeAnchor(to_sprite, normalize(vec2f(turn.x, -turn.y)), axes);
}
