//! Frames that were packed as polygons. Their rectangles overlap their neighbours', so each gets a page of its own with
//! only what is inside its triangles.

use spriggan_engine_core::{Color, PixelRect, UVec2, Vec2};
use spriggan_source_file::Budget;
#[cfg(feature = "companions")]
use spriggan_sprite_atlas::Companion;
use spriggan_sprite_atlas::{Page, SheetParts};

use crate::SheetFault;

/// In pixels of the page.
pub(crate) struct Polygon(Vec<[Vec2; 3]>);

impl Polygon {
    /// `corners` has three indices of `points` for each triangle.
    pub(crate) fn new(points: &[Vec2], corners: &[u32]) -> Result<Self, String> {
        let mut triangles = vec![[Vec2::ZERO; 3]; corners.len() / 3];
        for (corner, &index) in triangles.as_flattened_mut().iter_mut().zip(corners) {
            *corner = *points.get(index as usize).ok_or_else(|| format!("its polygon has no vertex {index}"))?;
        }
        if corners.len().is_multiple_of(3) {
            Ok(Self(triangles))
        } else {
            Err("its polygon is not made of whole triangles".to_owned())
        }
    }
}

pub(crate) fn cut_out(
    parts: &mut SheetParts,
    polygons: Vec<(usize, Polygon)>,
    budget: &mut Budget,
) -> Result<(), SheetFault> {
    for (number, Polygon(triangles)) in polygons {
        let (_, frame) = &mut parts.frames[number];
        // One that does not fit is left for the atlas to refuse.
        let page = parts.pages.get(frame.page).and_then(|page| page.image());
        let Some(page) = page.filter(|page| frame.rect.fits_in(page.size()) && !frame.rect.is_empty()) else {
            continue;
        };
        budget.spend(frame.rect.size.element_product().into())?;
        let mut own = page.cropped(frame.rect);
        own.pixels_mut().fill(Color::TRANSPARENT);
        for triangle in triangles {
            let [min, max] = [Vec2::min, Vec2::max].map(|bound| bound(triangle[0], bound(triangle[1], triangle[2])));
            let (start, end) = (min.floor().as_uvec2(), max.ceil().as_uvec2());
            let around = PixelRect::new(start, end.saturating_sub(start)).intersection(frame.rect);
            budget.work(around.size.element_product().into())?;
            for at in (0..around.size.element_product())
                .map(|i| around.origin + UVec2::new(i % around.size.x, i / around.size.x))
            {
                if let Some(color) = page.pixel(at).filter(|_| covers(triangle, at.as_vec2() + 0.5)) {
                    let within = at - frame.rect.origin;
                    own.pixels_mut()[(within.y * frame.rect.size.x + within.x) as usize] = color;
                }
            }
        }
        let own = Page::from(own);
        #[cfg(feature = "companions")]
        let own = match parts.pages[frame.page].companion(Companion::Normal) {
            Some(normals) => own.with_companion(Companion::Normal, normals.cropped(frame.rect))?,
            None => own,
        };
        (frame.page, frame.rect.origin) = (parts.pages.len(), UVec2::ZERO);
        parts.pages.push(own);
    }
    Ok(())
}

/// Either way round, and edges included.
fn covers([a, b, c]: [Vec2; 3], point: Vec2) -> bool {
    let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
    sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
}
