fn shine_color(at: Fragment, color: vec4f) -> vec4f {
    // The sprite's own row, or else that of a container around it.
    let row = shine_column(shine_owner(at.slot));
    let width = extra_f32(row);
    let light = extra_color(row + 2u);
    let along = (at.point.x + at.point.y) / 2.0;
    let strength = saturate(1.0 - abs(along - extra_f32(row + 1u)) / max(width, 1e-6));
    return vec4f(paint(color.rgb, light.rgb, light.a * strength), color.a);
}
