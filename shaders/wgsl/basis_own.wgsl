// The twin of `Orientation::basis`, for a system whose billboards have orientations of their own.

const FACING = 1u;
const AXIS_LOCKED = 2u;
const FIXED = 3u;
const AXIS_PROJECTED = 4u;

fn turned_by(quaternion: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, vector) + quaternion.w * vector);
}

fn basis_of(slot: u32) -> mat2x3f {
    let value = extra_vec4(orientation_column(slot));
    let to_view = uniforms.view.system.view_from_world;
    let mirror = uniforms.view.system.mirror;
    let axis = to_view * value.xyz;
    let across = vec3f(axis.y, -axis.x, 0.0) * mirror;
    let projected = vec3f(1.0, 0.0, 0.0) - axis * axis.x;
    switch extra_u32(orientation_column(slot) + 4u) {
        case FACING: {
            return mat2x3f(1.0, 0.0, 0.0, 0.0, -mirror, 0.0);
        }
        case AXIS_LOCKED: {
            return mat2x3f(normalize(select(across, projected, length(across) < 1e-3)), -axis);
        }
        case AXIS_PROJECTED: {
            return mat2x3f(normalize(select(projected, across, length(projected) < 1e-3)), -axis);
        }
        case FIXED: {
            return to_view * mat2x3f(turned_by(value, vec3f(1.0, 0.0, 0.0)), turned_by(value, vec3f(0.0, -1.0, 0.0)));
        }
        default: {
            return uniforms.view.system.basis;
        }
    }
}
