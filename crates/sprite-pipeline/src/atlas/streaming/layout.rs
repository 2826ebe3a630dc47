//! Finds room for pictures, which may be any size, in the equal layers of one texture.
//!
//! Room is handed out once and never taken back. So it is clear when a picture gets it, and a draw that was prepared
//! earlier never sees it change. What removed pictures leave is won back by packing the rest into a new texture.

use spriggan_engine_core::{PixelRect, UVec2};

use crate::atlas::texture::Spot;

/// How many spaces are remembered, so that each picture takes the same time to place.
const MOST_SPACES: usize = 64;

/// A picture to place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Footprint {
    /// A multiple of its grid.
    pub(super) size: UVec2,
    /// Its coarsest mip level. It is placed on that level's grid, so that no level mixes two pictures.
    pub(super) top_level: u32,
}

impl Footprint {
    pub(super) fn new(size: UVec2, top_level: u32) -> Self {
        Self { size: align(size, top_level), top_level }
    }

    pub(super) fn area(self) -> u64 {
        u64::from(self.size.x) * u64::from(self.size.y)
    }
}

fn align(point: UVec2, level: u32) -> UVec2 {
    (point + ((1 << level) - 1)) >> level << level
}

/// Lays shelves from the top of each layer down, and fills the spaces that are left on them.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub(super) size: UVec2,
    pub(super) top_level: u32,
    /// Where each layer's last shelf ends.
    bottoms: Vec<u32>,
    spaces: Vec<(u32, PixelRect)>,
}

impl Layout {
    /// Places `pictures` in their order, in as many layers of `size` as they need, and cuts that down to what is used.
    /// Each of them must fit a layer.
    pub(super) fn filled(pictures: &[Footprint], size: UVec2) -> (Self, Vec<Spot>) {
        let top_level = pictures.iter().fold(0, |top, picture| top.max(picture.top_level));
        let mut this = Self { size, top_level, bottoms: vec![0], spaces: Vec::new() };
        let (mut spots, mut used) = (Vec::with_capacity(pictures.len()), UVec2::ONE);
        while let Some(&picture) = pictures.get(spots.len()) {
            match this.place(picture) {
                Some(spot) => {
                    used = used.max(spot.origin + picture.size);
                    spots.push(spot);
                }
                None => this.bottoms.push(0),
            }
        }
        this.size = align(used, top_level);
        let whole = PixelRect::new(UVec2::ZERO, this.size);
        this.spaces.iter_mut().for_each(|(_, space)| *space = space.intersection(whole));
        (this, spots)
    }

    /// Never a multiple of six squares, which OpenGL would take for a cube map.
    pub(super) fn layers(&self) -> u32 {
        let used = self.bottoms.len() as u32;
        used + u32::from(used.is_multiple_of(6) && self.size.x == self.size.y)
    }

    /// In texels of the first level.
    pub(super) fn area(&self) -> u64 {
        u64::from(self.size.x) * u64::from(self.size.y) * u64::from(self.layers())
    }

    /// Makes its layers as tall as they can be without passing `height`, and no lower than their shelves.
    pub(super) fn set_height(&mut self, height: u32) {
        let needed = self.bottoms.iter().fold(1, |most, &bottom| bottom.max(most));
        self.size.y = align(UVec2::splat(needed), self.top_level).y.max(height >> self.top_level << self.top_level);
    }

    /// Returns whether that keeps it within `most`. Otherwise it adds none.
    pub(super) fn add_layers(&mut self, count: u32, most: u32) -> bool {
        let before = self.bottoms.len();
        self.bottoms.resize(before + count as usize, 0);
        let is_allowed = self.layers() <= most;
        if !is_allowed {
            self.bottoms.truncate(before);
        }
        is_allowed
    }

    pub(super) fn place(&mut self, picture: Footprint) -> Option<Spot> {
        let corner_in = |space: PixelRect| {
            Some(align(space.origin, picture.top_level)).filter(|&at| (at + picture.size).cmple(space.end()).all())
        };
        if picture.top_level > self.top_level {
            return None;
        }
        let fitting = self.spaces.iter().enumerate().filter(|(_, (_, space))| corner_in(*space).is_some());
        let (layer, space) = match fitting.min_by_key(|(_, (_, space))| space.size.y) {
            Some((lowest, _)) => self.spaces.swap_remove(lowest),
            None => (0..).zip(&mut self.bottoms).find_map(|(layer, bottom)| {
                let corner = corner_in(PixelRect::new([0, *bottom], self.size - UVec2::new(0, *bottom)))?;
                *bottom = corner.y + picture.size.y;
                Some((layer, PixelRect::new(corner, [self.size.x, picture.size.y])))
            })?,
        };
        let origin = corner_in(space)?;
        let (end, left) = (origin + picture.size, space.end() - (origin + picture.size));
        self.remember(layer, PixelRect::new([end.x, space.origin.y], [left.x, space.size.y]));
        self.remember(layer, PixelRect::new([space.origin.x, end.y], [end.x - space.origin.x, left.y]));
        Some(Spot { layer, origin })
    }

    fn remember(&mut self, layer: u32, space: PixelRect) {
        let area = |(_, space): &(u32, PixelRect)| space.size.element_product();
        if self.spaces.len() < MOST_SPACES {
            self.spaces.extend((!space.is_empty()).then_some((layer, space)));
        } else if let Some(least) = self.spaces.iter_mut().min_by_key(|known| area(known))
            && area(least) < area(&(layer, space))
        {
            *least = (layer, space);
        }
    }
}
