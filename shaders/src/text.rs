//! Glyphs that are more than pictures.

/// The hook that draws distance fields, sharp pixels, underlines, and the outlines, shadows and glows of any glyph.
pub const HOOK_GLYPH: &str = wgsl!("glyph.wgsl", "glyph_picture.wgsl", "glyph_no_curves.wgsl");
/// The same, and glyphs that are made of curves.
pub const HOOK_GLYPH_WITH_CURVES: &str = wgsl!("glyph.wgsl", "glyph_picture.wgsl", "glyph_curves.wgsl");
/// The hook that passes the scale, turn and tint of a label that is a billboard down to its glyphs.
pub const HOOK_BILLBOARD_LABELS: &str = wgsl!("hook_billboard_labels.wgsl");
