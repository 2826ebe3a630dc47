//! Chooses the textures for a set of pictures: how many, how large, and what goes where.

use spriggan_engine_core::UVec2;

use super::layout::{Footprint, Layout};
use crate::atlas::texture::Spot;

/// A texture grows past this only for a picture that is larger, since texture coordinates grow coarse.
const PREFERRED_SIDE: u32 = 8192;
/// Another texture costs each fragment a branch, which is not worth a saving of fewer texels than this.
const LEAST_SAVING: u64 = 512 * 512;

/// One texture, with the numbers of its pictures and where they are.
pub(super) struct Packed {
    pub(super) layout: Layout,
    pub(super) pictures: Vec<(u32, Footprint)>,
    pub(super) spots: Vec<Spot>,
}

/// How many texels some pictures have, and so how many their textures may.
#[derive(Clone, Debug, Default)]
pub(super) struct Usage {
    pub(super) area: u64,
    pub(super) count: usize,
    /// How many pictures there are of each power of two in area.
    by_magnitude: [u32; 32],
}

impl Usage {
    pub(super) fn add(&mut self, picture: Footprint) {
        (self.area, self.count) = (self.area + picture.area(), self.count + 1);
        self.by_magnitude[picture.area().ilog2() as usize] += 1;
    }

    pub(super) fn remove(&mut self, picture: Footprint) {
        (self.area, self.count) = (self.area - picture.area(), self.count - 1);
        self.by_magnitude[picture.area().ilog2() as usize] -= 1;
    }

    /// Three tenths more than the pictures, and at most the largest of them again. One picture gets no more than itself.
    pub(super) fn budget(&self) -> u64 {
        let largest = self.by_magnitude.iter().rposition(|&count| count > 0).map_or(1, |magnitude| 1 << magnitude);
        if self.count == 1 { self.area } else { self.area * 13 / 10 + largest }
    }
}

/// The tallest that a texture of this height may become.
pub(super) fn tallest(height: u32, max_side: u32) -> u32 {
    PREFERRED_SIDE.min(max_side).max(height)
}

/// Packs pictures into one texture if that keeps to the budget, and otherwise sorts them by shape into as many as `most`.
pub(super) fn pack(mut pictures: Vec<(u32, Footprint)>, budget: u64, max_side: u32, most: usize) -> Vec<Packed> {
    pictures.sort_by_key(|(_, picture)| std::cmp::Reverse([picture.size.y, picture.size.x]));
    let mut textures = vec![tight(pictures, max_side)];
    while textures.len() < most && textures.iter().map(|texture| texture.layout.area()).sum::<u64>() > budget {
        let saving = |(whole, parts): &(usize, [Packed; 2])| {
            textures[*whole].layout.area().saturating_sub(parts[0].layout.area() + parts[1].layout.area())
        };
        let splits = textures.iter().enumerate().flat_map(|(whole, texture)| {
            splits_of(&texture.pictures).map(move |parts| (whole, parts.map(|part| tight(part, max_side))))
        });
        let Some((whole, parts)) = splits.max_by_key(saving).filter(|best| saving(best) >= LEAST_SAVING) else { break };
        textures.splice(whole..=whole, parts);
    }
    textures
}

/// Each way to part the pictures at a power of two in width or in height.
fn splits_of(pictures: &[(u32, Footprint)]) -> impl Iterator<Item = [Vec<(u32, Footprint)>; 2]> {
    (0..2).flat_map(move |axis| {
        let magnitude = move |(_, picture): &(u32, Footprint)| picture.size[axis].ilog2();
        let present = pictures.iter().fold(0_u32, |present, picture| present | 1 << magnitude(picture));
        (0..u32::BITS).filter(move |bit| present >> bit & 1 != 0).skip(1).map(move |least| {
            let (large, small) = pictures.iter().partition(|picture| magnitude(picture) >= least);
            [large, small]
        })
    })
}

/// The best of several widths, for pictures that come tallest first.
fn tight(pictures: Vec<(u32, Footprint)>, max_side: u32) -> Packed {
    let footprints: Vec<_> = pictures.iter().map(|&(_, picture)| picture).collect();
    let area: u64 = footprints.iter().map(|picture| picture.area()).sum();
    let least = footprints.iter().fold(UVec2::ONE, |least, picture| least.max(picture.size));
    let most = least.map(|side| tallest(side, max_side));
    // Layers that were filled to the limit would have to be packed again for the next few pictures. A small limit is used
    // up, since layers run out.
    let most = most.with_y(if most.y >= PREFERRED_SIDE / 2 { (most.y / 4 * 3).max(least.y) } else { most.y });
    let mut best: Option<(Layout, Vec<Spot>)> = None;
    let mut tried = Vec::new();
    // In eighths of a square's. The wide ones come first, since a texture can grow downwards without being packed again.
    for eighths in [12, 8, 16, 10, 14, 9, 11, 7, 6, 24, 4, 0] {
        let width = ((area.isqrt() * eighths / 8).min(most.x.into()) as u32).max(least.x);
        if best.as_ref().is_some_and(|(best, _)| best.area() <= area * 21 / 20) || tried.contains(&width) {
            continue;
        }
        tried.push(width);
        let mut filled = Layout::filled(&footprints, UVec2::new(width, most.y));
        // The last layer may be nearly empty, so they are made as low as they can be with no more of them.
        let layers = filled.0.layers();
        let even = (area / u64::from(filled.0.size.x * layers)) as u32;
        for height in (0..12).map(|step| (even + even * step / 24).max(least.y)).take_while(|&height| height < most.y) {
            let Some(lower) = (layers > 1).then(|| Layout::filled(&footprints, UVec2::new(width, height))) else {
                break;
            };
            if lower.0.layers() <= layers {
                filled = lower;
                break;
            }
        }
        best = best.filter(|(best, _)| best.area() <= filled.0.area()).or(Some(filled));
    }
    let (layout, spots) = best.unwrap_or_default();
    Packed { layout, pictures, spots }
}
