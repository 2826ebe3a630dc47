// A row is the scales along and across the axis, the axis, and the anchor, which is NaN for the pivot.
fn squash_pose(slot: u32, pose: Pose) -> Pose {
    let row = squash_column(slot);
    if extra_u32(row) == 0u || determinant(pose.axes) == 0.0 {
        return pose;
    }
    let scales = extra_vec2(row);
    let axis = extra_vec2(row + 2u);
    // A pose's units are fractions of the picture, in which a slanted axis has another slope.
    let size = vec2f(length(pose.axes[0]), length(pose.axes[1]));
    let turn = mat2x2f(axis / size, vec2f(-axis.y, axis.x) / size);
    let change = turn * mat2x2f(scales.x, 0.0, 0.0, scales.y) * effect_inverse(turn);

    let wanted = extra_vec2(row + 4u);
    let anchor = select(pose.pivot, wanted, pose.has_picture && all_finite(wanted.xyxy));
    return Pose(pose.axes * change, anchor - effect_inverse(change) * (anchor - pose.pivot), pose.has_picture);
}
