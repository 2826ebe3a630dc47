// A row of `dissolve_parts` maps a sprite's picture into the box around the group that it dissolves with.

const DISSOLVES_GROUPS = true;

fn dissolve_point_in_group(at: Fragment) -> vec2f {
    return effect_mapped(dissolve_parts_column(at.slot), at.point);
}
