fn glyph_curves_coverage(glyph: Glyph) -> f32 {
    return 0.0;
}

fn glyph_curves_distance(glyph: Glyph) -> f32 {
    return GLYPH_FAR;
}
