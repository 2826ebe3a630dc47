//! Keeps the textures of one copy of an atlas in step with its pictures.

use spriggan_engine_core::{Frame, Gpu, GpuError, PixelRect, UVec2, wgpu};
use spriggan_sprite_atlas::AtlasContents;

use super::{
    arrangement::{Arrangement, Bounds, Placement, Plan},
    failure::Failure,
    layout::{Footprint, Layout},
};
use crate::atlas::{
    texels::{MIPMAPS, Texels},
    texture::{Spot, Texture, extent},
    wgsl::MOST_TEXTURES,
};

/// More seldom save anything.
const MOST_OWN_TEXTURES: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Pages {
    pub(super) textures: Vec<Texture>,
    /// The pictures that are textures already. They are numbered after the others.
    pub(super) external: Vec<u32>,
    /// The pictures that this device lacks, and why. Each is tried again when the atlas next changes.
    pub(super) failed: Vec<(u32, Failure)>,
    /// Whether pictures are kept a texel apart, for sprites that are not clamped to their frames.
    pub(super) has_gaps: bool,
    arrangement: Arrangement,
    progress: Vec<Progress>,
    /// How many pictures, and how many edits of pictures, it has seen.
    known: u32,
    seen: u32,
}

/// How much of a picture has been uploaded.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    serial: u32,
    /// How many of its edits and cuts, once it has been written at all.
    written: Option<[u32; 2]>,
}

/// What an update did to the pictures that were there before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    #[default]
    None,
    /// They are where they were, in a new texture.
    Copied,
    /// Any may be somewhere else.
    Moved,
}

impl Pages {
    pub(super) fn placement(&self, picture: usize) -> Option<Placement> {
        self.arrangement.placement(picture).or_else(|| {
            let number = self.external.iter().position(|&external| external as usize == picture)?;
            Some(Placement { texture: (self.textures.len() + number) as u32, ..Placement::default() })
        })
    }

    /// Uploads what is new or has changed. After an error, the next call tries the same again.
    #[inline(never)]
    pub(super) fn update(
        &mut self,
        frame: &mut Frame<'_>,
        contents: &AtlasContents,
        texels: Texels,
        needs_gaps: bool,
    ) -> Result<Effect, GpuError> {
        let (pictures, max_side) = (contents.pictures(), frame.gpu().limits().max_texture_dimension_2d);
        let gap = u32::from((self.has_gaps || needs_gaps) && pictures.len() > 1);
        let changed = self.changed(contents, gap > 0 && !self.has_gaps);
        let (mut effect, mut wanted, mut failed) = (Effect::None, Vec::new(), Vec::new());
        self.progress.resize(pictures.len(), Progress::default());
        for &number in &changed {
            let (picture, was_external) = (&pictures[number as usize], self.external.contains(&number));
            let progress = &mut self.progress[number as usize];
            // It has gained or lost a companion, which no frame's record says yet.
            if cfg!(feature = "companions")
                && progress.serial == picture.serial
                && texels.has_image(&picture.page) != progress.written.is_some()
            {
                effect = Effect::Moved;
            }
            if progress.serial != picture.serial || !texels.has_image(&picture.page) {
                *progress = Progress { serial: picture.serial, written: None };
                self.arrangement.remove(number as usize);
            }
            if was_external != picture.page.is_texture() && texels.takes_textures() {
                self.external.retain(|&other| other != number);
                self.external.extend((!was_external).then_some(number));
                effect = Effect::Moved;
            }
            if !texels.has_image(&picture.page) {
                continue;
            }
            let has_news = progress.written.is_none_or(|[edits, _]| edits != picture.edits.count());
            let (extent, placed) = (texels.extent_of(picture), self.arrangement.placement(number as usize));
            let footprint =
                Footprint::new((extent + gap).min(UVec2::splat(max_side)), texels.top_level(picture.page.size()));
            if extent.max_element() > max_side {
                failed
                    .push((number, Failure::OverLimit("a texture side", extent.max_element().into(), max_side.into())));
            } else if has_news && texels.image_of(&picture.page).is_none() {
                failed.push((number, Failure::NoPixels));
            } else if placed.is_none_or(|placed| footprint.size.cmpgt(placed.footprint.size).any()) {
                wanted.push((number, footprint));
            }
        }

        effect = effect.max(match self.make_room(frame, &wanted, texels) {
            // The new ones fail, and the rest of the atlas goes on.
            Err(error) if !wanted.is_empty() => {
                let failure = Failure::of(error)?;
                failed.extend(wanted.iter().map(|&(number, _)| (number, failure.clone())));
                self.make_room(frame, &[], texels)?
            }
            outcome => outcome?,
        });
        if !self.failed.iter().map(|old| old.0).eq(failed.iter().map(|new| new.0)) {
            effect = Effect::Moved;
        }
        for &number in changed.iter().filter(|&&number| failed.iter().all(|failed| failed.0 != number)) {
            self.write(frame, contents, number as usize, texels);
        }
        (self.known, self.seen, self.has_gaps) = (pictures.len() as u32, contents.picture_edits().count(), gap > 0);
        self.failed = failed;
        Ok(effect)
    }

    /// The numbers of the pictures to look at, in ascending order.
    fn changed(&self, contents: &AtlasContents, is_all: bool) -> Vec<u32> {
        let (known, count) = (self.known, contents.pictures().len() as u32);
        match contents.picture_edits().since(self.seen).filter(|_| !is_all) {
            Some(edited) => {
                let mut changed = edited.to_vec();
                changed.extend(self.failed.iter().map(|failed| failed.0).chain(known..count));
                changed.sort_unstable();
                changed.dedup();
                changed
            }
            None => (0..count).collect(),
        }
    }

    fn make_room(
        &mut self,
        frame: &mut Frame<'_>,
        wanted: &[(u32, Footprint)],
        texels: Texels,
    ) -> Result<Effect, GpuError> {
        // A texture that is alone is read as it is.
        if self.external.len() == 1 && wanted.is_empty() && self.arrangement.is_empty() {
            let effect = if self.textures.is_empty() { Effect::None } else { Effect::Moved };
            (self.textures, self.arrangement) = Default::default();
            return Ok(effect);
        }
        let most_textures = MOST_OWN_TEXTURES.min(MOST_TEXTURES - self.external.len());
        let limits = frame.gpu().limits();
        let (max_side, max_layers) = (limits.max_texture_dimension_2d, limits.max_texture_array_layers);
        let bounds = Bounds { max_side, max_layers, most_textures };
        let plan = self.arrangement.plan(wanted, bounds);
        let effect = match plan.is_repacked {
            true => self.repack(frame, &plan, texels).map(|()| Effect::Moved)?,
            false => self.extend(frame, &plan, texels)?,
        };
        self.arrangement.adopt(plan);
        Ok(effect)
    }

    fn repack(&mut self, frame: &mut Frame<'_>, plan: &Plan, texels: Texels) -> Result<(), GpuError> {
        let textures = plan.layouts.iter().map(|layout| texture_for(frame.gpu(), layout, texels));
        let textures = textures.collect::<Result<Vec<_>, _>>()?;
        if !self.arrangement.is_empty() {
            frame.copy_ahead(|encoder| {
                for &(picture, to) in &plan.placements {
                    let Some(from) = self.arrangement.placement(picture as usize) else { continue };
                    copy_picture(
                        encoder,
                        (&self.textures[from.texture as usize], from),
                        (&textures[to.texture as usize], to),
                    );
                }
            })?;
        }
        self.textures = textures;
        Ok(())
    }

    fn extend(&mut self, frame: &mut Frame<'_>, plan: &Plan, texels: Texels) -> Result<Effect, GpuError> {
        let mut larger = Vec::new();
        for (number, (new, old)) in plan.layouts.iter().zip(&self.arrangement.layouts).enumerate() {
            if new.area() != old.area() {
                larger.push((number, texture_for(frame.gpu(), new, texels)?));
            }
        }
        if larger.is_empty() {
            return Ok(Effect::None);
        }
        frame.copy_ahead(|encoder| {
            larger.iter().for_each(|(number, new)| copy_whole(encoder, &self.textures[*number], new));
        })?;
        larger.into_iter().for_each(|(number, new)| self.textures[number] = new);
        Ok(Effect::Copied)
    }

    fn write(&mut self, frame: &mut Frame<'_>, contents: &AtlasContents, number: usize, texels: Texels) {
        let (picture, progress) = (&contents.pictures()[number], &mut self.progress[number]);
        let (Some(image), Some(placement)) = (texels.image_of(&picture.page), self.arrangement.placement(number))
        else {
            return;
        };
        let since = |[edits, cuts]: [u32; 2]| {
            let cuts = if MIPMAPS && texels.mipmaps { picture.cuts.since(cuts)? } else { &[] };
            Some((picture.edits.since(edits)?, cuts))
        };
        let whole = [PixelRect::new(UVec2::ZERO, texels.extent_of(picture))];
        // Its room is clear too.
        let written = progress.written.or(picture.began_blank.then_some([0, 0]));
        let (edits, cuts) = written.and_then(since).unwrap_or((&whole, &[]));
        progress.written = Some([picture.edits.count(), picture.cuts.count()]);

        let (mut frames, mut stale) = (Vec::new(), Vec::new());
        if MIPMAPS && texels.mipmaps {
            stale = stale_parts(cuts, edits);
            frames = if edits.is_empty() && stale.is_empty() { frames } else { contents.frames_of(number) };
            // One texel has no levels.
            frames.retain(|frame| frame.size.min_element() > 1);
        }
        for &rect in edits.iter().chain(&stale) {
            self.textures[placement.texture as usize].write(frame, (image, placement.spot), rect, &frames, texels);
        }
    }
}

fn texture_for(gpu: &Gpu, layout: &Layout, texels: Texels) -> Result<Texture, GpuError> {
    Texture::new(gpu, layout.size, layout.layers(), layout.top_level, texels)
}

/// With its mipmaps.
fn copy_picture(
    encoder: &mut wgpu::CommandEncoder,
    (old, from): (&Texture, Placement),
    (new, to): (&Texture, Placement),
) {
    let size = from.footprint.size.min(to.footprint.size);
    for level in 0..=from.footprint.top_level {
        encoder.copy_texture_to_texture(old.at(from.spot, level), new.at(to.spot, level), extent(size >> level, 1));
    }
}

/// Into a larger one.
fn copy_whole(encoder: &mut wgpu::CommandEncoder, old: &Texture, new: &Texture) {
    let (size, corner) = (UVec2::new(old.texture.width(), old.texture.height()), Spot::default());
    let layers = old.texture.depth_or_array_layers().min(new.texture.depth_or_array_layers());
    for level in 0..old.texture.mip_level_count() {
        encoder.copy_texture_to_texture(old.at(corner, level), new.at(corner, level), extent(size >> level, layers));
    }
}

/// What to write again for the frames that have been `cut`, besides what has been `written` anyway.
fn stale_parts(cut: &[PixelRect], written: &[PixelRect]) -> Vec<PixelRect> {
    /// More than this are written as one rectangle.
    const FEW: usize = 16;

    let mut parts = Vec::<PixelRect>::new();
    let is_written = |cut: PixelRect| written.iter().any(|&rect| rect.union(cut) == rect);
    for &cut in cut.iter().filter(|&&cut| cut.size.min_element() > 1 && !is_written(cut)) {
        match parts.get_mut(FEW) {
            Some(rest) => *rest = rest.union(cut),
            None => parts.push(cut),
        }
    }
    parts
}
