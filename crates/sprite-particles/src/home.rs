//! What differs between an emitter in a layer and one among billboards.

use bytemuck::cast;
use spriggan_engine_core::glam::{Mat2, Vec3};
use spriggan_sprite_2d::Flat;
use spriggan_sprite_store::{Family, Slots};

/// How an emitter stands at some moment, as its store keeps positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub(crate) position: Vec3,
    pub(crate) axes: Mat2,
}

impl Stance {
    #[inline]
    pub(crate) fn lerp(self, to: Self, share: f32) -> Self {
        Self {
            position: self.position + (to.position - self.position) * share,
            axes: self.axes + (to.axes - self.axes) * share,
        }
    }

    /// The most that it can stretch a length.
    pub(crate) fn scale(self) -> f32 {
        let (x_axis, y_axis) = (self.axes.x_axis, self.axes.y_axis);
        ((x_axis - y_axis.perp()).length() + (x_axis + y_axis.perp()).length()) / 2.0
    }
}

/// A family of stores that can hold emitters.
pub trait Home: Family {
    const HOOK: &str;
    /// How many words a birth takes in world space.
    const BIRTH_WORDS: usize;

    /// A vector with the emitter's plane in x and y, and its axis in z.
    fn upright(vector: Vec3) -> Vec3;

    fn stance(slots: &Slots<Self>, slot: usize) -> Stance;

    /// Fills the words of a birth that follow its time.
    fn write_stance(stance: Stance, direction: Vec3, words: &mut [u32]);

    /// Moves a slot to `offset` from a leader, unless it is there.
    fn keep_beside(slots: &mut Slots<Self>, slot: usize, leader: usize, offset: Vec3);

    /// Brings up to date the positions that are otherwise worked out only for a draw.
    fn catch_up(_slots: &mut Slots<Self>) {}
}

impl Home for Flat {
    const HOOK: &str = spriggan_shaders::HOOK_PARTICLES_FLAT;
    const BIRTH_WORDS: usize = 7;

    fn upright(vector: Vec3) -> Vec3 {
        vector.with_z(0.0)
    }

    fn stance(slots: &Slots<Self>, slot: usize) -> Stance {
        let placed = slots.transform(slot);
        Stance { position: placed.translation.extend(0.0), axes: placed.matrix2 }
    }

    #[inline]
    fn write_stance(Stance { position, axes }: Stance, _: Vec3, words: &mut [u32]) {
        words.copy_from_slice(&cast::<_, [u32; 6]>([position.truncate(), axes.x_axis, axes.y_axis]));
    }

    fn keep_beside(slots: &mut Slots<Self>, slot: usize, leader: usize, offset: Vec3) {
        let wanted = slots.transform(leader).translation + offset.truncate();
        let container = slots.links().get(slot).and_then(|link| link.parent());
        let point = container.map_or(wanted, |container| slots.transform(container).inverse().transform_point2(wanted));
        if slots.positions()[slot] != point {
            slots.set_point(slot, point);
        }
    }
}

#[cfg(feature = "billboard")]
impl Home for spriggan_billboard::Spatial {
    const HOOK: &str = spriggan_shaders::HOOK_PARTICLES_SPATIAL;
    const BIRTH_WORDS: usize = 8;

    fn upright(vector: Vec3) -> Vec3 {
        Vec3::new(vector.x, vector.z, vector.y)
    }

    fn stance(slots: &Slots<Self>, slot: usize) -> Stance {
        let scale = slots.looks()[slot].size().x.abs() / slots.family.pixel_size().unwrap_or(1.0);
        Stance { position: slots.positions()[slot], axes: Mat2::IDENTITY * scale }
    }

    #[inline]
    fn write_stance(Stance { position, axes }: Stance, direction: Vec3, words: &mut [u32]) {
        words[..4].copy_from_slice(&cast::<_, [u32; 4]>(position.extend(axes.x_axis.x)));
        words[4..].copy_from_slice(&cast::<_, [u32; 3]>(direction));
    }

    fn keep_beside(slots: &mut Slots<Self>, slot: usize, leader: usize, offset: Vec3) {
        let point = Self::point_of(slots, leader) + offset.as_dvec3();
        if slots.positions()[slot] != slots.family.to_position(point) {
            slots.set_point(slot, point);
        }
    }

    fn catch_up(slots: &mut Slots<Self>) {
        spriggan_billboard::move_followers(slots);
    }
}
