use std::{borrow::Cow, collections::BTreeMap};

use spriggan_engine_core::{Color, Image, PixelRect, UVec2};
use spriggan_source_file::Budget;

use super::{
    blend::multiply,
    cel::{Cel, TileBits, Tileset},
    chunks::{Document, Layer},
};
use crate::SheetFault;

/// A layer's place among those beside it, and then the layer.
type Place = (i64, i16, usize);

/// A cel and the part of the canvas that it covers, or `None` for a group.
type Content<'a> = Option<(&'a Cel<'a>, PixelRect)>;

/// One frame's cels that show, by the group that they are laid into.
struct Stack<'a> {
    document: &'a Document<'a>,
    groups: BTreeMap<Option<usize>, BTreeMap<Place, Content<'a>>>,
    bounds: PixelRect,
}

/// The part of the canvas that the frame read last has anything in: its top left, and its picture.
pub(super) fn last_frame(document: &Document<'_>, budget: &mut Budget) -> Result<(UVec2, Image), SheetFault> {
    let mut stack = Stack { document, groups: BTreeMap::new(), bounds: PixelRect::default() };
    for (&layer, cel) in
        document.cels.last().into_iter().flatten().filter(|(layer, _)| document.layers[**layer].is_shown)
    {
        stack.insert(layer, cel)?;
    }
    budget.spend(stack.bounds.size.element_product().into())?;
    Ok((stack.bounds.origin, stack.flatten(None, budget)?))
}

impl<'a> Stack<'a> {
    fn insert(&mut self, layer: usize, cel: &'a Cel<'a>) -> Result<(), SheetFault> {
        let Document { layers, size: canvas, isolates_groups, .. } = self.document;
        let size = cel.size(self.document, &layers[layer])?;
        let corner = |far: UVec2| {
            UVec2::from(
                [0, 1].map(|axis| (cel.position[axis] + i64::from(far[axis])).clamp(0, canvas[axis].into()) as u32),
            )
        };
        let (start, end) = (corner(UVec2::ZERO), corner(size));
        let covered = PixelRect::new(start, end - start);
        if covered.is_empty() {
            return Ok(());
        }
        let so_far = if self.bounds.is_empty() { covered } else { self.bounds };
        let origin = so_far.origin.min(start);
        self.bounds = PixelRect::new(origin, so_far.end().max(end) - origin);

        let group_of = |layer: usize| layers[layer].parent.filter(|_| *isolates_groups);
        let place = (layer as i64 + i64::from(cel.z), cel.z, layer);
        self.groups.entry(group_of(layer)).or_default().insert(place, Some((cel, covered)));
        for group in std::iter::successors(group_of(layer), |&group| group_of(group)) {
            self.groups.entry(group_of(group)).or_default().insert((group as i64, 0, group), None);
        }
        Ok(())
    }

    fn flatten(&self, group: Option<usize>, budget: &mut Budget) -> Result<Image, SheetFault> {
        budget.work(self.bounds.size.element_product().into())?;
        let mut picture = Image::from_fn(self.bounds.size, |_, _| Color::TRANSPARENT).unwrap_or_default();
        for (&(.., number), content) in self.groups.get(&group).into_iter().flatten() {
            let layer = &self.document.layers[number];
            let mode = layer.mode.as_drawn(self.document.is_from_before_1_3_5());
            let mut lay = |covered: PixelRect, opacity: u8, color_at: &dyn Fn(UVec2) -> Color| {
                let opacity = multiply(opacity.into(), layer.opacity.into());
                for y in covered.origin.y..covered.end().y {
                    let start =
                        (y - self.bounds.origin.y) * self.bounds.size.x + covered.origin.x - self.bounds.origin.x;
                    for (behind, x) in
                        picture.pixels_mut()[start as usize..].iter_mut().zip(covered.origin.x..covered.end().x)
                    {
                        *behind = mode.lay(color_at(UVec2::new(x, y)), opacity, *behind);
                    }
                }
            };
            match *content {
                Some((cel, covered)) => {
                    budget.work(cel.stored_count().max(covered.size.element_product().into()))?;
                    let color_at = cel.decode(self.document, layer)?;
                    let in_cel =
                        |at: UVec2| UVec2::from([0, 1].map(|axis| (i64::from(at[axis]) - cel.position[axis]) as u32));
                    lay(covered, cel.opacity, &|at| color_at(in_cel(at)));
                }
                None => {
                    let inner = self.flatten(Some(number), budget)?;
                    lay(self.bounds, u8::MAX, &|at| inner.pixel(at - self.bounds.origin).unwrap_or_default());
                }
            }
        }
        Ok(picture)
    }
}

impl Cel<'_> {
    /// In pixels.
    fn size(&self, document: &Document<'_>, layer: &Layer) -> Result<UVec2, SheetFault> {
        Ok(self.tileset(document, layer)?.map_or(self.count, |(_, tileset)| self.count * tileset.tile_size))
    }

    /// Gives the colour at each point of its [`size`](Self::size).
    fn decode<'b>(
        &'b self,
        document: &'b Document<'_>,
        layer: &'b Layer,
    ) -> Result<impl Fn(UVec2) -> Color, SheetFault> {
        let (tileset, width) = (self.tileset(document, layer)?, document.bytes_per_pixel);
        let stride = tileset.map_or(width, |(bits, _)| bits.bytes);
        let length = self.stored_count() as usize * stride;
        let stored = match self.is_compressed {
            true => Cow::Owned(self.data.inflated(length)?),
            false => Cow::Borrowed({ self.data }.part(length)?.rest()),
        };
        Ok(move |at: UVec2| {
            let element = |at: UVec2| &stored[(at.y * self.count.x + at.x) as usize * stride..][..stride];
            let pixel = match tileset {
                None => Some(element(at)),
                Some((bits, tileset)) => {
                    bits.pixel(element(at / tileset.tile_size), at % tileset.tile_size, tileset, width)
                }
            };
            match pixel {
                Some(&[r, g, b, a]) => Color::rgba(r, g, b, a),
                Some(&[level, a]) => Color::rgba(level, level, level, a),
                Some(&[index]) if index != document.clear_index || layer.is_background => {
                    document.palette[usize::from(index)]
                }
                _ => Color::TRANSPARENT,
            }
        })
    }

    fn tileset<'b>(
        &self,
        document: &'b Document<'_>,
        layer: &Layer,
    ) -> Result<Option<(TileBits, &'b Tileset)>, SheetFault> {
        let tileset = layer.tileset.and_then(|id| document.tilesets.get(&id));
        let missing = || self.data.fault("a tilemap's tileset is missing, or is kept in another file");
        self.tiles.map(|bits| tileset.map(|tileset| (bits, tileset)).ok_or_else(missing)).transpose()
    }
}
