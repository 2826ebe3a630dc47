//! Words of any length for the sprites that are more than a picture, as `records.wgsl` reads them.

use std::ops::Range;

use bytemuck::{NoUninit, Pod, Zeroable};
use spriggan_engine_core::{
    Vec2,
    glam::{Mat2, Vec3},
};
use spriggan_gpu_array::BLOCK;
use spriggan_sprite_atlas::{Atlas, FrameId};

use crate::{
    Attribute, Column, Cursor, Family, GpuColumn, Look, Quad, ShaderHook, SlotChange, Slots, Sprite, SpriteError,
    Store, Tracked,
};

/// A link has this many bits for where a record starts.
const MAX_WORDS: usize = 1 << 30;
/// In words. A table of less is never tidied.
const SMALL: usize = 1 << 12;

/// Whose hook reads a record. A slot has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are named after what they draw")]
pub enum RecordKind {
    Shape = 1,
    Mesh,
    Emitter,
}

/// The quads that a slot is drawn as, in place of its one.
#[derive(Clone, Debug, Default)]
pub struct Pieces {
    /// The number that its hook is told for the first. They count up from there, and wrap.
    pub first: u32,
    /// How many there are.
    pub count: u32,
    /// If they do not move with the slot, the centre and radius of a ball around them, as positions are stored.
    pub loose: Option<(Vec3, f32)>,
    /// The frames that they show, which have been [admitted](Slots::admit).
    pub frames: Vec<FrameId>,
}

/// The box that a shape or a mesh fills, which stands for its picture. Their records start with one.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RecordPicture {
    /// The way that its top edge runs.
    pub turn: Vec2,
    /// Its top left, along its own edges.
    pub corner: Vec2,
    /// Its width and height, which are above zero.
    pub size: Vec2,
}

impl RecordPicture {
    /// How many words it takes.
    pub const WORDS: usize = size_of::<Self>() / 4;

    /// The box between two corners, along the edges that `turn` gives.
    pub fn new(turn: Vec2, [min, max]: [Vec2; 2]) -> Self {
        // Pivots are fractions of it.
        let least = (min.abs().max(max.abs()).max_element() * f32::EPSILON).max(1e-12);
        Self { turn, corner: min, size: (max - min).max(Vec2::splat(least)) }
    }

    /// The one that a record starts with.
    pub fn of(words: &[u32]) -> Self {
        bytemuck::cast_slice(&words[..Self::WORDS])[0]
    }

    /// How far it reaches from its sprite's position.
    pub fn extent(self) -> f32 {
        self.corner.abs().max((self.corner + self.size).abs()).length()
    }

    /// The twin of `set_picture`.
    pub fn apply(self, quad: &mut Quad) {
        quad.axes *= Mat2::from_cols(self.turn * self.size.x, self.turn.perp() * self.size.y);
        (quad.pivot, quad.has_frames_pivot) = (-self.corner / self.size, false);
        (quad.frame, quad.region, quad.scroll) = (FrameId::SOLID.index(), [Vec2::ZERO, Vec2::ONE], None);
    }
}

/// A row of `record`.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(transparent)]
struct Link(u32);

impl Attribute for Link {
    const NAME: &'static str = "record";
    const DEFAULT: Self = Self(0);
}

#[derive(Debug)]
struct Entry {
    kind: RecordKind,
    start: u32,
    len: u32,
    /// How long it may grow where it is.
    room: u32,
    /// How far what it draws reaches from its slot's position, in multiples of that slot's size.
    extent: f32,
    pieces: Option<Box<Pieces>>,
}

impl Entry {
    fn span(&self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }

    fn link(&self) -> Link {
        Link(self.start << 2 | self.kind as u32)
    }
}

/// A store's records, end to end.
#[derive(Debug, Default)]
pub struct Records {
    words: Tracked<u32>,
    /// One for each slot.
    entries: Vec<Option<Entry>>,
    /// How many words no record has.
    unused: usize,
    /// How many slots are drawn in pieces.
    pieced: usize,
}

impl Records {
    /// A slot's record, if it has one of this kind.
    pub fn get(&self, slot: usize, kind: RecordKind) -> Option<&[u32]> {
        self.entry(slot).filter(|entry| entry.kind == kind).map(|entry| &self.words[entry.span()])
    }

    /// Changes some words of a slot's record, from `offset` on.
    ///
    /// # Panics
    ///
    /// If they run past its end.
    pub fn write(&mut self, slot: usize, offset: usize, words: &[u32]) {
        let span = self.entry(slot).map_or(0..0, Entry::span);
        assert!(offset + words.len() <= span.len(), "the words lie inside the record");
        self.words.overwrite(span.start + offset, words);
    }

    /// The quads that a slot is drawn as, unless that is the usual one.
    #[inline]
    pub fn pieces(&self, slot: usize) -> Option<&Pieces> {
        self.entry(slot)?.pieces.as_deref()
    }

    /// The same, to change.
    pub fn pieces_mut(&mut self, slot: usize) -> Option<&mut Pieces> {
        self.entries.get_mut(slot)?.as_mut()?.pieces.as_deref_mut()
    }

    /// How far what a slot draws reaches from its position, in multiples of its size.
    #[inline]
    pub fn extent(&self, slot: usize) -> f32 {
        self.entry(slot).map_or(0.0, |entry| entry.extent)
    }

    /// Changes that, for a slot that has a record.
    pub fn set_extent(&mut self, slot: usize, extent: f32) {
        self.entries.get_mut(slot).into_iter().flatten().for_each(|entry| entry.extent = extent);
    }

    /// How many pieces there are in all.
    pub fn piece_count(&self) -> usize {
        (0..self.entries.len()).filter_map(|slot| self.pieces(slot)).map(|pieces| pieces.count as usize).sum()
    }

    pub(crate) fn has_pieces(&self) -> bool {
        self.pieced > 0
    }

    pub(crate) fn has(&self, slot: usize) -> bool {
        self.entry(slot).is_some()
    }

    /// The furthest that the records of a block of slots reach from their positions.
    pub(crate) fn reach(&self, block: usize, looks: &[Look]) -> f32 {
        let slots = self.entries.iter().zip(looks).skip(block * BLOCK).take(BLOCK);
        let reaches = slots.filter_map(|(entry, look)| {
            entry.as_ref().map(|entry| match entry.pieces.as_deref() {
                Some(Pieces { loose: Some(_), .. }) => f32::INFINITY,
                _ => entry.extent * look.size().abs().max_element(),
            })
        });
        reaches.fold(0.0, f32::max)
    }

    #[inline]
    fn entry(&self, slot: usize) -> Option<&Entry> {
        self.entries.get(slot)?.as_ref()
    }

    fn forget(&mut self, slot: usize) -> Option<Box<Pieces>> {
        let entry = self.entries[slot].take()?;
        self.unused += entry.room as usize;
        entry.pieces.inspect(|_| self.pieced -= 1)
    }

    /// Closes the gaps, if they take more room than the records do. Returns whether it did.
    fn tidy(&mut self) -> bool {
        let is_due = self.unused > SMALL.max(self.words.len() / 2).max(self.entries.len());
        if is_due {
            let mut kept = Vec::with_capacity(self.words.len() - self.unused);
            for entry in self.entries.iter_mut().flatten() {
                let start = kept.len();
                kept.extend_from_slice(&self.words[entry.span()]);
                kept.resize(start + entry.room as usize, 0);
                entry.start = start as u32;
            }
            (self.words, self.unused) = (Tracked::default(), 0);
            self.words.assign(&kept);
        }
        is_due
    }

    /// Where a slot's record of `len` words can go, and how much room it has there.
    fn find_room(&mut self, slot: usize, len: usize) -> Option<(usize, usize)> {
        let (start, room) = self.entry(slot).map_or((0, 0), |entry| (entry.start as usize, entry.room as usize));
        if len <= room && room <= 4 * len.max(SMALL) {
            return Some((start, room));
        }
        // One that has grown is likely to again.
        let (start, room) = (self.words.len(), len.max((room + room / 2).min(2 * len)));
        let has_room = start + room <= MAX_WORDS && self.words.reserve(start + room);
        has_room.then(|| self.words.follow(SlotChange::Resize(start + room), 0))?;
        self.unused += room;
        Some((start, room))
    }
}

impl Column for Records {
    fn follow(&mut self, change: SlotChange<'_>) {
        change.each_removed(self.entries.len(), |slot| drop(self.forget(slot)));
        change.apply(&mut self.entries, || None);
        if self.unused == self.words.len() {
            self.words.follow(SlotChange::Resize(0), 0);
            self.unused = 0;
        }
    }

    fn frames(&self, _: &Atlas, each: &mut dyn FnMut(FrameId)) {
        let pieces = (0..self.entries.len()).filter_map(|slot| self.pieces(slot));
        pieces.flat_map(|pieces| &pieces.frames).for_each(|&frame| each(frame));
    }

    fn for_gpu(&self) -> Option<GpuColumn<'_>> {
        Some(self.words.for_gpu("records"))
    }
}

#[doc(hidden)]
impl<F: Family> Slots<F> {
    /// Gives a slot a record, in place of any other. What it draws reaches `extent` times the slot's size from its position. If it
    /// `is_in_pieces`, it keeps any that it had.
    pub fn set_record(
        &mut self,
        slot: usize,
        (kind, words): (RecordKind, &[u32]),
        extent: f32,
        is_in_pieces: bool,
    ) -> Result<(), SpriteError> {
        if self.column::<Records>().is_none() {
            self.column_or_default::<Tracked<Link>>();
            self.set_hook(ShaderHook::new("records", spriggan_shaders::RECORDS));
        }
        let records = self.column_or_default::<Records>();
        let (start, room) =
            records.find_room(slot, words.len()).ok_or(SpriteError::OutOfRange("size of the sprites' data"))?;
        let pieces = records.forget(slot).filter(|_| is_in_pieces).or_else(|| is_in_pieces.then(Box::default));
        records.words.overwrite(start, words);
        records.unused -= room;
        records.pieced += usize::from(pieces.is_some());
        let [start, len, room] = [start, words.len(), room].map(|words| words as u32);
        records.entries[slot] = Some(Entry { kind, start, len, room, extent, pieces });

        for slot in if records.tidy() { 0..self.len() } else { slot..slot + 1 } {
            let link = self.column::<Records>().and_then(|records| records.entry(slot)).map(Entry::link);
            self.set_attribute(slot, link.unwrap_or(Link::DEFAULT));
        }
        Ok(())
    }

    /// A slot's record, if it has one of this kind.
    pub fn record(&self, slot: usize, kind: RecordKind) -> Option<&[u32]> {
        self.column::<Records>()?.get(slot, kind)
    }

    /// Its records, if any slot is drawn in pieces.
    pub fn pieced(&self) -> Option<&Records> {
        self.column::<Records>().filter(|records| records.has_pieces())
    }

    /// Whether any slot may have gained or lost pieces since `cursor` was last given here.
    pub fn have_records_moved(&self, cursor: &mut Cursor) -> bool {
        self.column::<Tracked<Link>>().is_some_and(|links| !links.changes_since(cursor).is_empty())
    }
}

#[doc(hidden)]
impl<F: Family, T: Default> Store<F, T> {
    /// Adds a sprite whose size is a scale, and has `record` give it a record. If that fails, it is taken back.
    pub fn add_recorded<E: From<SpriteError>>(
        &mut self,
        position: F::Point,
        record: impl FnOnce(&mut Self, usize) -> Result<(), E>,
    ) -> Result<usize, E> {
        let sprite = Sprite::new(FrameId::SOLID).at(position);
        let slot = self.add(if self.slots.family.pixel_size().is_some() { sprite } else { sprite.size(Vec2::ONE) })?;
        record(self, slot).inspect_err(|_| drop(self.remove(slot)))?;
        Ok(slot)
    }
}
