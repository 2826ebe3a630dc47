use std::sync::Arc;

use crate::{
    Atlas, AtlasError, AtlasFrame, Clip, Page, Sheet, Slice,
    contents::page_of,
    sheet::{Catalog, Names},
};

/// All that a [`Sheet`] holds, before it is added to an atlas. Frames are numbered, and name pages, as they stand here.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SheetParts {
    /// Its pictures.
    pub pages: Vec<Page>,
    /// Its frames, by name.
    pub frames: Vec<(String, AtlasFrame)>,
    /// Other names for some of them. One that a frame has already is passed over.
    pub aliases: Vec<(String, usize)>,
    /// Its clips, by name.
    pub clips: Vec<(String, Clip<usize>)>,
    /// Its slices.
    pub slices: Vec<Slice>,
    /// What its reader had to guess or leave out.
    pub warnings: Vec<String>,
}

/// # Sheets
impl Atlas {
    /// Adds pages and the named frames on them, all or nothing.
    pub fn add_sheet(
        &self,
        pages: impl IntoIterator<Item = impl Into<Page>>,
        frames: impl IntoIterator<Item = (impl Into<String>, AtlasFrame)>,
    ) -> Result<Sheet, AtlasError> {
        let pages = pages.into_iter().map(Into::into).collect();
        let frames = frames.into_iter().map(|(name, frame)| (name.into(), frame)).collect();
        self.add_parts(SheetParts { pages, frames, ..SheetParts::default() })
    }

    /// Like [`add_sheet`](Self::add_sheet), with clips and all the rest.
    pub fn add_parts(&self, parts: SheetParts) -> Result<Sheet, AtlasError> {
        let SheetParts { pages, frames, aliases, clips, slices, warnings } = parts;
        let (mut frame_names, mut clip_names, count) = (Names::default(), Names::default(), frames.len());
        let exists =
            |number| if number < count { Ok(()) } else { Err(AtlasError::UnknownFrameNumber { number, count }) };
        for (name, frame) in &frames {
            page_of(&pages, frame.page)
                .and_then(|page| frame.validate(page.size()))
                .map_err(|source| AtlasError::InFrame { name: name.clone(), source: source.into() })?;
            frame_names.push(name).map_err(|()| AtlasError::DuplicateName(name.clone()))?;
        }
        for (alias, number) in aliases {
            exists(number)?;
            frame_names.alias(Arc::from(alias), number);
        }
        for (name, clip) in &clips {
            clip.validate()
                .and_then(|()| clip.frames.iter().try_for_each(|&(number, _)| exists(number)))
                .and_then(|()| clip_names.push(name).map_err(|()| AtlasError::BadClip("the same name as another")))
                .map_err(|source| AtlasError::InClip { name: name.clone(), source: source.into() })?;
        }

        let frames: Vec<_> = frames.into_iter().map(|(_, frame)| frame).collect();
        self.change(|contents| {
            let frames = contents.append(pages, &frames)?;
            let with_ids = |Clip { frames: numbered, direction, repeat }: Clip<usize>| {
                let timed =
                    numbered.into_iter().map(|(number, time)| (self.frame_at(frames.start + number as u32), time));
                Clip::timed(timed).direction(direction).repeat(repeat)
            };
            let clips = clips.into_iter().map(|(_, clip)| contents.push_clip(with_ids(clip))).collect();
            let catalog = Some(Arc::new(Catalog { frame_names, clip_names, clips, slices, warnings }));
            Ok(Sheet { atlas: self.id(), frames, catalog })
        })
    }
}
