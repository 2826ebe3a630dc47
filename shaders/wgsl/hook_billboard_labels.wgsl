// A glyph has its label's position already, since billboards are sorted by their own.
fn labels_vertex(quad: ptr<function, Quad>) {
    let link = parent_link((*quad).slot);
    if link != 0u {
        let look = load_look(link - 1u);
        let pose = run_pose_hooks(link - 1u, Pose(axes_of(look), vec2f(0.0), false));
        (*quad).visible &= is_shown(look);
        (*quad).pivot += effect_inverse((*quad).axes) * pose.pivot;
        set_axes(quad, pose.axes * (*quad).axes);
        (*quad).tint *= from_srgb(unpack4x8unorm(look.tint));
    }
}
