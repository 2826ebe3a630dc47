// A row is the strength, the colour and the alpha threshold.
const NOTE_FILLED = 128u;

fn silhouette_vertex(quad: ptr<function, Quad>) {
    let row = silhouette_column(silhouette_owner((*quad).slot));
    if extra_u32(row) != 0u {
        (*quad).notes |= NOTE_FILLED | select(0u, NOTE_SEE_THROUGH, extra_color(row + 1u).a < 1.0);
    }
}

fn silhouette_color(at: Fragment, color: vec4f) -> vec4f {
    if (at.notes & NOTE_FILLED) == 0u {
        return color;
    }
    let row = silhouette_column(silhouette_owner(at.slot));
    if color.a <= extra_f32(row + 2u) * at.tint.a {
        return color;
    }
    let fill = extra_color(row + 1u);
    let strength = effect_fraction(row);
    return vec4f(paint(color.rgb, fill.rgb, strength), color.a * mix(1.0, fill.a, strength));
}
