//! Each frame is reduced by itself, so it looks the same wherever it was packed. A frame's level starts at the first
//! texel of the page's level that starts inside it, and is its size rounded down, so no two frames' levels meet.

use spriggan_engine_core::{Alpha, Color, Image, PixelRect, UVec2};

use super::{
    coverage::keep_coverage,
    texels::{TexelAlpha, Texels},
};

/// Part of one mip level of a page.
pub(super) struct Level {
    pub(super) rect: PixelRect,
    pub(super) colors: Vec<Color>,
    /// The area of the frame that each is from. Where frames overlap, the smaller keeps its own.
    areas: Vec<u32>,
}

/// The levels after the first, wherever a change to `changed` shows. `frames` are the rectangles of the page's frames.
pub(super) fn reduce(image: &Image, changed: PixelRect, frames: &[PixelRect], texels: Texels) -> Vec<Level> {
    let touching = |area: PixelRect| frames.iter().filter(move |frame| !frame.intersection(area).is_empty());
    let area = touching(changed).fold(changed, |area, frame| area.union(*frame));
    let mut levels = Vec::new();
    for level in 1..texels.top_level(image.size()) + 1 {
        let [start, end] = [area.origin, area.end()].map(|corner| first_texel(corner, level));
        let count = (end - start).element_product() as usize;
        let rect = PixelRect::new(start, end - start);
        levels.push(Level { rect, colors: vec![Color::TRANSPARENT; count], areas: vec![u32::MAX; count] });
    }
    // The area itself fills in between the frames, for any that are cut once the pixels have been discarded.
    add(&mut levels, image, area, texels);
    touching(area).filter(|&&frame| frame != area).for_each(|&frame| add(&mut levels, image, frame, texels));
    levels
}

fn add(levels: &mut [Level], image: &Image, frame: PixelRect, texels: Texels) {
    let kind = if texels.alpha == TexelAlpha::AlreadyPremultiplied { Alpha::Premultiplied } else { Alpha::Straight };
    let (picture, area) = (image.cropped(frame), frame.size.element_product());
    let mut filtered = picture.pixels().to_vec();
    for (level, number) in levels.iter_mut().zip(1..texels.top_level(frame.size) + 1) {
        let size = frame.size >> number;
        filtered = texels.space.halve(&filtered, frame.size >> (number - 1), kind);
        let mut colors = filtered.clone();
        if texels.keeps_coverage {
            keep_coverage(&picture, size, &mut colors);
        }
        let start = first_texel(frame.origin, number).wrapping_sub(level.rect.origin);
        for (&color, place) in colors.iter().zip(0..) {
            let at = start.wrapping_add(UVec2::new(place % size.x, place / size.x));
            let index = at.cmplt(level.rect.size).all().then(|| (at.y * level.rect.size.x + at.x) as usize);
            if let Some(index) = index.filter(|&index| area <= level.areas[index]) {
                (level.colors[index], level.areas[index]) = (color, area);
            }
        }
    }
}

fn first_texel(corner: UVec2, level: u32) -> UVec2 {
    (corner + ((1 << level) - 1)) >> level
}
