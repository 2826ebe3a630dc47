use std::ops::Range;

use spriggan_billboard::{BillboardSlots, Style};
use spriggan_engine_core::{
    Lend, Vec2,
    glam::{DVec3, Vec3},
};
use spriggan_scene::{Ray, Viewpoint};
use spriggan_sprite_store::{Family, Pivot, Scroll};

use crate::{PickError, alpha::texel_alpha, nearby::any_nearby};

/// A billboard that a ray met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BillboardHit {
    /// Which of the systems it is in, counted as they were given.
    pub system: usize,
    /// Its index there.
    pub index: usize,
    /// Its handle, if it has one.
    #[cfg(feature = "handle")]
    pub handle: Option<spriggan_sprite_handle::Handle>,
    /// The point that was hit, in fractions of its untrimmed picture from the top left.
    pub uv: Vec2,
    /// The same point in the world.
    pub point: DVec3,
    /// How far that is from the camera.
    pub distance: f64,
}

/// Finds billboards along a ray, at once and on the CPU. It knows nothing of what else is in the world, so compare its
/// distance with your own, or use a [`ScenePicker`](spriggan_scene::ScenePicker).
///
/// Hidden billboards are never picked. What a custom shader discards still is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BillboardPicker {
    viewpoint: Viewpoint,
    min_alpha: Option<f32>,
}

impl BillboardPicker {
    /// Picks among billboards as they stand for this camera.
    pub fn through(viewpoint: &Viewpoint) -> Self {
        Self { viewpoint: *viewpoint, min_alpha: None }
    }

    /// Passes through a billboard where its texel's alpha is below `min_alpha` or its cutoff, or it has faded away.
    /// Without this, all of its rectangle counts, less any margins that were trimmed.
    pub fn alpha(self, min_alpha: f32) -> Self {
        Self { min_alpha: Some(min_alpha), ..self }
    }

    /// The nearest billboard at a point of the target. Of two in one place, it is the one drawn later.
    pub fn pick(
        &self,
        pixel: impl Into<Vec2>,
        systems: impl Lend<BillboardSlots>,
    ) -> Result<Option<BillboardHit>, PickError> {
        let pixel = pixel.into();
        let hit = self.viewpoint.shows(pixel).then(|| self.pick_along(self.viewpoint.ray(pixel), systems));
        Ok(hit.transpose()?.flatten().filter(|hit| self.viewpoint.project(hit.point).is_some()))
    }

    /// The first billboard along any ray, such as a bullet's.
    pub fn pick_along(&self, ray: Ray, systems: impl Lend<BillboardSlots>) -> Result<Option<BillboardHit>, PickError> {
        let (mut nearest, mut system) = (None, 0);
        systems.lend(&mut |slots| {
            self.each_hit(ray, system, slots, &mut |along, hit| {
                let rank = (-along, slots.order);
                if nearest.is_none_or(|(best, _)| rank >= best) {
                    nearest = Some((rank, hit));
                }
            });
            system += 1;
        });
        nearest.map(|(_, hit)| hit).transpose()
    }

    /// Gives each hit with its distance along the ray. It works in view space, as `place_billboard.wgsl` does.
    fn each_hit(
        &self,
        ray: Ray,
        system: usize,
        slots: &BillboardSlots,
        found: &mut dyn FnMut(f32, Result<BillboardHit, PickError>),
    ) {
        let (family, atlas) = (&slots.family, slots.atlas().contents());
        let (pivots, scrolls) = (slots.attributes::<Pivot>(), slots.attributes::<Scroll>());
        let to_view = self.viewpoint.axes().transpose().as_mat3();
        let (origin, direction) = (family.to_position(ray.origin), to_view * ray.direction.as_vec3());
        let is_mixed = spriggan_billboard::Mixing::of(slots).orientation;
        let shared_basis = family.orientation.basis(to_view);

        let across: [Vec3; 2] = ray.direction.as_vec3().normalize_or(Vec3::Z).any_orthonormal_pair().into();
        let from_ray = |position: Vec3| across.map(|axis| (position - origin).dot(axis).abs());
        let is_near =
            |(run, reach): &(Range<usize>, f32)| any_nearby(&slots.positions()[run.clone()], *reach, from_ray);
        let candidates = slots.reaches().filter(is_near).flat_map(|(run, _)| run);
        for index in candidates.filter(|&index| slots.visible && slots.looks()[index].is_visible()) {
            let (position, look) = (slots.positions()[index], &slots.looks()[index]);
            let own = is_mixed.then(|| Style::of(slots, index).orientation).flatten();
            let [right, down] = own.map_or(shared_basis, |own| own.basis(to_view));
            let (anchor, normal) = (to_view * (position - origin), right.cross(down));
            let along = anchor.dot(normal) / direction.dot(normal);
            let Some(frame) = atlas.frames().get(look.frame_index() as usize).filter(|_| along >= 0.0) else {
                continue;
            };

            let from_anchor = direction * along - anchor;
            let pivot = pivots.get(index).and_then(|pivot| pivot.get()).or(slots.pivot).unwrap_or(frame.pivot);
            let uv = pivot + look.axes().inverse() * Vec2::new(from_anchor.dot(right), from_anchor.dot(down));
            let scroll = scrolls.get(index).copied().filter(|scroll| scroll.is_active());
            let [min, max] = if scroll.is_some() { [Vec2::ZERO, Vec2::ONE] } else { frame.trim() };
            if frame.rect.is_empty() || !(uv.cmpge(min) & uv.cmple(max)).all() {
                continue;
            }

            let mut hit = Ok(self.hit(system, slots, index, uv, ray.at(along.into())));
            if let Some(min_alpha) = self.min_alpha {
                let (style, sampling) = (Style::of(slots, index), slots.sampling());
                let sampling = sampling.filter(style.filter.unwrap_or(sampling.filter));
                let least = min_alpha.max(style.cutoff.or(family.cutoff).unwrap_or(0.0));
                match texel_alpha(&atlas, look, scroll, sampling, uv) {
                    Some(alpha) if alpha >= least && alpha * look.opacity() * slots.opacity > 0.0 => {}
                    Some(_) => continue,
                    None => hit = Err(PickError::NoPixels { layer: system, index }),
                }
            }
            found(along - family.depth_bias, hit);
        }
    }

    #[cfg_attr(not(feature = "handle"), expect(unused_variables, reason = "only handles are looked up in the slots"))]
    fn hit(&self, system: usize, slots: &BillboardSlots, index: usize, uv: Vec2, point: DVec3) -> BillboardHit {
        BillboardHit {
            system,
            index,
            #[cfg(feature = "handle")]
            handle: spriggan_sprite_handle::Handle::of(slots, index),
            uv,
            point,
            distance: point.distance(self.viewpoint.position()),
        }
    }
}
