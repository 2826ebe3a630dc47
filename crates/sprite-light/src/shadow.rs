//! A light's shadow, which is kept until the light or an occluder near it changes.

use spriggan_engine_core::Vec2;
use spriggan_sprite_2d::Rect;
use spriggan_sprite_pipeline::DrawError;

use crate::{
    blocker::Blocker,
    light::{Light2d, LightKind},
    occluder_set::{Filter, OccluderSet},
    shadow_bins::{Binner, Lamp},
};

/// A directional light's shadow covers only what is around one view, so it keeps one for each of so many.
const MOST_REGIONS: usize = 4;

/// All of a light that its shadow depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Caster {
    pub(crate) position: Vec2,
    /// Where a directional light comes from.
    pub(crate) towards: Option<Vec2>,
    pub(crate) range: f32,
    pub(crate) height: f32,
    pub(crate) radius: f32,
    pub(crate) filter: Filter,
}

impl Caster {
    /// For a light that is at `position` and shines along `aim`, if it casts shadows.
    pub(crate) fn of(light: &Light2d, position: Vec2, aim: Vec2) -> Option<Self> {
        let radius = light.shadows.radius().filter(|_| light.kind != LightKind::Ambient && light.range > 0.0)?;
        Some(Self {
            position,
            towards: (light.kind == LightKind::Directional).then_some(-aim),
            range: light.range,
            height: light.height,
            radius,
            filter: Filter { mask: light.shadow_mask, carrier: light.follows },
        })
    }

    pub(crate) fn lamp(&self, half_pixel: f32) -> Lamp {
        Lamp { range: self.range, height: self.height, radius: self.radius, half_pixel }
    }

    /// Where the occluders are that could shade `region`.
    pub(crate) fn reach(&self, region: Rect) -> Rect {
        let upstream = self
            .towards
            .map(|towards| Rect { min: region.min + towards * self.range, max: region.max + towards * self.range });
        region.union(upstream.unwrap_or(Rect { min: self.position, max: self.position })).grown(self.radius)
    }

    /// Keeps a blocker that is measured from the light, if it can cast a shadow.
    #[inline(always)]
    pub(crate) fn keep(&self, blocker: Blocker, half_pixel: f32, kept: &mut Vec<Blocker>) {
        let may_hide = match self.towards {
            _ if blocker.is_circle() => true,
            Some(towards) => {
                let step = blocker.b - blocker.a;
                step.perp_dot(towards) > -step.length() * (self.radius + half_pixel) / self.range
            }
            None => blocker.may_hide(self.radius + half_pixel),
        };
        if self.towards.is_none() && blocker.a.length_squared() < blocker.radius * blocker.radius {
            blocker.push_sides(kept);
        } else if may_hide {
            kept.push(blocker);
        }
    }
}

#[derive(Debug)]
pub(crate) struct Shadow {
    /// What the shader reads. It is empty if nothing is in the light's way.
    pub(crate) words: Vec<u32>,
    pub(crate) bin_bits: u32,
    /// No other shadow of its set has had it, and later ones have greater.
    pub(crate) serial: u64,
    caster: Option<Caster>,
    /// It is good for this part of the world, and for pixels up to this size.
    region: Rect,
    half_pixel: f32,
    /// The occluders' revision when it was last found good, and the signature of those near it.
    checked: (u64, u64),
}

/// What casts the shadows of a set of lights.
#[derive(Debug, Default)]
pub(crate) struct ShadowMaker {
    binner: Binner,
    /// How many it has cast.
    pub(crate) count: u64,
}

impl ShadowMaker {
    /// Makes the first of a light's `shadows` good for a view of `bounds`.
    pub(crate) fn update(
        &mut self,
        shadows: &mut Vec<Shadow>,
        caster: Caster,
        occluders: &mut OccluderSet,
        (bounds, half_pixel): (Rect, f32),
    ) -> Result<(), DrawError> {
        let is_local = caster.towards.is_none();
        let suits = |shadow: &Shadow| {
            let is_fine_enough = shadow.region.size().cmple(4.0 * bounds.size()).all();
            is_local || (shadow.region.union(bounds) == shadow.region && is_fine_enough)
        };
        match shadows.iter().position(suits) {
            Some(found) => shadows[..=found].rotate_right(1),
            None => {
                shadows.truncate(MOST_REGIONS - 1);
                // The margin lets a camera move, and holds the feet of tall sprites that are below the view.
                let region = Rect { min: bounds.min - bounds.size() / 4.0, max: bounds.max + bounds.size() / 2.0 };
                shadows.insert(
                    0,
                    Shadow {
                        words: Vec::new(),
                        bin_bits: 0,
                        serial: 0,
                        caster: None,
                        region,
                        half_pixel,
                        checked: (0, 0),
                    },
                );
            }
        }
        let shadow = &mut shadows[0];
        let is_same = shadow.caster == Some(caster) && shadow.half_pixel >= half_pixel;
        if is_same && shadow.checked.0 == occluders.revision {
            return Ok(());
        }
        if !is_same {
            // A zoom then casts it again only each time that it halves.
            shadow.half_pixel = half_pixel.log2().ceil().exp2();
        }
        let own = Rect { min: caster.position, max: caster.position }.grown(caster.range);
        let area = if is_local { own } else { caster.reach(shadow.region) }.grown(shadow.half_pixel);
        let signature = occluders.search(area, caster.filter);
        if !is_same || shadow.checked.1 != signature {
            shadow.caster = None;
            self.binner.blockers.clear();
            occluders.blockers(area, caster.position, |blocker| {
                caster.keep(blocker, shadow.half_pixel, &mut self.binner.blockers);
            });
            let (lamp, region) = (caster.lamp(shadow.half_pixel), shadow.region);
            shadow.bin_bits = match caster.towards {
                None => self.binner.around(lamp, &mut shadow.words)?,
                Some(towards) => {
                    let region = Rect { min: region.min - caster.position, max: region.max - caster.position };
                    self.binner.across(lamp, towards, region, &mut shadow.words)?
                }
            };
            self.count += 1;
            (shadow.caster, shadow.serial) = (Some(caster), self.count);
        }
        shadow.checked = (occluders.revision, signature);
        Ok(())
    }
}
