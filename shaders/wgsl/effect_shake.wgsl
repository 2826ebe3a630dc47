// A row is the offset. Moving the pivot, and not the position, keeps a billboard in its own plane.
fn shake_pose(slot: u32, pose: Pose) -> Pose {
    let offset = extra_vec2(shake_column(slot));
    if all(offset == vec2f(0.0)) || determinant(pose.axes) == 0.0 {
        return pose;
    }
    return Pose(pose.axes, pose.pivot - effect_inverse(pose.axes) * offset, pose.has_picture);
}
