use std::{any::Any, fmt};

use bytemuck::Pod;
use spriggan_engine_core::{Frame, GpuError, Resource, Tick, Vec2};
use spriggan_sprite_atlas::{Atlas, Sampling};

use crate::{
    Attribute, Blend, Column, ColumnMut, Comparer, DrawOrder, GpuColumn, Growth, Look, Memo, MipFix, OrderProvider,
    OrderedBy, ParentLink, Place, ShaderHook, SlotChange, SortKeys, SpriteError, Step, Tracked, Twin,
};

type FindLinks<F> = fn(&Slots<F>) -> Option<&Tracked<ParentLink>>;

/// A kind of store, such as 2D layers or billboard systems. Its value holds the settings that only that kind has.
pub trait Family: Sized + 'static {
    /// A position as programs give it.
    type Point: Copy + Default + fmt::Debug;
    /// A position as it is stored and uploaded.
    type Position: Pod + fmt::Debug;

    /// How `point` is stored.
    fn to_position(&self, point: Self::Point) -> Self::Position;

    /// What a stored position stands for.
    fn to_point(&self, position: Self::Position) -> Self::Point;

    /// Hears of the first sprite of an empty store, before that is stored.
    fn start_at(&mut self, point: Self::Point) {
        let _ = point;
    }

    /// Keeps whatever the stored position of `slot` has lost of `point`, which it was added at or has `moved` to.
    #[inline]
    fn refine(slots: &mut Slots<Self>, slot: usize, point: Self::Point, moved: bool) {
        let _ = (slots, slot, point, moved);
    }

    /// Where the sprite in `slot` is, with all that [`refine`](Self::refine) kept.
    #[inline]
    fn point_of(slots: &Slots<Self>, slot: usize) -> Self::Point {
        slots.family.to_point(slots.positions[slot])
    }

    /// A stored position in the plane that sprites and their containers share. Without one, each picture has its own.
    #[inline]
    fn in_plane(position: Self::Position) -> Vec2 {
        let _ = position;
        Vec2::ZERO
    }

    /// How large a frame's pixel is, or `None` if sprites must be given a size.
    fn pixel_size(&self) -> Option<f32> {
        Some(1.0)
    }
}

/// All of a [`Store`](crate::Store) but the program's own values: what renderers draw, and what extensions attach to.
pub struct Slots<F: Family> {
    /// The settings of this kind of store.
    pub family: F,
    /// How its sprites combine with what is behind them.
    pub blend: Blend,
    /// Its opacity, from 0 to 1.
    pub opacity: f32,
    /// Whether it is drawn at all.
    pub visible: bool,
    /// Its place among the others that are drawn with it.
    pub order: i32,
    /// Who chose that.
    #[doc(hidden)]
    pub ordered_by: OrderedBy,
    /// How it reads its atlas, if not as the atlas says.
    pub sampling: Option<Sampling>,
    /// A pivot that wins over the frames'.
    pub pivot: Option<Vec2>,
    /// Finds each slot's container, in a store that has any.
    #[doc(hidden)]
    pub parent_links: Option<FindLinks<F>>,
    /// What is done to the atlas's mipmaps for it.
    #[doc(hidden)]
    pub mip_fix: Option<MipFix>,
    /// Its copy on the GPU, which the pipeline keeps here so that it is freed with the store.
    #[doc(hidden)]
    pub gpu_copy: Option<Box<dyn Resource>>,
    pub(crate) atlas: Atlas,
    pub(crate) positions: Tracked<F::Position>,
    pub(crate) looks: Tracked<Look>,
    columns: Vec<Box<dyn Column>>,
    provider: Option<Box<dyn OrderProvider<F>>>,
    hooks: Vec<ShaderHook>,
    shader_revision: u64,
}

impl<F: Family> Slots<F> {
    pub(crate) fn new(family: F, atlas: &Atlas) -> Self {
        Self {
            family,
            blend: Blend::default(),
            opacity: 1.0,
            visible: true,
            order: 0,
            sampling: None,
            pivot: None,
            ordered_by: OrderedBy::Unset,
            parent_links: None,
            mip_fix: None,
            gpu_copy: None,
            atlas: atlas.clone(),
            positions: Tracked::default(),
            looks: Tracked::default(),
            columns: Vec::new(),
            provider: None,
            hooks: Vec::new(),
            shader_revision: 0,
        }
    }

    /// The atlas that its frames come from.
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// How many sprites there are.
    pub fn len(&self) -> usize {
        self.looks.len()
    }

    /// Whether there are no sprites.
    pub fn is_empty(&self) -> bool {
        self.looks.is_empty()
    }

    /// Whether anything of it can appear.
    pub fn is_drawn(&self) -> bool {
        self.visible && !self.is_empty()
    }

    /// Every position.
    pub fn positions(&self) -> &Tracked<F::Position> {
        &self.positions
    }

    /// Every position, to change.
    pub fn positions_mut(&mut self) -> ColumnMut<'_, F::Position> {
        self.positions.edit()
    }

    /// Moves a sprite.
    #[inline]
    #[doc(hidden)]
    pub fn set_point(&mut self, slot: usize, point: F::Point) {
        *self.positions.value_mut(slot) = self.family.to_position(point);
        F::refine(self, slot, point, true);
    }

    /// Each slot's link to its container, or none in a store without containers.
    #[doc(hidden)]
    pub fn links(&self) -> &[ParentLink] {
        self.link_column().map_or(&[], |links| links)
    }

    /// The same, with what has changed.
    #[doc(hidden)]
    pub fn link_column(&self) -> Option<&Tracked<ParentLink>> {
        self.parent_links?(self)
    }

    /// Whether it, or any sprite of it, is partly faded. Looks are read again only after they change.
    #[doc(hidden)]
    pub fn has_faded(&self) -> bool {
        let is_faded = |look: &Look| look.is_visible() && (1..u8::MAX).contains(&look.tint().a);
        self.opacity < 1.0 || self.looks.most(Memo::Flag, |look| is_faded(look).into()) > 0.0
    }

    /// How it reads its atlas.
    pub fn sampling(&self) -> Sampling {
        self.sampling.unwrap_or_else(|| self.atlas.sampling())
    }

    /// Every look.
    pub fn looks(&self) -> &Tracked<Look> {
        &self.looks
    }

    /// Tells every column. After a `Resize`, the built-in ones already hold any new sprites.
    pub(crate) fn follow(&mut self, change: SlotChange<'_>) {
        self.positions.follow(change, bytemuck::Zeroable::zeroed());
        self.looks.follow(change, Look::PLAIN);
        self.each_column_mut(&mut |column| column.follow(change));
    }

    pub(crate) fn reserve(&mut self, capacity: usize) -> bool {
        let reserved = self.looks.reserve(capacity) && self.positions.reserve(capacity);
        if reserved {
            self.each_column_mut(&mut |column| column.reserve(capacity));
        }
        reserved
    }

    /// Adds the slots whose time is up to `expired`.
    pub(crate) fn advance(&mut self, tick: Tick, expired: &mut Vec<usize>) {
        let mut step = Step { tick, atlas: &self.atlas, looks: &mut self.looks, expired };
        self.columns.iter_mut().for_each(|column| column.advance(&mut step));
    }

    /// Names all that would be removed with `slot`.
    #[doc(hidden)]
    pub fn dependents(&self, slot: usize, each: &mut dyn FnMut(usize)) {
        self.columns.iter().for_each(|column| column.dependents(slot, each));
    }

    fn each_column_mut(&mut self, visit: &mut dyn FnMut(&mut dyn Column)) {
        self.columns.iter_mut().for_each(|column| visit(&mut **column));
        if let Some(provider) = &mut self.provider {
            visit(&mut **provider);
        }
    }

    fn catch_up(&self, newcomer: &mut dyn Column) {
        newcomer.reserve(self.looks.capacity());
        newcomer.follow(SlotChange::Resize(self.len()));
    }
}

/// # Columns
impl<F: Family> Slots<F> {
    /// The column of this type, if there is one.
    pub fn column<C: Column>(&self) -> Option<&C> {
        self.columns.iter().find_map(|column| (&**column as &dyn Any).downcast_ref())
    }

    /// The column of this type, if there is one, to change.
    pub fn column_mut<C: Column>(&mut self) -> Option<&mut C> {
        self.columns.iter_mut().find_map(|column| (&mut **column as &mut dyn Any).downcast_mut())
    }

    /// The column of this type, added now if there was none.
    pub fn column_or_default<C: Column + Default>(&mut self) -> &mut C {
        if self.column::<C>().is_none() {
            self.add_column(Box::<C>::default());
        }
        self.column_mut().unwrap_or_else(|| unreachable!("the column was just added"))
    }

    fn add_column(&mut self, mut column: Box<dyn Column>) {
        self.catch_up(&mut *column);
        self.columns.push(column);
        self.shader_revision += 1;
    }

    /// Drops the column of this type. Returns whether there was one.
    pub fn remove_column<C: Column>(&mut self) -> bool {
        let found = self.columns.iter().position(|column| (&**column as &dyn Any).is::<C>());
        self.shader_revision += u64::from(found.is_some());
        found.map(|found| self.columns.remove(found)).is_some()
    }

    /// Every sprite's value of an attribute, or no values while they all have the default.
    pub fn attributes<A: Attribute>(&self) -> &[A] {
        self.column::<Tracked<A>>().map_or(&[], |values| values)
    }

    /// A sprite's value of an attribute.
    pub fn attribute<A: Attribute>(&self, slot: usize) -> A {
        self.attributes().get(slot).copied().unwrap_or(A::DEFAULT)
    }

    /// Gives a sprite a value of an attribute. Giving it the value it has does nothing.
    pub fn set_attribute<A: Attribute>(&mut self, slot: usize, value: A) {
        let len = self.len();
        if slot < len && bytemuck::bytes_of(&value) != bytemuck::bytes_of(&self.attribute::<A>(slot)) {
            let values = self.column_or_default::<Tracked<A>>();
            // While a batch is being added, the columns have not heard of it yet.
            values.follow(SlotChange::Resize(len), A::DEFAULT);
            *values.value_mut(slot) = value;
        }
    }

    /// The positions and the looks, and then each optional column that shaders can read.
    #[doc(hidden)]
    pub fn for_gpu(&mut self) -> ([GpuColumn<'_>; 2], impl Iterator<Item = GpuColumn<'_>>) {
        let built_in = [self.positions.for_gpu("positions"), self.looks.for_gpu("looks")];
        (built_in, self.columns.iter_mut().filter_map(|column| column.for_gpu()))
    }

    /// Has the next draw upload everything, for a GPU copy that has missed some changes.
    #[doc(hidden)]
    pub fn mark_all_changed(&mut self) {
        let (built_in, optional) = self.for_gpu();
        for column in built_in.into_iter().chain(optional) {
            column.changes.mark_range(0..column.bytes.len() / column.stride);
        }
    }
}

/// # Order
impl<F: Family> Slots<F> {
    /// Hands the draw order to `provider`, unless another has it.
    pub fn set_order_provider(&mut self, mut provider: impl OrderProvider<F>) -> Result<(), SpriteError> {
        if let Some(present) = &self.provider {
            return Err(SpriteError::Conflict { wanted: provider.name(), present: present.name() });
        }
        self.catch_up(&mut provider);
        self.provider = Some(Box::new(provider));
        Ok(())
    }

    /// The order provider, if it is of this type.
    pub fn order_provider<P: OrderProvider<F>>(&self) -> Option<&P> {
        (self.provider.as_deref()? as &dyn Any).downcast_ref()
    }

    /// The order provider, if it is of this type, to change.
    pub fn order_provider_mut<P: OrderProvider<F>>(&mut self) -> Option<&mut P> {
        (self.provider.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Whether something other than their indices orders the sprites.
    pub fn has_order_provider(&self) -> bool {
        self.provider.is_some()
    }

    /// Goes back to drawing by index, if the provider is of this type. Returns whether it was.
    pub fn remove_order_provider<P: OrderProvider<F>>(&mut self) -> bool {
        self.provider.take_if(|provider| (&**provider as &dyn Any).is::<P>()).is_some()
    }

    /// Where a sprite comes in the draw order, as of now.
    pub fn place(&self, slot: usize) -> Place {
        self.provider.as_ref().map_or(Place { key: 0, rank: slot as u64 }, |provider| provider.place(self, slot))
    }

    /// Lends `work` a way to compare sprites by the draw order, as of now.
    #[doc(hidden)]
    pub fn with_comparer(&self, work: &mut dyn FnMut(Comparer<'_>)) {
        match &self.provider {
            Some(provider) => provider.with_comparer(self, work),
            None => work(&|a, b| a.cmp(&b)),
        }
    }

    /// Has the provider bring the order up to date. Call it before the columns' changes are cleared.
    #[doc(hidden)]
    pub fn prepare_order(&mut self, frame: &mut Frame<'_>) -> Result<Option<DrawOrder>, GpuError> {
        self.lend_provider(|provider, slots| provider.prepare(frame, slots)).unwrap_or(Ok(None))
    }

    /// The same for a view that culls first, and sorts only what is left.
    #[doc(hidden)]
    pub fn prepare_keys(&mut self, frame: &mut Frame<'_>) -> Result<Option<SortKeys>, GpuError> {
        self.lend_provider(|provider, slots| provider.prepare_keys(frame, slots)).unwrap_or(Ok(None))
    }

    fn lend_provider<R>(&mut self, work: impl FnOnce(&mut dyn OrderProvider<F>, &Self) -> R) -> Option<R> {
        let mut provider = self.provider.take()?;
        let result = work(&mut *provider, self);
        self.provider = Some(provider);
        Some(result)
    }
}

/// # Shader hooks
impl<F: Family> Slots<F> {
    /// The hooks, in the order they run.
    pub fn hooks(&self) -> &[ShaderHook] {
        &self.hooks
    }

    /// Adds a hook, in place of any other of its name.
    pub fn set_hook(&mut self, hook: ShaderHook) {
        if !self.hooks.contains(&hook) {
            self.remove_hook(hook.name);
            self.hooks.insert(self.hooks.partition_point(|other| other.order <= hook.order), hook);
            self.shader_revision += 1;
        }
    }

    /// Removes a hook. Returns whether there was one of this name.
    pub fn remove_hook(&mut self, name: &str) -> bool {
        let found = self.hooks.iter().position(|hook| hook.name == name);
        self.shader_revision += u64::from(found.is_some());
        found.map(|found| self.hooks.remove(found)).is_some()
    }

    /// The twins of the hooks that have one, in the order they run.
    pub(crate) fn twins(&self) -> impl Iterator<Item = &'static Twin<F>> {
        self.hooks.iter().filter_map(ShaderHook::twin_for)
    }

    /// Has each hook bring what it reads up to date. Call it before the columns' changes are cleared.
    #[doc(hidden)]
    pub fn prepare_hooks(&mut self) {
        for hook in 0..self.hooks.len() {
            if let Some(prepare) =
                self.hooks.get(hook).and_then(ShaderHook::twin_for::<F>).and_then(|twin| twin.prepare)
            {
                prepare(self);
            }
        }
    }

    /// How far all the hooks together can grow a sprite.
    pub fn growth(&self) -> Growth {
        self.hooks.iter().fold(Growth::NONE, |sum, hook| Growth {
            relative: sum.relative + hook.growth.relative,
            absolute: sum.absolute + hook.growth.absolute,
            texels: sum.texels + hook.growth.texels,
        })
    }

    /// A number that changes whenever the set of hooks or columns does.
    #[doc(hidden)]
    pub fn shader_revision(&self) -> u64 {
        self.shader_revision
    }
}

impl<F: Family> fmt::Debug for Slots<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Slots").field("len", &self.len()).field("atlas", &self.atlas).finish_non_exhaustive()
    }
}
