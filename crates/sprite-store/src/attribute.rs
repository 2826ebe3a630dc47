use std::{
    fmt::Debug,
    ops::{Deref, DerefMut},
};

use bytemuck::NoUninit;
use spriggan_engine_core::{Vec2, glam::BVec2};
use spriggan_sprite_atlas::Wrap;

use crate::{Column, GpuColumn, SlotChange, Tracked};

/// A per-sprite value that shaders can read and that most sprites leave alone: the simplest kind of [`Column`]. It
/// takes no room in a store until one sprite there is given its own. Its size is a multiple of four bytes.
pub trait Attribute: NoUninit + Debug + Send + Sync {
    /// Its name in WGSL; see [`GpuColumn`].
    const NAME: &'static str;
    /// What a sprite has until it is given another.
    const DEFAULT: Self;
}

impl<A: Attribute> Column for Tracked<A> {
    fn follow(&mut self, change: SlotChange<'_>) {
        self.follow(change, A::DEFAULT);
    }

    fn reserve(&mut self, capacity: usize) {
        self.reserve(capacity);
    }

    fn for_gpu(&self) -> Option<GpuColumn<'_>> {
        Some(self.for_gpu(A::NAME))
    }
}

/// Rows that shaders read like an [`Attribute`]'s, and that belong to the store and not to its sprites: a look-up table, or
/// in a single row, a hook's uniforms. It starts empty, and is kept among the store's columns.
#[derive(Debug)]
pub struct Table<A>(Tracked<A>);

impl<A> Default for Table<A> {
    fn default() -> Self {
        Self(Tracked::default())
    }
}

impl<A> Deref for Table<A> {
    type Target = Tracked<A>;

    fn deref(&self) -> &Tracked<A> {
        &self.0
    }
}

impl<A> DerefMut for Table<A> {
    fn deref_mut(&mut self) -> &mut Tracked<A> {
        &mut self.0
    }
}

impl<A: Attribute> Column for Table<A> {
    fn follow(&mut self, _: SlotChange<'_>) {}

    fn for_gpu(&self) -> Option<GpuColumn<'_>> {
        Some(self.0.for_gpu(A::NAME))
    }
}

/// The attribute behind [`Sprite::pivot`](crate::Sprite::pivot).
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
pub struct Pivot(Vec2);

impl Pivot {
    /// A sprite's own pivot, or none.
    #[inline]
    pub fn new(pivot: Option<Vec2>) -> Self {
        pivot.map_or(Self::DEFAULT, Self)
    }

    /// The sprite's own pivot, if it has one.
    #[inline]
    pub fn get(self) -> Option<Vec2> {
        self.0.is_finite().then_some(self.0)
    }
}

impl Attribute for Pivot {
    const NAME: &'static str = "pivot";
    const DEFAULT: Self = Self(Vec2::NAN);
}

/// The attribute behind [`Sprite::scroll`](crate::Sprite::scroll) and [`Sprite::tiling`](crate::Sprite::tiling).
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Scroll {
    pub(crate) offset: Vec2,
    pub(crate) tiling: Vec2,
}

impl Scroll {
    /// Whether it moves the picture. Values that are not finite are ignored.
    #[inline]
    pub fn is_active(self) -> bool {
        self != Self::DEFAULT && self.offset.is_finite() && self.tiling.is_finite()
    }

    /// The point of the frame that is shown at a point of the sprite. Both are in fractions from the top left.
    pub fn apply(self, point: Vec2, wrap: Wrap) -> Vec2 {
        let repeats = self.tiling.cmpgt(Vec2::ONE) | self.tiling.cmplt(Vec2::ZERO) | BVec2::splat(wrap == Wrap::Repeat);
        let repeated = (point * self.tiling + self.offset.fract_gl()).fract_gl();
        let clamped = (point * self.tiling + self.offset).clamp(Vec2::ZERO, Vec2::ONE);
        // Only an outline reaches outside the sprite, and the picture does not follow it there.
        let moves = (self.offset.cmpne(Vec2::ZERO) | self.tiling.cmpne(Vec2::ONE))
            & point.cmpge(Vec2::ZERO)
            & point.cmple(Vec2::ONE);
        Vec2::select(moves, Vec2::select(repeats, repeated, clamped), point)
    }

    /// How many times the frame fits across and down the sprite.
    pub fn tiling(self) -> Vec2 {
        self.tiling
    }
}

impl Attribute for Scroll {
    const NAME: &'static str = "scroll";
    const DEFAULT: Self = Self { offset: Vec2::ZERO, tiling: Vec2::ONE };
}

/// The attribute behind [`Sprite::z`](crate::Sprite::z).
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(transparent)]
pub struct Z(pub f32);

impl Attribute for Z {
    const NAME: &'static str = "z";
    const DEFAULT: Self = Self(0.0);
}

const ORDERS_BY_Z: u32 = 1 << 31;

/// A slot's link in a tree of containers, as the vertex shader reads it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, NoUninit)]
#[repr(transparent)]
pub struct ParentLink(u32);

impl Attribute for ParentLink {
    const NAME: &'static str = "parent";
    const DEFAULT: Self = Self(0);
}

impl ParentLink {
    /// For a slot inside `parent`, which may itself be a container that orders its children by z.
    pub fn new(parent: Option<usize>, orders_by_z: bool) -> Self {
        Self(parent.map_or(0, |slot| slot as u32 + 1) | if orders_by_z { ORDERS_BY_Z } else { 0 })
    }

    /// The slot of its container.
    #[inline]
    pub fn parent(self) -> Option<usize> {
        ((self.0 & !ORDERS_BY_Z) as usize).checked_sub(1)
    }

    /// The containers that a slot is in, from the innermost.
    #[inline]
    pub fn ancestors(links: &[Self], slot: usize) -> impl Iterator<Item = usize> {
        let parent = |slot: &usize| links.get(*slot)?.parent();
        std::iter::successors(parent(&slot), parent)
    }

    /// The outermost container that a slot is in, or else that slot.
    #[inline]
    pub fn root(links: &[Self], slot: usize) -> usize {
        Self::ancestors(links, slot).last().unwrap_or(slot)
    }

    /// Whether its own children's z counts.
    #[inline]
    pub fn orders_by_z(self) -> bool {
        self.0 & ORDERS_BY_Z != 0
    }
}
