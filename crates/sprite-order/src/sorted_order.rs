use std::{any::Any, fmt};

use spriggan_engine_core::{Frame, GpuError};
use spriggan_sprite_sort::{SortInput, Sorter};
use spriggan_sprite_store::{
    Column, DrawOrder, Family, OrderProvider, Place, SlotChange, Slots, SortKeys, SpriteError,
};

use crate::{FixedRanks, Nesting, SortKey, ranks::Ranks};

/// Draws by ascending key, and equal keys in the order they arrived. Its functions install it in a store when they
/// first need it.
pub struct SortedOrder<F: Family> {
    key: Option<Box<dyn SortKey<F>>>,
    nesting: Option<Box<dyn Nesting<F>>>,
    ranks: Ranks,
    fixed: Option<Box<dyn FixedRanks<F>>>,
    /// As of the last sort.
    keys: Vec<u32>,
    /// The top-level slots by rank, each followed by what is inside it. Empty with no nesting and no fixed ranks.
    arranged: Vec<u32>,
    sequence_revision: u64,
    /// Of the keys and the sequence together.
    revision: u64,
    is_sorted: bool,
    has_new_sequence: bool,
    has_stale_keys: bool,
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
        match slots.order_provider_mut::<Self>().filter(|this| this.nesting.is_some() || this.fixed.is_some()) {
            Some(this) => this.replace_key(None),
            None => _ = slots.remove_order_provider::<Self>(),
        }
        true
    }

    /// Keeps the slots that are inside others together from now on. It fails if another provider has the order.
    #[doc(hidden)]
    pub fn set_nesting(slots: &mut Slots<F>, nesting: impl Nesting<F>) -> Result<(), SpriteError> {
        let this = Self::install(slots, "containers")?;
        this.nesting = Some(Box::new(nesting));
        this.has_new_sequence = true;
        Ok(())
    }

    /// Has some slots tie by ranks of their own from now on. It fails if another provider has the order.
    #[doc(hidden)]
    pub fn set_fixed_ranks(slots: &mut Slots<F>, fixed: impl FixedRanks<F>) -> Result<(), SpriteError> {
        let this = Self::install(slots, "a tile map")?;
        this.fixed = Some(Box::new(fixed));
        this.has_new_sequence = true;
        Ok(())
    }

    /// In place of [`prepare`](OrderProvider::prepare), uploads what that would sort. `None` if it would not sort on the
    /// GPU.
    #[doc(hidden)]
    pub fn prepare_keys(&mut self, frame: &mut Frame<'_>, slots: &Slots<F>) -> Result<Option<SortKeys>, GpuError> {
        if self.sorting_key().is_none() || !self.sorter.chooses_gpu(frame.gpu(), slots.len(), slots.len()) {
            return Ok(None);
        }
        self.refresh(frame, slots);
        let sequence = if self.arranged.is_empty() { self.ranks.sequence() } else { Some(&*self.arranged) };
        let keys = SortInput::new(&self.keys);
        let input = sequence.map_or(keys, |sequence| keys.in_sequence(sequence, self.sequence_revision));
        let (keys, sequence) = self.sorter.upload(frame, input, self.revision)?;
        Ok(Some(SortKeys { keys, sequence, revision: self.revision }))
    }

    fn install<'a>(slots: &'a mut Slots<F>, wanted: &'static str) -> Result<&'a mut Self, SpriteError> {
        if slots.order_provider::<Self>().is_none() {
            let fresh = Self {
                key: None,
                nesting: None,
                ranks: Ranks::default(),
                fixed: None,
                keys: Vec::new(),
                arranged: Vec::new(),
                sequence_revision: 0,
                revision: 0,
                is_sorted: false,
                has_new_sequence: true,
                has_stale_keys: true,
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
        self.ranks.reset();
        (self.key, self.keys, self.has_new_sequence) = (key, Vec::new(), true);
    }

    fn sorting_key(&self) -> Option<&dyn SortKey<F>> {
        self.key.as_deref().filter(|key| key.sorts())
    }

    /// Brings the keys and the sequence up to date.
    fn refresh(&mut self, frame: &mut Frame<'_>, slots: &Slots<F>) {
        let has_regrouped = self.nesting.as_mut().is_some_and(|nesting| nesting.refresh(slots, frame.stats_mut()));
        let has_new_sequence = std::mem::take(&mut self.has_new_sequence) || has_regrouped;
        if has_new_sequence {
            self.sequence_revision += 1;
            self.arranged.clear();
            if let Some(nesting) = &self.nesting {
                nesting.expand(slots, self.ranks.sequence(), &mut self.arranged);
            }
            if let Some(fixed) = &mut self.fixed {
                fixed.arrange(slots, self.ranks.sequence(), &mut self.arranged);
            }
        }
        let has_stale_keys = std::mem::take(&mut self.has_stale_keys);
        if self.update_keys(slots, has_new_sequence || has_stale_keys) || has_new_sequence {
            (self.revision, self.is_sorted) = (self.revision + 1, false);
        }
    }

    /// Returns whether any changed.
    fn update_keys(&mut self, slots: &Slots<F>, all: bool) -> bool {
        let Some(key) = self.key.as_deref().filter(|key| key.sorts()) else {
            // Going from sorted to unsorted is a change too.
            return !std::mem::take(&mut self.keys).is_empty();
        };
        let mut changed = self.keys.len() != slots.len();
        let all = all || changed;
        let mut has_suspects = all;
        key.each_suspect(slots, &mut |_| has_suspects = true);
        if !has_suspects {
            return false;
        }

        self.keys.resize(slots.len(), 0);
        let members = self.nesting.as_ref().map_or(&[][..], |nesting| nesting.members());
        // A member's own key does not count, so it is put in first, where it will not look like a change.
        for slot in members.iter().map(|member| member.slot as usize) {
            key.update(slots, slot, &mut self.keys[slot..=slot]);
        }
        if all {
            changed |= key.update(slots, 0, &mut self.keys);
        } else {
            key.each_suspect(slots, &mut |run| changed |= key.update(slots, run.start, &mut self.keys[run]));
        }
        for member in members {
            self.keys[member.slot as usize] = self.keys[member.root as usize];
        }
        changed
    }
}

impl<F: Family> Column for SortedOrder<F> {
    fn follow(&mut self, change: SlotChange<'_>) {
        self.has_new_sequence |= self.ranks.follow(change);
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
        let (root, inside) = self.nesting.as_ref().map_or((slot, 0), |nesting| nesting.locate(slots, slot));
        let mut key = [0];
        if let Some(source) = self.sorting_key() {
            source.update(slots, root, &mut key);
        }
        let rank = u64::from(self.ranks.of(root)) << 32 | u64::from(inside);
        Place { key: key[0], rank: self.fixed.as_ref().map_or(rank, |fixed| fixed.rank(slots, slot, rank)) }
    }

    fn prepare(&mut self, frame: &mut Frame<'_>, slots: &Slots<F>) -> Result<Option<DrawOrder>, GpuError> {
        self.refresh(frame, slots);
        let keys = self.sorting_key().is_some().then(|| SortInput::new(&self.keys));
        let sequence = if self.arranged.is_empty() { self.ranks.sequence() } else { Some(&*self.arranged) };
        let input = match (keys, sequence) {
            (None, None) => return Ok(None),
            (None, Some(sequence)) => SortInput::unsorted(sequence, self.sequence_revision),
            (Some(keys), None) => keys,
            (Some(keys), Some(sequence)) => keys.in_sequence(sequence, self.sequence_revision),
        };
        if !self.is_sorted || self.sorter.order(frame.gpu()).is_none() {
            self.sorter.sort(frame, input)?;
            self.is_sorted = true;
        }
        let count = slots.len() as u32;
        Ok(self.sorter.order(frame.gpu()).map(|buffer| DrawOrder { buffer: buffer.clone(), count }))
    }
}

impl<F: Family> fmt::Debug for SortedOrder<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SortedOrder({})", self.name())
    }
}
