// A row is the strength, the colour and the alpha threshold.
fn silhouette_color(at: Fragment, color: vec4f) -> vec4f {
    let row = silhouette_column(silhouette_owner(at.slot));
    if extra_u32(row) == 0u || color.a <= extra_f32(row + 2u) * at.tint.a {
        return color;
    }
    let fill = extra_color(row + 1u);
    let strength = effect_fraction(row);
    return vec4f(paint(color.rgb, fill.rgb, strength), color.a * mix(1.0, fill.a, strength));
}
