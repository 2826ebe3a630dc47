use std::fmt;

use spriggan_sprite_store::Flip;

const NUMBER_BITS: u32 = 26;
const SIXTHS_SHIFT: u32 = NUMBER_BITS + 3;

/// What is in one cell: the number of a kind in the map's [`TileSet`](crate::TileSet), and how that is mirrored and
/// turned. It is four bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Tile(u32);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(0);

    /// The kind with this number, as it was drawn. No tile set has as many as 2^26 - 1.
    pub const fn new(number: u32) -> Self {
        let most = (1 << NUMBER_BITS) - 2;
        Self(1 + if number < most { number } else { most })
    }

    /// The number of its kind, unless it is empty.
    #[inline]
    pub const fn number(self) -> Option<u32> {
        (self.0 % (1 << NUMBER_BITS)).checked_sub(1)
    }

    /// How it is mirrored, which leaves it in the same place.
    pub const fn flip(self) -> Flip {
        let bits = self.0 >> NUMBER_BITS;
        Flip { x: bits & 1 != 0, y: bits & 2 != 0, diagonal: bits & 4 != 0 }
    }

    /// How many sixths of a turn it is then turned clockwise, about its middle: for hexagons.
    pub const fn sixths(self) -> u32 {
        self.0 >> SIXTHS_SHIFT
    }

    /// Sets [`flip`](Self::flip).
    #[must_use]
    pub const fn flipped(self, Flip { x, y, diagonal }: Flip) -> Self {
        self.with(NUMBER_BITS, x as u32 | (y as u32) << 1 | (diagonal as u32) << 2)
    }

    /// Sets [`sixths`](Self::sixths).
    #[must_use]
    pub const fn turned(self, sixths: u32) -> Self {
        self.with(SIXTHS_SHIFT, sixths % 6)
    }

    const fn with(self, shift: u32, bits: u32) -> Self {
        if self.0 == 0 { self } else { Self(self.0 & !(7 << shift) | bits << shift) }
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number() {
            None => f.write_str("Tile::EMPTY"),
            Some(number) => f.debug_tuple("Tile").field(&number).field(&self.flip()).field(&self.sixths()).finish(),
        }
    }
}
