// For a store in which no container has dissolved.

const DISSOLVES_GROUPS = false;

fn dissolve_point_in_group(at: Fragment) -> vec2f {
    return at.point;
}
