use spriggan_engine_core::Vec2;
use spriggan_scene::Viewpoint;
use spriggan_sprite_2d::{Layer, LayerSlots};
use spriggan_sprite_store::{Column, SlotChange, SpriteError, SpriteKey};

use crate::{Anchor, Hosting, hosted::set_nearness};

/// The methods that anchors add to a [`Layer`].
///
/// An anchored sprite's position, and its depth if it has one, are overwritten each time that the layer is projected.
/// While its anchor is behind the camera or beyond the far plane, its position is NaN, so it is neither drawn nor picked.
/// To anchor a group, anchor its outermost container.
pub trait Anchored {
    /// A sprite's anchor.
    fn anchor(&self, sprite: impl SpriteKey) -> Result<Option<&Anchor>, SpriteError>;

    /// Anchors a sprite, or with `None` leaves it where it last was.
    fn set_anchor(&mut self, sprite: impl SpriteKey, anchor: impl Into<Option<Anchor>>) -> Result<(), SpriteError>;

    /// Moves the anchored sprites to where a camera sees their anchors. A scene does this for a hosted layer. Do it
    /// yourself for a HUD layer, which nothing hides, and draw that with a renderer that has no camera or viewport.
    fn project_anchors(&mut self, viewpoint: &Viewpoint);
}

impl<T> Anchored for Layer<T> {
    fn anchor(&self, sprite: impl SpriteKey) -> Result<Option<&Anchor>, SpriteError> {
        let slot = self.index_of(sprite)?;
        Ok(self.slots().column::<Anchors>().and_then(|anchors| anchors.0[slot].as_ref()))
    }

    fn set_anchor(&mut self, sprite: impl SpriteKey, anchor: impl Into<Option<Anchor>>) -> Result<(), SpriteError> {
        let (slot, anchor) = (self.index_of(sprite)?, anchor.into());
        SpriteError::check_finite(anchor.as_ref().is_none_or(Anchor::is_finite), "anchor")?;
        if anchor.is_some() || has_anchors(self.slots()) {
            self.slots_mut().column_or_default::<Anchors>().0[slot] = anchor;
        }
        Ok(())
    }

    fn project_anchors(&mut self, viewpoint: &Viewpoint) {
        project_anchors(self.slots_mut(), viewpoint);
    }
}

#[derive(Debug, Default)]
struct Anchors(Vec<Option<Anchor>>);

impl Column for Anchors {
    fn follow(&mut self, change: SlotChange<'_>) {
        change.apply(&mut self.0, || None);
    }
}

pub(crate) fn has_anchors(slots: &LayerSlots) -> bool {
    slots.column::<Anchors>().is_some()
}

/// Only what moves is uploaded.
pub(crate) fn project_anchors(slots: &mut LayerSlots, viewpoint: &Viewpoint) {
    let Some(anchors) = slots.column_mut::<Anchors>().map(|anchors| std::mem::take(&mut anchors.0)) else { return };
    let (fit, view) = (Hosting::of(slots).map(|hosting| hosting.fit), slots.family.view);
    for (slot, anchor) in anchors.iter().enumerate() {
        let Some(anchor) = anchor else { continue };
        let mut position = Vec2::NAN;
        if let Some(seen) = anchor.project(viewpoint) {
            let on_screen = fit.map_or(seen.pixel, |fit| fit.to_screen(viewpoint, seen.pixel));
            position = view.to_world(on_screen + anchor.offset).unwrap_or(Vec2::NAN);
            set_nearness(slots, slot, seen.nearness);
        }
        if bytemuck::bytes_of(&position) != bytemuck::bytes_of(&slots.positions()[slot]) {
            slots.positions_mut()[slot] = position;
        }
    }
    slots.column_or_default::<Anchors>().0 = anchors;
}
