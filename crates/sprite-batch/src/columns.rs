//! One frame's sprites.

use std::ops::Range;

use bytemuck::NoUninit;
use spriggan_engine_core::{Vec2, glam::Mat2};
#[cfg(feature = "lights")]
use spriggan_sprite_renderer::LightRules;
use spriggan_sprite_store::{Attribute, Look, Pivot, Scroll};

use crate::{
    state::State,
    textures::{Region, Regions},
};

/// A column that stops at the last value that is not the default, so that what a program never sets costs it nothing.
#[derive(Debug)]
pub(crate) struct Sparse<T> {
    values: Vec<T>,
}

/// What a [`Sparse`] column holds.
pub(crate) trait Usual: NoUninit {
    const USUAL: Self;

    #[inline]
    fn is_usual(&self) -> bool {
        bytemuck::bytes_of(self) == bytemuck::bytes_of(&Self::USUAL)
    }
}

macro_rules! usual {
    ($($type:ty = $value:expr),+) => {
        $(impl Usual for $type {
            const USUAL: Self = $value;
        })+
    };
}

usual!(i32 = 0, u32 = 0, f32 = 0.0, [f32; 4] = [0.0; 4], State = Self(0));
usual!(Pivot = Self::DEFAULT, Scroll = Self::DEFAULT, Transform = Self::DEFAULT);
#[cfg(feature = "lights")]
usual!(LightRules = Self::DEFAULT);

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { values: Vec::new() }
    }
}

impl<T: Usual> Sparse<T> {
    /// Slots are set in ascending order.
    #[inline]
    pub(crate) fn set(&mut self, slot: usize, value: T) {
        if !value.is_usual() {
            if self.values.len() != slot {
                self.values.resize(slot, T::USUAL);
            }
            self.values.push(value);
        }
    }

    /// Sets the last slots.
    pub(crate) fn set_all(&mut self, slots: &Range<usize>, values: impl Iterator<Item = T> + Clone) {
        if self.values.len() > slots.start
            || !values.clone().take(slots.len()).fold(true, |all, value| all & value.is_usual())
        {
            self.values_mut(slots).iter_mut().zip(values).for_each(|(old, new)| *old = new);
        }
    }

    /// The last slots.
    pub(crate) fn values_mut(&mut self, slots: &Range<usize>) -> &mut [T] {
        self.values.resize(slots.end, T::USUAL);
        &mut self.values[slots.start..]
    }

    /// The values before a slot, to add to.
    #[cfg(feature = "threads")]
    pub(crate) fn up_to(&mut self, slot: usize) -> &mut Vec<T> {
        self.values.resize(slot, T::USUAL);
        &mut self.values
    }

    #[inline]
    pub(crate) fn get(&self, slot: u32) -> T {
        self.values.get(slot as usize).copied().unwrap_or(T::USUAL)
    }

    /// Whether the first `len` slots are in ascending order.
    pub(crate) fn is_sorted(&self, len: usize) -> bool
    where
        T: PartialOrd,
    {
        self.is_unused() || (self.values.len() == len && self.values.is_sorted())
    }

    pub(crate) fn is_unused(&self) -> bool {
        self.values.is_empty()
    }
}

/// The columns of the matrix that `hook_transform.wgsl` applies.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub(crate) struct Transform(pub(crate) [f32; 4]);

impl Transform {
    pub(crate) fn matrix(self) -> Mat2 {
        Mat2::from_cols_array(&self.0)
    }
}

impl Attribute for Transform {
    const NAME: &'static str = "transform";
    const DEFAULT: Self = Self([1.0, 0.0, 0.0, 1.0]);
}

/// A look whose picture is a region of the textures, and whose size may still be a multiple of that picture's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pushed(Look);

impl Pushed {
    #[inline]
    pub(crate) fn new(look: Look, region: u32, takes_frame_size: bool) -> Self {
        let mut pushed = Self(look);
        pushed.set_region(region, takes_frame_size);
        pushed
    }

    #[inline]
    pub(crate) fn set_region(&mut self, region: u32, takes_frame_size: bool) {
        self.0.set_frame_index(region << 1 | u32::from(takes_frame_size));
    }

    #[inline]
    pub(crate) fn set_size(&mut self, size: Vec2) {
        self.0.set_size(size);
        self.set_region(self.0.frame_index() >> 1, false);
    }

    /// For all but its frame.
    #[inline]
    pub(crate) fn look_mut(&mut self) -> &mut Look {
        &mut self.0
    }

    #[inline]
    pub(crate) fn region(self, regions: &Regions) -> &Region {
        regions.get(self.0.frame_index() >> 1)
    }

    #[cfg(feature = "parts")]
    pub(crate) fn is_solid(self) -> bool {
        self.0.frame_index() >> 1 == Regions::SOLID
    }

    #[inline]
    pub(crate) fn takes_frame_size(self) -> bool {
        self.0.frame_index() & 1 != 0
    }

    /// The look that a layer of its region's atlas draws.
    #[inline]
    pub(crate) fn look(self, region: &Region) -> Look {
        let mut look = self.0;
        if self.takes_frame_size() {
            look.set_size(look.size() * region.shown.size);
        }
        look.set_frame_index(region.shown.frame_index);
        look
    }
}

/// The bits that have been set, and those that have been clear, in any sprite's region.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RegionsSeen(u32, u32);

impl RegionsSeen {
    #[inline]
    pub(crate) fn add(&mut self, region: u32) {
        *self = Self(self.0 | region, self.1 | !region);
    }

    pub(crate) fn are_several(self) -> bool {
        self.0 & self.1 != 0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Columns {
    pub(crate) positions: Vec<Vec2>,
    pub(crate) looks: Vec<Pushed>,
    pub(crate) regions_seen: RegionsSeen,
    /// Those of the sprites that are being pushed on threads.
    #[cfg(feature = "threads")]
    pub(crate) regions: Vec<u32>,
    pub(crate) layers: Sparse<i32>,
    pub(crate) zs: Sparse<f32>,
    pub(crate) orders: Sparse<i32>,
    pub(crate) states: Sparse<State>,
    pub(crate) ids: Sparse<u32>,
    pub(crate) pivots: Sparse<Pivot>,
    pub(crate) scrolls: Sparse<Scroll>,
    pub(crate) transforms: Sparse<Transform>,
    #[cfg(feature = "shader")]
    pub(crate) shader_values: Sparse<[f32; 4]>,
    #[cfg(feature = "lights")]
    pub(crate) light_rules: Sparse<LightRules>,
}

impl Columns {
    pub(crate) fn truncate(&mut self, len: usize) {
        if len == 0 {
            self.regions_seen = RegionsSeen::default();
        }
        self.positions.truncate(len);
        self.looks.truncate(len);
        self.layers.values.truncate(len);
        self.zs.values.truncate(len);
        self.orders.values.truncate(len);
        self.states.values.truncate(len);
        self.ids.values.truncate(len);
        self.pivots.values.truncate(len);
        self.scrolls.values.truncate(len);
        self.transforms.values.truncate(len);
        #[cfg(feature = "shader")]
        self.shader_values.values.truncate(len);
        #[cfg(feature = "lights")]
        self.light_rules.values.truncate(len);
    }
}
