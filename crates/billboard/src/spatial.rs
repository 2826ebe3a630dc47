use bytemuck::NoUninit;
use spriggan_engine_core::glam::{DVec3, Vec3};
use spriggan_sprite_store::{Attribute, Column, Family, SlotChange, Slots, Sprite, Tracked};

use crate::Orientation;

/// Within this of its origin, an `f32` is good to half a thousandth of a unit.
const NEAR_ORIGIN: f64 = 4096.0;
/// And within this, to a millionth.
const FINE_WITHIN: f64 = 16.0;

/// A billboard to add: a [`Sprite`] whose position is in a 3D world.
pub type Billboard = Sprite<DVec3>;

/// A billboard system without its per-sprite data, as renderers and extensions see it.
pub type BillboardSlots = Slots<Spatial>;

/// The [`Family`] of billboard systems: the settings that they have and layers do not.
/// [`Billboards`](crate::Billboards) has a getter and a setter for each, which say what they mean.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Spatial {
    /// How its billboards turn.
    pub orientation: Orientation,
    /// The alpha below which they are cut out.
    pub cutoff: Option<f32>,
    /// Whether multisampling smooths that cut.
    pub alpha_to_coverage: bool,
    /// Whether they take light.
    pub lit: bool,
    /// Whether they take fog.
    pub fogged: bool,
    /// How much nearer they count in depth.
    pub depth_bias: f32,
    /// Whether they have the depth of something upright.
    pub upright_depth: bool,
    /// How many of a frame's pixels make one unit.
    pub pixels_per_unit: Option<f32>,
    pub(crate) origin: DVec3,
    pub(crate) chooses_origin: bool,
    /// Whether any billboard has been far from the origin. Until then, none has a remainder.
    has_been_far: bool,
    /// Whether any has been moved to where an `f32` would lose small steps.
    has_crept: bool,
}

impl Spatial {
    /// The point that its stored positions are measured from.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }
}

impl Default for Spatial {
    fn default() -> Self {
        Self {
            orientation: Orientation::Facing,
            cutoff: None,
            alpha_to_coverage: false,
            lit: false,
            fogged: true,
            depth_bias: 0.0,
            upright_depth: false,
            pixels_per_unit: None,
            origin: DVec3::ZERO,
            chooses_origin: true,
            has_been_far: false,
            has_crept: false,
        }
    }
}

impl Family for Spatial {
    type Point = DVec3;
    type Position = Vec3;

    #[inline]
    fn to_position(&self, point: DVec3) -> Vec3 {
        (point - self.origin).as_vec3()
    }

    #[inline]
    fn to_point(&self, position: Vec3) -> DVec3 {
        self.origin + position.as_dvec3()
    }

    fn start_at(&mut self, point: DVec3) {
        if self.chooses_origin && point.is_finite() {
            self.origin = if point.abs().max_element() < NEAR_ORIGIN { DVec3::ZERO } else { point.round() };
        }
    }

    #[inline]
    fn refine(slots: &mut BillboardSlots, slot: usize, point: DVec3, moved: bool) {
        let (exact, stored) = (point - slots.family.origin, slots.positions()[slot]);
        let remainder =
            || Remainder(if stored.is_finite() { (exact - stored.as_dvec3()).as_vec3() } else { Vec3::ZERO });
        if exact.abs().max_element() >= NEAR_ORIGIN || slots.family.has_been_far {
            // The column is also what has the eye's remainder counted, so it is made even for a remainder of zero.
            let len = slots.len();
            slots.column_or_default::<Tracked<Remainder>>().follow(SlotChange::Resize(len), Remainder::DEFAULT);
            slots.family.has_been_far = true;
            slots.set_attribute(slot, remainder());
        } else if moved && (slots.family.has_crept || exact.abs().max_element() >= FINE_WITHIN) {
            slots.family.has_crept = true;
            slots.column_or_default::<UnseenRemainders>().0[slot] = remainder();
        }
    }

    #[inline]
    fn point_of(slots: &BillboardSlots, slot: usize) -> DVec3 {
        let remainders = match slots.family {
            Self { has_been_far: true, .. } => slots.attributes::<Remainder>(),
            Self { has_crept: true, .. } => slots.column::<UnseenRemainders>().map_or(&[][..], |unseen| &unseen.0),
            _ => &[],
        };
        slots.family.origin + Remainder::of(slots.positions()[slot], remainders.get(slot))
    }

    fn pixel_size(&self) -> Option<f32> {
        self.pixels_per_unit.map(f32::recip)
    }
}

/// What rounding to `f32` took from a billboard's position. Only a system that has one far from its origin keeps these.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub struct Remainder(pub(crate) Vec3);

impl Remainder {
    /// A stored position with its remainder. That is held to what rounding could have taken, since the position may
    /// have been changed through its column.
    #[inline]
    pub fn of(position: Vec3, remainder: Option<&Self>) -> DVec3 {
        let most = position.abs() * (f32::EPSILON / 2.0);
        position.as_dvec3() + remainder.map_or(DVec3::ZERO, |remainder| remainder.0.max(-most).min(most).as_dvec3())
    }
}

impl Attribute for Remainder {
    const NAME: &'static str = "remainder";
    const DEFAULT: Self = Self(Vec3::ZERO);
}

/// Remainders that are too small to see, and so stay off the GPU. They still add up when a billboard creeps.
#[derive(Debug, Default)]
pub(crate) struct UnseenRemainders(pub(crate) Vec<Remainder>);

impl Column for UnseenRemainders {
    fn follow(&mut self, change: SlotChange<'_>) {
        change.apply(&mut self.0, || Remainder::DEFAULT);
    }
}
