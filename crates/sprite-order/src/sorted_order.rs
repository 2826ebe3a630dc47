use std::{
    any::Any,
    fmt,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use spriggan_engine_core::{Capabilities, Frame, Gpu, GpuError};
use spriggan_sprite_sort::{CpuSorter, GpuSortInput, SortInput, SortMethod, Sorter};
use spriggan_sprite_store::{
    ArrayStorage, Changes, Column, Comparer, Cursor, DrawOrder, Family, OrderProvider, ParentLink, Place, SlotChange,
    Slots, SortKeys, SpriteError, Store, Tracked,
};

use crate::{
    FixedRanks, Nesting, SortKey,
    gpu_keys::{self, GpuSide},
    keys::{self, Displaced, FEWEST_TO_MEND},
    list::OrderList,
    ranks::Ranks,
    ties::Ties,
};

/// Draws by ascending key, and equal keys in the order they arrived. Its functions install it in a store when they
/// first need it.
pub struct SortedOrder<F: Family> {
    key: Option<Box<dyn SortKey<F>>>,
    /// Sorts while the key does not.
    spare_key: Option<Box<dyn SortKey<F>>>,
    ties: Ties<F>,
    /// Whether either sorted at the last refresh.
    is_keyed: bool,
    keys: Tracked<u32>,
    /// While a shader works the keys out, and those above are stale.
    gpu_keys: GpuSide,
    cursor: Cursor,
    /// The slots as their ties go, unless those are plain.
    sequence: OrderList,
    /// The whole order, while it is sorted on the CPU and changes little.
    sorted: OrderList,
    /// Since the last refresh: those whose ties have changed, and those whose keys have.
    displaced: Displaced,
    rekeyed: Displaced,
    has_new_slots: bool,
    has_stale_keys: bool,
    /// How many refreshes in a row have changed too much to mend, of those that changed anything.
    upheavals: u8,
    /// Of the keys and the sequence together.
    revision: u64,
    /// Whether the sorter has the order.
    is_sorted: bool,
    scratch: Vec<u32>,
    on_cpu: CpuSorter,
    pub(crate) sorter: Sorter,
}

impl<F: Family> SortedOrder<F> {
    /// Sorts `slots` by `key` from now on, with ties ranked by their present indices. It fails if another key, or
    /// another provider, has the order.
    pub fn set_key(slots: &mut Slots<F>, mut key: impl SortKey<F>) -> Result<(), SpriteError> {
        key.follow(SlotChange::Resize(slots.len()));
        let this = Self::install(slots, key.name())?;
        if let Some(present) = &this.key {
            return Err(SpriteError::Conflict { wanted: key.name(), present: present.name() });
        }
        this.replace_key(Some(Box::new(key)));
        Ok(())
    }

    /// The key of `slots`, if it is of this type.
    pub fn key<K: SortKey<F>>(slots: &Slots<F>) -> Option<&K> {
        (slots.order_provider::<Self>()?.key.as_deref()? as &dyn Any).downcast_ref()
    }

    /// The key of `slots`, if it is of this type, to change. Every sprite's key is looked at again next frame.
    pub fn key_mut<K: SortKey<F>>(slots: &mut Slots<F>) -> Option<&mut K> {
        let this = slots.order_provider_mut::<Self>()?;
        this.has_stale_keys = true;
        (this.key.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    /// Goes back to the order of the indices, if the key is of this type. Returns whether it was.
    pub fn remove_key<K: SortKey<F>>(slots: &mut Slots<F>) -> bool {
        if Self::key::<K>(slots).is_none() {
            return false;
        }
        match slots.order_provider_mut::<Self>().filter(|this| this.ties.are_arranged() || this.spare_key.is_some()) {
            Some(this) => this.replace_key(None),
            None => _ = slots.remove_order_provider::<Self>(),
        }
        true
    }

    /// Keeps the slots that are inside others together from now on. It fails if another provider has the order.
    #[doc(hidden)]
    pub fn set_nesting(slots: &mut Slots<F>, nesting: impl Nesting<F>) -> Result<(), SpriteError> {
        let this = Self::install(slots, "containers")?;
        this.ties.nesting = Some(Box::new(nesting));
        this.displaced.are_many = true;
        Ok(())
    }

    /// Has some slots tie by ranks of their own from now on. It fails if another provider has the order.
    #[doc(hidden)]
    pub fn set_fixed_ranks(slots: &mut Slots<F>, fixed: impl FixedRanks<F>) -> Result<(), SpriteError> {
        let this = Self::install(slots, "a tile map")?;
        this.ties.fixed = Some(Box::new(fixed));
        this.displaced.are_many = true;
        Ok(())
    }

    /// Sorts by `key` whenever no other key sorts, and looks at every sprite's key again next frame.
    #[doc(hidden)]
    pub fn set_spare_key(slots: &mut Slots<F>, key: impl SortKey<F>) -> Result<(), SpriteError> {
        let this = Self::install(slots, key.name())?;
        this.spare_key = Some(Box::new(key));
        this.has_stale_keys = true;
        Ok(())
    }

    fn install<'a>(slots: &'a mut Slots<F>, wanted: &'static str) -> Result<&'a mut Self, SpriteError> {
        if slots.order_provider::<Self>().is_none() {
            let fresh = Self {
                key: None,
                spare_key: None,
                ties: Ties { fixed: None, ranks: Ranks::default(), nesting: None },
                is_keyed: false,
                keys: Tracked::default(),
                gpu_keys: GpuSide::default(),
                cursor: Cursor::default(),
                on_cpu: CpuSorter::default(),
                sequence: OrderList::default(),
                sorted: OrderList::default(),
                displaced: Displaced { slots: Vec::new(), are_many: true },
                rekeyed: Displaced::default(),
                has_new_slots: false,
                has_stale_keys: false,
                upheavals: 0,
                revision: first_revision(),
                is_sorted: false,
                scratch: Vec::new(),
                sorter: Sorter::default(),
            };
            slots.set_order_provider(fresh).map_err(|error| match error {
                SpriteError::Conflict { present, .. } => SpriteError::Conflict { wanted, present },
                other => other,
            })?;
        }
        slots.order_provider_mut().ok_or(SpriteError::NotEnabled(wanted))
    }

    fn replace_key(&mut self, key: Option<Box<dyn SortKey<F>>>) {
        self.ties.ranks.reset();
        (self.key, self.displaced.are_many) = (key, true);
    }

    fn sorting_key(&self, slots: &Slots<F>) -> Option<&dyn SortKey<F>> {
        sorting_key([&self.key, &self.spare_key], slots)
    }

    /// Whether to leave gaps in a list that is made anew. They cost a little, which is lost if the next change is large too.
    fn leaves_gaps(&self, len: usize) -> bool {
        len >= FEWEST_TO_MEND && self.upheavals < 2
    }

    /// Brings the keys and the lists up to date.
    fn refresh(&mut self, frame: &mut Frame<'_>, slots: &Slots<F>) {
        let (len, key) = (slots.len(), sorting_key([&self.key, &self.spare_key], slots));
        if std::mem::replace(&mut self.is_keyed, key.is_some()) != self.is_keyed {
            self.keys.reserve(if self.is_keyed { len.next_power_of_two() } else { 0 });
            self.keys.follow(SlotChange::Resize(if self.is_keyed { len } else { 0 }), 0);
            self.displaced.are_many = true;
        }
        if let Some(nesting) = self.ties.nesting.as_mut().filter(|_| !self.displaced.are_many) {
            nesting.each_displaced(slots, self.is_keyed, &mut |slot| self.displaced.push(slot, len));
        }
        let changed = key.and_then(|key| key.changes(slots, &mut self.cursor));
        if Capabilities::USES_COMPUTE {
            self.choose_side(frame.gpu(), slots, changed.clone());
        }
        let all = std::mem::take(&mut self.has_stale_keys);
        if let Some(key) = sorting_key([&self.key, &self.spare_key], slots).filter(|_| self.gpu_keys.get().is_none()) {
            keys::update(&mut self.keys, key, changed, slots, (&self.displaced, all), &mut self.rekeyed);
        }

        let has_new_ties = std::mem::take(&mut self.has_new_slots) || !self.displaced.is_empty();
        if !has_new_ties && self.rekeyed.is_empty() {
            return;
        }
        let is_upheaval = self.displaced.are_many || self.rekeyed.are_many;
        self.upheavals = if is_upheaval { self.upheavals.saturating_add(1) } else { 0 };
        if has_new_ties {
            self.refresh_sequence(frame, slots);
        }
        if is_upheaval {
            self.sorted.abandon();
        } else if self.sorted.can_be_mended() {
            let (keys, ties) = (&self.keys, &self.ties);
            self.rekeyed.slots.extend(&self.displaced.slots);
            self.sorted.mend(&self.rekeyed.slots, &|a, b| {
                keys[a].cmp(&keys[b]).then_with(|| ties.compare(slots, true, [a, b]))
            });
            frame.stats_mut().sorts += 1;
        }
        self.displaced.clear();
        self.rekeyed.clear();
        (self.revision, self.is_sorted) = (self.revision + 1, false);
    }

    /// Decides whether the CPU or a shader works out this frame's keys.
    fn choose_side(&mut self, gpu: &Gpu, slots: &Slots<F>, changed: Option<Changes<'_>>) {
        let key = sorting_key([&self.key, &self.spare_key], slots).filter(|key| key.y_biases().is_some());
        let has_buffer = key.is_some() && slots.position_buffer(gpu).is_some();
        let chosen = key.zip(changed).filter(|_| self.sorter.chooses_gpu(gpu, slots.len(), slots.len()));
        let is_still = !has_buffer
            && self.gpu_keys.get().is_some_and(|keys| !keys.are_of_buffer)
            && chosen.as_ref().is_some_and(|(_, changed)| changed.is_empty())
            && !(self.has_stale_keys || self.has_new_slots)
            && self.displaced.is_empty();
        if is_still {
            return;
        }
        let is_churning =
            |(key, changed)| self.upheavals >= 2 && gpu_keys::are_churning(&mut self.keys, key, changed, slots);
        if has_buffer || chosen.is_some_and(is_churning) {
            self.gpu_keys.start(has_buffer);
            self.rekeyed.are_many = true;
        } else if std::mem::take(&mut self.gpu_keys).get().is_some() {
            (self.has_stale_keys, self.rekeyed.are_many) = (true, true);
        }
    }

    /// The keys, if a shader works them out.
    #[inline]
    fn update_gpu_keys(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &Slots<F>,
        positions: &ArrayStorage,
    ) -> Result<Option<ArrayStorage>, GpuError> {
        if !Capabilities::USES_COMPUTE {
            return Ok(None);
        }
        let keys = self.gpu_keys.get_mut();
        let Some((keys, biases)) = keys.and_then(|keys| Some((keys, self.key.as_ref()?.y_biases()?))) else {
            return Ok(None);
        };
        keys.update(frame, (slots, positions), biases, self.revision).cloned().map(Some)
    }

    fn refresh_sequence(&mut self, frame: &mut Frame<'_>, slots: &Slots<F>) {
        if self.ties.are_plain() {
            self.sequence.abandon();
        } else if self.sequence.can_be_mended() && !self.displaced.are_many {
            self.sequence.mend(&self.displaced.slots, &|a, b| self.ties.compare(slots, self.is_keyed, [a, b]));
        } else {
            let with_gaps =
                self.leaves_gaps(slots.len()) || (slots.len() >= FEWEST_TO_MEND && !self.displaced.are_many);
            let sequence = self.ties.sequence(slots, self.is_keyed, &mut self.scratch, frame.stats_mut());
            self.sequence.fill(sequence, slots.len(), with_gaps);
        }
    }
}

/// A view that remembers a revision must not meet it again in the order that replaces this one.
fn first_revision() -> u64 {
    static ORDERS: AtomicU64 = AtomicU64::new(1);
    if cfg!(feature = "cpu-cull") { ORDERS.fetch_add(1, Relaxed) << 32 } else { 0 }
}

fn sorting_key<'a, F: Family>(
    keys: [&'a Option<Box<dyn SortKey<F>>>; 2],
    slots: &Slots<F>,
) -> Option<&'a dyn SortKey<F>> {
    keys.into_iter().filter_map(Option::as_deref).find(|key| key.sorts(slots))
}

/// A slot's key as it is now, or zero if nothing sorts.
fn key_now<F: Family>(source: Option<&dyn SortKey<F>>, slots: &Slots<F>, slot: usize) -> u32 {
    let mut key = [0];
    if let Some(source) = source {
        source.update(slots, ParentLink::root(slots.links(), slot), &mut key);
    }
    key[0]
}

impl<F: Family> Column for SortedOrder<F> {
    fn follow(&mut self, change: SlotChange<'_>) {
        let old_len = self.ties.ranks.len();
        if !self.ties.ranks.follow(change) {
            return;
        }
        let len = self.ties.ranks.len();
        self.has_new_slots = true;
        self.displaced.are_many |= len < FEWEST_TO_MEND;
        for slot in change.disturbed(old_len, len).into_iter().flatten() {
            if self.displaced.are_many {
                break;
            }
            self.displaced.push(slot, len);
        }
        for list in [&mut self.sequence, &mut self.sorted] {
            if self.displaced.are_many { list.abandon() } else { list.follow(change) }
        }
        if self.is_keyed {
            self.keys.follow(change, 0);
        }
        if let Some(key) = &mut self.key {
            key.follow(change);
        }
    }
}

impl<F: Family> OrderProvider<F> for SortedOrder<F> {
    fn name(&self) -> &'static str {
        self.key.as_ref().map_or("containers", |key| key.name())
    }

    fn place(&self, slots: &Slots<F>, slot: usize) -> Place {
        let key = self.sorting_key(slots);
        Place { key: key_now(key, slots, slot), rank: self.ties.rank(slots, key.is_some(), slot) }
    }

    fn with_comparer(&self, slots: &Slots<F>, work: &mut dyn FnMut(Comparer<'_>)) {
        let key = self.sorting_key(slots);
        work(&|a, b| {
            key_now(key, slots, a)
                .cmp(&key_now(key, slots, b))
                .then_with(|| self.ties.compare(slots, key.is_some(), [a, b]))
        });
    }

    fn prepare_keys(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &Slots<F>,
        positions: &ArrayStorage,
    ) -> Result<Option<SortKeys>, GpuError> {
        let (gpu, len) = (frame.gpu(), slots.len());
        let is_chosen = |key: &dyn SortKey<F>| {
            self.sorter.chooses_gpu(gpu, len, len) || (slots.position_buffer(gpu).is_some() && key.y_biases().is_some())
        };
        if !self.sorting_key(slots).is_some_and(is_chosen) {
            return Ok(None);
        }
        self.refresh(frame, slots);
        let on_gpu = self.update_gpu_keys(frame, slots, positions)?;
        let sequence = (!self.ties.are_plain()).then_some(&self.sequence.entries);
        let count = sequence.map_or(slots.len(), |sequence| sequence.len()) as u32;
        let [keys, sequence] =
            self.sorter.upload(frame, SortInput::tracked(on_gpu.is_none().then_some(&self.keys), sequence))?;
        Ok(on_gpu.or(keys).map(|keys| SortKeys { keys, sequence, count, revision: self.revision }))
    }

    fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &Slots<F>,
        positions: &ArrayStorage,
    ) -> Result<Option<DrawOrder>, GpuError> {
        self.refresh(frame, slots);
        let on_gpu = self.update_gpu_keys(frame, slots, positions)?;
        let (len, gpu) = (slots.len(), frame.gpu());
        let mut keys = self.is_keyed.then_some(&self.keys);
        let mut sequence = (!self.ties.are_plain()).then_some(&self.sequence.entries);
        if !self.is_keyed || on_gpu.is_some() || self.sorter.chooses_gpu(gpu, len, len) {
            self.is_sorted &= !self.sorted.can_be_mended();
            self.sorted.abandon();
        } else if !self.is_sorted && !self.sorted.can_be_mended() && self.leaves_gaps(len) {
            self.scratch.clear();
            self.scratch.extend(
                self.on_cpu.sort(SortInput::tracked(keys, sequence)).iter().filter(|&&slot| slot != DrawOrder::GAP),
            );
            self.sorted.fill(&self.scratch, len, true);

            frame.stats_mut().sorts += 1;
        }
        if self.sorted.can_be_mended() {
            (keys, sequence) = (None, Some(&self.sorted.entries));
        }

        let Some(count) = sequence.or(keys).map(|listed| listed.len() as u32) else { return Ok(None) };
        if !self.is_sorted || self.sorter.order(gpu).is_none() {
            match on_gpu {
                Some(keys) if Capabilities::USES_COMPUTE => {
                    self.sorter.sort_buffer(frame, GpuSortInput::tracked(keys.as_buffer()?, len, sequence))?;
                }
                _ => self.sorter.sort(frame, SortInput::tracked(keys, sequence))?,
            }
            self.is_sorted = true;
        }
        Ok(self.sorter.order(gpu).map(|array| DrawOrder { array: array.clone(), count }))
    }

    #[cfg(feature = "cpu-cull")]
    fn prepare_listed(&mut self, frame: &mut Frame<'_>, slots: &Slots<F>) -> Option<u64> {
        // The keys are needed here, wherever it would otherwise sort.
        let method = self.sorter.method();
        self.sorter.set_method(SortMethod::Cpu);
        self.refresh(frame, slots);
        self.sorter.set_method(method);
        self.gpu_keys.get().is_none().then_some(self.revision)
    }

    #[cfg(feature = "cpu-cull")]
    fn sort_listed(&mut self, slots: &Slots<F>, listed: &mut [u32]) {
        if !self.ties.are_plain() {
            self.sequence.arrange(listed, slots.len(), &mut self.scratch);
        }
        if self.is_keyed {
            let sorted = self.on_cpu.sort(SortInput::new(&self.keys).in_sequence(listed, 0));
            listed.copy_from_slice(sorted);
        }
    }
}

impl<F: Family> fmt::Debug for SortedOrder<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SortedOrder({})", self.name())
    }
}

/// Chooses where a sorted layer sorts.
pub trait Sorted {
    /// Where it sorts, if it has a sorted order.
    fn sort_method(&self) -> Option<SortMethod>;

    /// Overrides the automatic choice, for as long as it has a sorted order. The order is the same either way.
    fn set_sort_method(&mut self, method: SortMethod) -> Result<(), SpriteError>;
}

impl<F: Family, T> Sorted for Store<F, T> {
    fn sort_method(&self) -> Option<SortMethod> {
        self.slots().order_provider::<SortedOrder<F>>().map(|order| order.sorter.method())
    }

    fn set_sort_method(&mut self, method: SortMethod) -> Result<(), SpriteError> {
        let order = self.slots_mut().order_provider_mut::<SortedOrder<F>>();
        order.map(|order| order.sorter.set_method(method)).ok_or(SpriteError::NotEnabled("a sorted order"))
    }
}
