//! An atlas of the program's own, whose frames are pushed as they are.

use spriggan_sprite_atlas::{Atlas, AtlasError};

use super::{
    atlas_pool::AtlasPool,
    regions::{Regions, Shown},
};

#[derive(Debug)]
pub(super) struct UserAtlas {
    pub(super) atlas: Atlas,
    atlas_index: u32,
    rank: u32,
    revision: u64,
    /// The region of each frame that has been pushed.
    regions: Vec<Option<u32>>,
}

impl UserAtlas {
    pub(super) fn new(atlas: &Atlas, rank: u32, pool: &mut AtlasPool) -> Self {
        let revision = atlas.contents().revision();
        Self { atlas: atlas.clone(), atlas_index: pool.add(atlas.clone()), rank, revision, regions: Vec::new() }
    }

    #[inline]
    pub(super) fn region(&mut self, frame_index: u32, regions: &mut Regions) -> Result<u32, AtlasError> {
        match self.regions.get(frame_index as usize) {
            Some(&Some(region)) => Ok(region),
            _ => self.add_region(frame_index, regions),
        }
    }

    #[cold]
    fn add_region(&mut self, frame_index: u32, regions: &mut Regions) -> Result<u32, AtlasError> {
        let frame = self.atlas.frame(self.atlas.frame_at(frame_index))?;
        let region = regions.add(self.rank, Shown::of(self.atlas_index, frame_index, &frame))?;
        self.regions.resize(self.regions.len().max(frame_index as usize + 1), None);
        self.regions[frame_index as usize] = Some(region);
        Ok(region)
    }

    /// Catches up with whatever the program has done to the atlas.
    pub(super) fn update(&mut self, pool: &mut AtlasPool, regions: &mut Regions) {
        let contents = self.atlas.contents();
        if std::mem::replace(&mut self.revision, contents.revision()) != self.revision {
            pool.set_sampling(self.atlas_index, contents.sampling());
            for ((region, frame), index) in self.regions.iter().zip(contents.frames()).zip(0..) {
                region.iter().for_each(|&region| regions.show(region, Shown::of(self.atlas_index, index, frame)));
            }
        }
    }

    pub(super) fn remove(self, pool: &mut AtlasPool, regions: &mut Regions) {
        self.regions.into_iter().flatten().for_each(|region| regions.remove(region));
        pool.remove(self.atlas_index);
    }
}
