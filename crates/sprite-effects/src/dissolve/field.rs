//! Where a pattern lies on a group, and the twin of `effect_dissolve.wgsl`.

use bytemuck::NoUninit;
use spriggan_engine_core::{
    ColorSpace, Vec2,
    glam::{Affine2, BVec2, Vec2Swizzles, Vec3},
};
use spriggan_sprite_store::{Attribute, Family, Fragment, Quads, Slots};

use super::{Dissolve, Pattern};
use crate::{
    effect::{applied, owner},
    groups,
};

/// From a part's picture to the box around its group.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub(super) struct Part([f32; 6]);

impl Attribute for Part {
    const NAME: &'static str = "dissolve_parts";
    const DEFAULT: Self = Self([0.0; 6]);
}

pub(super) fn prepare<F: Family>(slots: &mut Slots<F>) {
    groups::each_stale::<F, Dissolve, Part>(slots, &mut |slots, group, parts| {
        let to_box = to_box(&Quads::of(slots).at_rest(), group);
        for &part in &*parts {
            let quad = Quads::of(slots).at_rest().within(part, Some(group));
            if let Some(quad) = quad.filter(|_| owner::<F, Dissolve>(slots, part) == Some(group)) {
                slots.set_attribute(part, Part((to_box * groups::placement(&quad)).to_cols_array()));
            }
        }
    });
}

/// From the space inside a container to fractions of the box around the untrimmed pictures that it holds.
fn to_box<F: Family>(quads: &Quads<'_, F>, group: usize) -> Affine2 {
    let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
    quads.slots().dependents(group, &mut |part| {
        if let Some(mut quad) = quads.within(part, Some(group)) {
            quad.region = [Vec2::ZERO, Vec2::ONE];
            let [low, high] = quad.bounds();
            (min, max) = (min.min(low), max.max(high));
        }
    });
    Affine2::from_scale((max - min).recip()) * Affine2::from_translation(-min)
}

/// The slot whose dissolve applies, that dissolve, and the value of its pattern below which pixels are gone.
fn threshold<F: Family>(slots: &Slots<F>, slot: usize) -> Option<(usize, &Dissolve, f32)> {
    let (whole, dissolve, row) = applied::<F, Dissolve>(slots, slot)?;
    let progress = f32::from_bits(row).abs();
    Some((whole, dissolve, if dissolve.reveals { 1.0 - progress } else { progress }))
}

pub(super) fn hides<F: Family>(slots: &Slots<F>, slot: usize) -> bool {
    threshold(slots, slot).is_some_and(|(.., threshold)| threshold >= 1.0)
}

pub(super) fn alpha<F: Family>(at: &Fragment<'_, F>, alpha: f32) -> f32 {
    let Some((whole, dissolve, threshold)) = threshold(at.quads.slots(), at.slot) else { return alpha };
    let point = upright_point(at, whole);
    let value = match dissolve.pattern {
        Pattern::Noise => noise((point * dissolve.grains).floor(), dissolve.seed),
        Pattern::LeftToRight => point.x,
        Pattern::RightToLeft => 1.0 - point.x,
        Pattern::TopToBottom => point.y,
        Pattern::BottomToTop => 1.0 - point.y,
        Pattern::RadialOut => (2.0 * point - 1.0).length(),
        Pattern::RadialIn => 1.0 - (2.0 * point - 1.0).length(),
        Pattern::Mask(mask) => {
            let shade = (at.sample)(mask.index(), point.clamp(Vec2::ZERO, Vec2::ONE));
            let light = Vec3::from_slice(&ColorSpace::Linear.decode(shade.to_array().into()));
            if shade.w > 0.0 { light.dot(Vec3::new(0.2126, 0.7152, 0.0722)) } else { 0.0 }
        }
    };
    // Below zero, so that no outline is drawn where the shader has discarded.
    if value.max(0.0) < threshold { -1.0 } else { alpha }
}

/// A fragment's place in the pattern.
fn upright_point<F: Family>(at: &Fragment<'_, F>, whole: usize) -> Vec2 {
    let (looks, mut point, mut upside_down, mut handedness) = (at.quads.slots().looks(), at.point, false, 1.0);
    for look in std::iter::once(whole).chain(at.quads.ancestors(whole)).map(|slot| looks[slot]) {
        let down = if look.flip().diagonal { look.size().x } else { look.size().y };
        upside_down ^= look.flip().y != (down < 0.0);
        handedness *= look.axes().determinant().signum();
    }
    let at_rest = Quads::of(at.quads.slots()).at_rest();
    match at_rest.within(at.slot, Some(whole)).filter(|_| whole != at.slot) {
        Some(part) => point = to_box(&at_rest, whole).transform_point2(part.point_at(point)),
        None => handedness = at.quad.axes.determinant(),
    }
    let transposed = looks[whole].flip().diagonal;
    let point = if transposed { point.yx() } else { point };
    Vec2::select(BVec2::new((handedness < 0.0) != (upside_down != transposed), upside_down), 1.0 - point, point)
}

fn noise(grain: Vec2, seed: u32) -> f32 {
    let terms = [(grain.x as i32 as u32, 0x9e37_79b1), (grain.y as i32 as u32, 0x85eb_ca77), (seed, 0xc2b2_ae3d)];
    let mut bits =
        terms.into_iter().fold(0x27d4_eb2f_u32, |sum, (term, factor)| sum.wrapping_add(term.wrapping_mul(factor)));
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    ((bits ^ bits >> 16) >> 8) as f32 / 16_777_216.0
}
