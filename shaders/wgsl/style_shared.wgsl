fn style_of(slot: u32) -> Style {
    return Style(uniforms.batch.kept_alpha.x, LIT, false, false, false);
}
