//! An atlas of the program's own, whose frames are pushed as they are.

use spriggan_sprite_atlas::{Atlas, AtlasError};

use super::{
    cuts::{Cuts, Shown},
    homes::Homes,
};

#[derive(Debug)]
pub(super) struct Guest {
    pub(super) atlas: Atlas,
    home: u32,
    rank: u32,
    revision: u64,
    /// The cut of each frame that has been pushed.
    cuts: Vec<Option<u32>>,
}

impl Guest {
    pub(super) fn new(atlas: &Atlas, rank: u32, homes: &mut Homes) -> Self {
        let revision = atlas.contents().revision();
        Self { atlas: atlas.clone(), home: homes.add(atlas.clone()), rank, revision, cuts: Vec::new() }
    }

    #[inline]
    pub(super) fn cut(&mut self, frame_index: u32, cuts: &mut Cuts) -> Result<u32, AtlasError> {
        match self.cuts.get(frame_index as usize) {
            Some(&Some(cut)) => Ok(cut),
            _ => self.add_cut(frame_index, cuts),
        }
    }

    #[cold]
    fn add_cut(&mut self, frame_index: u32, cuts: &mut Cuts) -> Result<u32, AtlasError> {
        let frame = self.atlas.frame(self.atlas.frame_at(frame_index))?;
        let cut = cuts.add(self.rank, Shown::of(self.home, frame_index, &frame))?;
        self.cuts.resize(self.cuts.len().max(frame_index as usize + 1), None);
        self.cuts[frame_index as usize] = Some(cut);
        Ok(cut)
    }

    /// Catches up with whatever the program has done to the atlas.
    pub(super) fn update(&mut self, homes: &mut Homes, cuts: &mut Cuts) {
        let contents = self.atlas.contents();
        if std::mem::replace(&mut self.revision, contents.revision()) != self.revision {
            homes.set_sampling(self.home, contents.sampling());
            for ((cut, frame), index) in self.cuts.iter().zip(contents.frames()).zip(0..) {
                cut.iter().for_each(|&cut| cuts.show(cut, Shown::of(self.home, index, frame)));
            }
        }
    }

    pub(super) fn remove(self, homes: &mut Homes, cuts: &mut Cuts) {
        self.cuts.into_iter().flatten().for_each(|cut| cuts.remove(cut));
        homes.remove(self.home);
    }
}
