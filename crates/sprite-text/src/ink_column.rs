//! Hands each glyph's ink to the shader, in a store of any family. A store of plain pictures gets none of this.

use bytemuck::NoUninit;
use spriggan_sprite_store::{Attribute, Family, Growth, Phase, Quad, Quads, ShaderHook, Slots, Twin};

#[cfg(feature = "truetype")]
use crate::curve_table::CurveTable;
use crate::ink::{FAR, Ink, Shape};

const HINTED: u32 = 8;
const FLAT: u32 = 16;
const HOLLOW: u32 = 32;
#[cfg(feature = "truetype")]
const CURVES: u32 = 6;
#[cfg(feature = "truetype")]
const SHAPE: u32 = 7;

/// A row of `glyph` in `glyph.wgsl`.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
struct Row {
    flags: u32,
    data: u32,
    spread: f32,
    blur: f32,
    bounds: [f32; 4],
    shown: [f32; 2],
}

impl Attribute for Row {
    const NAME: &'static str = "glyph";
    const DEFAULT: Self = Self { flags: 0, data: 0, spread: 0.0, blur: 0.0, bounds: [0.0; 4], shown: [0.0; 2] };
}

/// What the store's hook was made for.
#[derive(Clone, Copy, Debug, Default)]
struct Hooked {
    /// The furthest that a glyph reaches.
    reach: f32,
    blend_ignores_alpha: bool,
}

/// Gives a slot its ink, or with `None` makes it an ordinary sprite.
pub(crate) fn set_ink<F: Family>(slots: &mut Slots<F>, slot: usize, ink: Option<&Ink>) {
    let Some(ink) = ink.filter(|ink| !ink.is_plain()) else { return slots.set_attribute(slot, Row::DEFAULT) };
    if slots.extension::<Hooked>().is_none_or(|hooked| hooked.reach < ink.reach()) {
        // With room to spare, so that a glow which swells does not set the hook in every frame.
        set_hook(slots, 2.0 * ink.reach());
    }
    let (shape, data, bounds) = match &ink.shape {
        Shape::Picture => (1, 0, [0.0; 4]),
        Shape::Pixels => (2, 0, [0.0; 4]),
        Shape::Reduced => (3, 0, [0.0; 4]),
        Shape::Field(range) => (4, range.to_bits(), [0.0; 4]),
        Shape::Rectangle => (5, 0, [0.0; 4]),
        #[cfg(feature = "truetype")]
        Shape::Curves(curves, bounds) => {
            let start = slots.column_or_default::<CurveTable>().start_of(curves);
            (CURVES, start, [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y])
        }
    };
    // The upper half of an `f32` is precise enough.
    let hollow = ink.hollow.map_or(0, |alpha| HOLLOW | alpha.to_bits() & 0xffff_0000);
    let flags = shape | (HINTED * u32::from(ink.is_hinted)) | (FLAT * u32::from(ink.is_flat)) | hollow;
    slots.set_attribute(
        slot,
        Row { flags, data, spread: ink.spread, blur: ink.blur, bounds, shown: ink.share.unwrap_or([-FAR, FAR]) },
    );
}

/// Whether any slot of a store has ever had ink.
pub(crate) fn has_ink<F: Family>(slots: &Slots<F>) -> bool {
    slots.extension::<Hooked>().is_some()
}

fn set_hook<F: Family>(slots: &mut Slots<F>, reach: f32) {
    let source = cfg_select! {
        feature = "truetype" => spriggan_shaders::HOOK_GLYPH_WITH_CURVES,
        _ => spriggan_shaders::HOOK_GLYPH,
    };
    #[cfg(feature = "truetype")]
    slots.column_or_default::<CurveTable>();
    let blend_ignores_alpha = slots.blend.ignores_alpha();
    let source = [
        if blend_ignores_alpha { "const GLYPH_WEIGHS_COLOR=true;" } else { "const GLYPH_WEIGHS_COLOR=false;" },
        source,
    ]
    .concat();
    let twin = &const { Twin::<F> { vertex: Some(grow), prepare: Some(before_draw), ..Twin::NONE } };
    // After containers, which decide how large a pixel is, and before effects, which work on what it has covered.
    let hook = ShaderHook::new(Row::NAME, source).vertex().corner().texel().phase(Phase::Containers).order(1);
    slots.set_hook(hook.keeps_opaque().growth(Growth { absolute: reach, ..Growth::NONE }).twin(twin));
    *slots.extension_or_default() = Hooked { reach, blend_ignores_alpha };
}

fn before_draw<F: Family>(slots: &mut Slots<F>) {
    let hooked: Hooked = *slots.extension_or_default();
    if hooked.blend_ignores_alpha != slots.blend.ignores_alpha() {
        set_hook(slots, hooked.reach);
    }
    #[cfg(feature = "truetype")]
    tidy_curves(slots);
}

fn grow<F: Family>(quads: &Quads<'_, F>, slot: usize, quad: &mut Quad) {
    let Row { spread, blur, .. } = quads.slots().attribute(slot);
    if spread + blur > 0.0 {
        let margin = (spread + blur) / quads.slots().looks()[slot].size();
        quad.region = [quad.region[0] - margin, quad.region[1] + margin];
    }
}

/// Drops the outlines that no glyph shows, once there are enough of them.
#[cfg(feature = "truetype")]
fn tidy_curves<F: Family>(slots: &mut Slots<F>) {
    let Some(old) = slots.column_mut::<CurveTable>().and_then(CurveTable::empty_if_large) else { return };
    for slot in 0..slots.len() {
        let row: Row = slots.attribute(slot);
        if let Some(curves) = old.at(row.data).filter(|_| row.flags & SHAPE == CURVES) {
            let data = slots.column_or_default::<CurveTable>().start_of(curves);
            slots.set_attribute(slot, Row { data, ..row });
        }
    }
    slots.column_or_default::<CurveTable>().allow_to_double();
}
