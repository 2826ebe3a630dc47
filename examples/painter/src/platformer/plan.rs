//! The levels, a letter for each cell.
//!
//! `#` is rock, `B` masonry, `=` a ledge and `^` thorns. Behind them, `:` is a wall, `n` a window, `u` a niche, `|` a
//! pillar and `T` a tree. The other letters are the entities of `project`.

pub(super) const CELLS: [i32; 2] = [66, 22];
pub(super) const PLANS: [Plan; 2] = [
    Plan {
        name: "Wood",
        ambient: 0x8c98d0,
        letters: include_str!("wood.txt"),
        moss: [0x1f4a48, 0x2f7050, 0x58a058, 0xa4d474],
    },
    Plan {
        name: "Crypt",
        ambient: 0x646ca0,
        letters: include_str!("crypt.txt"),
        moss: [0x24385c, 0x2c5c78, 0x3c9098, 0x80d4c4],
    },
];

pub(super) struct Plan {
    pub(super) name: &'static str,
    pub(super) ambient: u32,
    letters: &'static str,
    /// From dark to light.
    pub(super) moss: [u32; 4],
}

impl Plan {
    /// The cells at the edge go on for ever.
    pub(super) fn at(&self, x: i32, y: i32) -> u8 {
        self.letters.as_bytes()[(y.clamp(0, CELLS[1] - 1) * (CELLS[0] + 1) + x.clamp(0, CELLS[0] - 1)) as usize]
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = (i32, i32, u8)> {
        (0..CELLS[1]).flat_map(move |y| (0..CELLS[0]).map(move |x| (x, y, self.at(x, y))))
    }

    pub(super) fn is_solid(&self, x: i32, y: i32) -> bool {
        b"#B".contains(&self.at(x, y))
    }

    /// A cell that has something else in it has a wall behind that if the nearest bare cell above it does.
    pub(super) fn is_walled(&self, x: i32, y: i32) -> bool {
        (0..=y.max(0)).rev().map(|y| self.at(x, y)).find(|letter| b".:".contains(letter)) != Some(b'.')
    }
}
