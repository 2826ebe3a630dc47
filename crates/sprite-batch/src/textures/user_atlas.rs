//! An atlas of the program's own, whose frames are pushed as they are.

use spriggan_sprite_atlas::{Atlas, AtlasError, FrameId, Holds};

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
    /// By the frame's index.
    pushed: Vec<Option<Pushed>>,
    holds: Holds,
}

/// A frame that has been pushed.
#[derive(Clone, Copy, Debug)]
struct Pushed {
    frame: FrameId,
    region: u32,
    last_round: u32,
}

impl UserAtlas {
    pub(super) fn new(atlas: &Atlas, rank: u32, pool: &mut AtlasPool) -> Self {
        let (revision, (pushed, holds)) = (atlas.contents().revision(), Default::default());
        Self { atlas: atlas.clone(), atlas_index: pool.add(atlas.clone()), rank, revision, pushed, holds }
    }

    #[inline]
    pub(super) fn region(&mut self, frame: FrameId, regions: &mut Regions) -> Result<u32, AtlasError> {
        match self.pushed.get_mut(frame.index() as usize) {
            Some(Some(pushed)) if !Holds::ARE_NEEDED || pushed.frame == frame => {
                pushed.last_round = regions.round;
                Ok(pushed.region)
            }
            _ => self.add_region(frame, regions),
        }
    }

    #[cold]
    fn add_region(&mut self, frame: FrameId, regions: &mut Regions) -> Result<u32, AtlasError> {
        // One that has been removed shows nothing, so an entity that still has it does not fail the frame.
        let Ok((index, cut)) =
            self.holds.admit(&self.atlas, frame).and_then(|index| Ok((index, self.atlas.frame(frame)?)))
        else {
            return Ok(Regions::EMPTY);
        };
        let region = regions.add(self.rank, Shown::of(self.atlas_index, index, &cut))?;
        self.pushed.resize(self.pushed.len().max(index as usize + 1), None);
        self.pushed[index as usize] = Some(Pushed { frame, region, last_round: regions.round });
        Ok(region)
    }

    /// Catches up with whatever the program has done to the atlas.
    pub(super) fn update(&mut self, pool: &mut AtlasPool, regions: &mut Regions) {
        let contents = self.atlas.contents();
        if std::mem::replace(&mut self.revision, contents.revision()) != self.revision {
            pool.set_sampling(self.atlas_index, contents.sampling());
            for Pushed { frame, region, .. } in self.pushed.iter().flatten() {
                let index = frame.index();
                regions.show(*region, Shown::of(self.atlas_index, index, &contents.frames()[index as usize]));
            }
        }
    }

    /// Lets go of art whose owner has gone, unless the round that has just ended showed it. The batch has no sprites.
    pub(super) fn sweep(&mut self, regions: &mut Regions) {
        if self.holds.is_behind(&self.atlas) {
            self.holds.catch_up(&self.atlas);
        }
        if self.holds.has_orphans() {
            for pushed in &mut self.pushed {
                let unused = pushed.take_if(|pushed| pushed.last_round != regions.round);
                unused.into_iter().for_each(|unused| regions.remove(unused.region));
            }
            let index_of = |slot: usize| self.pushed[slot].map_or(FrameId::EMPTY, |pushed| pushed.frame).index();
            self.holds.sweep(&self.atlas, self.pushed.len(), index_of, |_| {});
        }
    }

    pub(super) fn remove(self, pool: &mut AtlasPool, regions: &mut Regions) {
        self.pushed.into_iter().flatten().for_each(|pushed| regions.remove(pushed.region));
        pool.remove(self.atlas_index);
    }
}
