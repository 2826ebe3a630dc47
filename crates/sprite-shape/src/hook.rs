use spriggan_shaders as wgsl;
use spriggan_sprite_store::{Family, Fragment, Phase, Quad, Quads, RecordKind, RecordPicture, ShaderHook, Slots, Twin};

use crate::record::{Head, IS_HAIRLINE, PATH, alpha_at};

/// What a store's hook was made for. It has code only for the forms that the store has had.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Hooked {
    forms: u32,
    blend_ignores_alpha: bool,
}

/// Has a store's hook draw these forms too.
pub(crate) fn allow_for<F: Family>(slots: &mut Slots<F>, forms: u32) {
    let old: Hooked = *slots.extension_or_default();
    let new @ Hooked { forms, blend_ignores_alpha } =
        Hooked { forms: old.forms | forms, blend_ignores_alpha: slots.blend.ignores_alpha() };
    if new == old {
        return;
    }
    let outlines =
        if cfg!(feature = "paths") && forms & 1 << PATH != 0 { wgsl::SHAPE_OUTLINES } else { wgsl::SHAPE_NO_OUTLINES };
    let source = format!(
        "const SHAPE_FORMS={forms}u;const SHAPE_WEIGHS_COLOR={blend_ignores_alpha};{}{outlines}",
        wgsl::HOOK_SHAPE
    );
    let twin = &const {
        Twin::<F> { vertex: Some(place), alpha: Some(alpha), prepare: Some(|slots| allow_for(slots, 0)), ..Twin::NONE }
    };
    // After containers, which decide how large a pixel is, and before effects, which work on what it has covered.
    let hook = ShaderHook::new("shape", source).vertex().corner().texel().phase(Phase::Containers).order(1);
    slots.set_hook(hook.keeps_opaque().twin(twin));
    *slots.extension_or_default() = new;
}

fn place<F: Family>(quads: &Quads<'_, F>, slot: usize, quad: &mut Quad) {
    if let Some(words) = quads.slots().record(slot, RecordKind::Shape) {
        let picture = RecordPicture::of(words);
        picture.apply(quad);
        let margin = hairline(quads, slot, words) / picture.size;
        quad.region = [-margin, 1.0 + margin];
    }
}

/// Half of the width of a shape's hairline in its own units, or zero.
fn hairline<F: Family>(quads: &Quads<'_, F>, slot: usize, words: &[u32]) -> f32 {
    let scale = || quads.slots().transform(slot).matrix2.determinant().abs().sqrt();
    let pixel = Head::of(words).has(IS_HAIRLINE).then(|| quads.pixel_for(slot)).filter(|&pixel| pixel > 0.0);
    pixel.map_or(0.0, |pixel| pixel / scale() / 2.0)
}

fn alpha<F: Family>(at: &Fragment<'_, F>, alpha: f32) -> f32 {
    at.quads
        .slots()
        .record(at.slot, RecordKind::Shape)
        .map_or(alpha, |words| alpha_at(words, at.point, hairline(at.quads, at.slot, words)))
}
