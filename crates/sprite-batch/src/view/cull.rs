//! Leaves out the sprites that cannot touch a pixel. When in doubt, it keeps them.

use std::ops::RangeInclusive;

use spriggan_engine_core::{
    PixelRect, UVec2, Vec2,
    glam::{Mat2, Vec4, Vec4Swizzles},
};
use spriggan_sprite_2d::{Rect, Screen};

use crate::{Batch, columns::Usual};

/// In pixels: more than snapping and the rasteriser's rounding can move an edge.
const MARGIN: f32 = 2.0;
/// A GPU's sine may be off by 2^-11 of a sprite's reach, and by more the larger the angle.
const SLACK: f32 = 1e-3;
const SLACK_PER_RADIAN: f32 = 1e-6;

/// How many sprites are first tried together.
const BLOCK: usize = 64;

/// The part of the world that a view shows, in the same terms as the vertex shader uses.
#[derive(Debug)]
pub(crate) struct Window {
    origin: Vec2,
    to_screen: Mat2,
    center: Vec2,
    half_size: Vec2,
}

impl Window {
    pub(crate) fn new(screen: &Screen, target_size: UVec2) -> Self {
        let target = PixelRect::new(UVec2::ZERO, target_size);
        let pixels = Rect::from(screen.scissor().map_or(target, |scissor| scissor.intersection(target)));
        let (x_axis, center) = (screen.camera.x_axis(), pixels.center() - screen.origin());
        Self {
            origin: screen.camera.position,
            to_screen: Mat2::from_cols(x_axis, x_axis.perp()),
            center: screen.camera.rounding_on_screen().map_or(center, |rounding| center - rounding),
            half_size: pixels.size() / 2.0 + MARGIN,
        }
    }

    #[inline]
    fn offset_from_center(&self, position: Vec2) -> Vec2 {
        let offset = position - self.origin;
        self.to_screen.x_axis * offset.x + self.to_screen.y_axis * offset.y - self.center
    }

    /// Anything that is NaN fails the comparison, and so is kept.
    #[inline]
    fn misses(&self, offset: Vec2, reach: Vec2) -> bool {
        offset.abs().cmpgt(self.half_size + reach).any() && offset.is_finite()
    }

    /// Whether some pivots are sure to be inside, so that their sprites can all be kept without a closer look.
    #[inline]
    fn holds_all(&self, positions: &[Vec2]) -> bool {
        // Two positions to a vector.
        let pairs = bytemuck::cast_slice::<_, f32>(positions).as_chunks().0.iter().map(|&pair| Vec4::from_array(pair));
        let (min, max) = pairs.fold((Vec4::MAX, Vec4::MIN), |(min, max), pair| (min.min(pair), max.max(pair)));
        let bounds = Rect { min: min.xy().min(min.zw()), max: max.xy().max(max.zw()) };
        let is_inside = |corner| self.offset_from_center(corner).abs().cmple(self.half_size).all();
        positions.len().is_multiple_of(2) && bounds.corners().into_iter().all(is_inside)
    }

    /// For a sprite whose pivot is outside, at `offset`.
    fn misses_sprite(&self, batch: &Batch, slot: u32, offset: Vec2) -> bool {
        let (columns, pushed) = (&batch.columns, batch.columns.looks[slot as usize]);
        let region = pushed.region(&batch.textures.regions);
        if pushed.takes_frame_size() && !region.shown.knows_size {
            return false;
        }
        let (look, pivot) = (pushed.look(region), columns.pivots.get(slot).get().unwrap_or(region.shown.pivot));
        let [min, max] = if columns.scrolls.get(slot).is_usual() { region.shown.trim } else { [Vec2::ZERO, Vec2::ONE] };
        #[cfg(feature = "parts")]
        let [min, max] = match batch.part_values.as_ref().map(|values| values.margin(slot)) {
            Some(margin) if margin > 0.0 => [min - margin / look.size(), max + margin / look.size()],
            _ => [min, max],
        };
        let transform = columns.transforms.get(slot);
        let outer = if transform.is_usual() { self.to_screen } else { self.to_screen * transform.matrix() };

        // Most that are outside are far outside, which can be told without a sine.
        let longest = (look.size() * (min - pivot).abs().max((max - pivot).abs())).abs().element_sum();
        let reach = (outer.x_axis.abs() + outer.y_axis.abs()) * longest;
        if self.misses(offset, reach * (1.0 + SLACK)) {
            return true;
        }
        let (axes, half) = (outer * look.axes(), (max - min) / 2.0);
        let slack = reach * (SLACK + SLACK_PER_RADIAN * look.rotation().abs());
        self.misses(
            offset + axes * (min + half - pivot),
            axes.x_axis.abs() * half.x + axes.y_axis.abs() * half.y + slack,
        )
    }
}

/// Lists the slots in `layers` that `window` may show, or all those without one. Returns how many it left out.
pub(crate) fn cull(
    batch: &Batch,
    layers: &RangeInclusive<i32>,
    window: Option<&Window>,
    visible: &mut Vec<u32>,
) -> usize {
    let (columns, mut culled) = (&batch.columns, 0);
    let has_all_layers = (layers.contains(&0) && columns.layers.is_unused()) || *layers == (i32::MIN..=i32::MAX);
    visible.clear();
    #[cfg(feature = "threads")]
    if has_all_layers
        && window.is_some_and(|window| crate::threads::all_shares(&columns.positions, |share| window.holds_all(share)))
    {
        visible.extend(0..batch.len() as u32);
        return 0;
    }
    for (positions, start) in columns.positions.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
        let slots = start..start + positions.len() as u32;
        let Some(window) = window.filter(|window| !window.holds_all(positions)) else {
            match has_all_layers {
                true => visible.extend(slots),
                false => visible.extend(slots.filter(|&slot| layers.contains(&columns.layers.get(slot)))),
            }
            continue;
        };
        for (&position, slot) in positions.iter().zip(slots) {
            if has_all_layers || layers.contains(&columns.layers.get(slot)) {
                let offset = window.offset_from_center(position);
                match window.misses(offset, Vec2::ZERO) && window.misses_sprite(batch, slot, offset) {
                    true => culled += 1,
                    false => visible.push(slot),
                }
            }
        }
    }
    culled
}
