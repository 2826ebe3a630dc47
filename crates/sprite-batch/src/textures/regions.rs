//! The table of every picture that sprites show. A pushed sprite holds only its row's number, so it shows whatever is
//! there when it is drawn.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::{AtlasError, AtlasFrame, FrameId};

use super::texture::TextureId;

/// A look has 24 bits for its frame, and a batch needs one of them for itself.
const NUMBER_BITS: u32 = 23;

/// How a picture is drawn now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shown {
    /// Its atlas in the pool, or `None` for the white fallback, which every atlas has.
    pub(crate) atlas_index: Option<u32>,
    pub(crate) frame_index: u32,
    /// Its natural size, which is one pixel until it is known.
    pub(crate) size: Vec2,
    pub(crate) knows_size: bool,
    pub(crate) pivot: Vec2,
    /// The corners of the part that has pixels, in fractions of the picture.
    pub(crate) trim: [Vec2; 2],
}

impl Shown {
    pub(crate) const CENTER: Vec2 = Vec2::splat(0.5);

    /// White, in the shape of `frame` if that is known.
    pub(super) fn white(frame: Option<&AtlasFrame>) -> Self {
        Self {
            atlas_index: None,
            frame_index: FrameId::SOLID.index(),
            size: frame.map_or(Vec2::ONE, |frame| frame.source_size.as_vec2()),
            knows_size: frame.is_some(),
            pivot: frame.map(|frame| frame.pivot).filter(|pivot| pivot.is_finite()).unwrap_or(Self::CENTER),
            trim: [Vec2::ZERO, Vec2::ONE],
        }
    }

    pub(super) fn of(atlas_index: u32, frame_index: u32, frame: &AtlasFrame) -> Self {
        Self { atlas_index: Some(atlas_index), frame_index, trim: frame.trim(), ..Self::white(Some(frame)) }
    }
}

/// A row of the table: all or part of an image, or a frame of an atlas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    /// A serial that no other region of any store has, above its number. Zero once it is dead.
    id: u64,
    /// Its texture's place in the draw order.
    pub(crate) rank: u32,
    /// The round in which it was last asked for.
    pub(super) last_used: u32,
    pub(crate) shown: Shown,
}

#[derive(Debug)]
pub(crate) struct Regions {
    rows: Vec<Region>,
    /// Rows that pushed sprites may still name.
    dead: Vec<u32>,
    vacant: Vec<u32>,
    /// How many times the batch has been cleared.
    pub(super) round: u32,
}

impl Regions {
    /// One white pixel.
    pub(crate) const SOLID: u32 = 0;
    pub(super) const EMPTY: u32 = 1;

    pub(super) fn new() -> Self {
        let shown = Shown { knows_size: true, ..Shown::white(None) };
        let solid = Region { id: u64::MAX, rank: 0, last_used: 0, shown };
        let empty = Region { shown: Shown { frame_index: FrameId::EMPTY.index(), ..shown }, ..solid };
        Self { rows: vec![solid, empty], dead: Vec::new(), vacant: Vec::new(), round: 0 }
    }

    /// A number that is out of range came from a store that has since been swapped for this one.
    #[inline]
    pub(crate) fn get(&self, number: u32) -> &Region {
        self.rows.get(number as usize).unwrap_or_else(|| &self.rows[Self::SOLID as usize])
    }

    pub(super) fn show(&mut self, number: u32, shown: Shown) {
        self.rows[number as usize].shown = shown;
    }

    /// The number of a living region, which counts as a use of it.
    #[inline]
    pub(super) fn find(&mut self, TextureId(id): TextureId) -> Option<u32> {
        let number = id as u32 % (1 << NUMBER_BITS);
        self.rows.get_mut(number as usize).filter(|region| region.id == id)?.last_used = self.round;
        Some(number)
    }

    pub(super) fn id(&self, number: u32) -> TextureId {
        TextureId(self.get(number).id)
    }

    pub(super) fn add(&mut self, rank: u32, shown: Shown) -> Result<u32, AtlasError> {
        static SERIAL: AtomicU64 = AtomicU64::new(1);
        let number = self.vacant.pop().unwrap_or(self.rows.len() as u32);
        if number == 1 << NUMBER_BITS {
            return Err(AtlasError::TooManyFrames(u64::from(number) + 1));
        }
        let id = SERIAL.fetch_add(1, Relaxed) << NUMBER_BITS | u64::from(number);
        let region = Region { id, rank, last_used: self.round, shown };
        match self.rows.get_mut(number as usize) {
            Some(row) => *row = region,
            None => self.rows.push(region),
        }
        Ok(number)
    }

    pub(super) fn remove(&mut self, number: u32) {
        self.rows[number as usize] = Region { id: 0, ..self.rows[Self::SOLID as usize] };
        self.dead.push(number);
    }

    /// Call it when no sprite is left that names a row.
    pub(super) fn start_round(&mut self) {
        self.vacant.append(&mut self.dead);
        self.round = self.round.wrapping_add(1);
    }
}
