//! Taking bundles out of an atlas's contents, and following the render textures in them.

use std::sync::Arc;

use spriggan_engine_core::{PixelRect, UVec2};

use super::ledger::{Kind, REMOVED};
use crate::{AtlasContents, AtlasFrame, Clip, ClipId, DirectionalFrame, FrameId, Page, PageSource, id::NO_SERIAL};

impl AtlasContents {
    /// Removes a bundle's pages and clips, and leaves its frames blank.
    pub(super) fn empty_bundle(&mut self, serial: u32) {
        let members = self.ledger.members(serial);
        let (pages, clips) = (std::mem::take(&mut members.pages), std::mem::take(&mut members.clips));
        if matches!(std::mem::replace(&mut members.kind, Kind::Removed), Kind::Removed) {
            return;
        }
        let frames = members.frames.clone();
        for &index in &frames {
            self.blank(index);
            self.ledger.frames[index as usize] |= REMOVED;
        }
        self.log_frames(&frames);
        pages.into_iter().for_each(|page| self.remove_page(page));
        clips.into_iter().for_each(|clip| self.remove_clip(clip));

        let is_its_own = |frame: FrameId| frame.bundle == serial;
        let is_gone =
            |each: &DirectionalFrame| is_its_own(each.frame) || each.views.iter().any(|view| is_its_own(view.shows));
        if self.motion.directional.iter().any(is_gone) {
            Arc::make_mut(&mut self.motion).directional.retain(|each| !is_gone(each));
        }
        if !self.ledger.resized.is_empty() {
            Arc::make_mut(&mut self.ledger.resized).retain(|&frame, _| !is_its_own(frame));
        }
        self.ledger.upheavals += 1;
    }

    /// Also lets other frames have its indices, once no store can have them.
    pub(crate) fn free_bundle(&mut self, serial: u32) {
        self.empty_bundle(serial);
        for index in self.ledger.bundles.remove(&serial).unwrap_or_default().frames {
            self.ledger.free_frames.give(index as usize);
        }
    }

    /// Whatever frames are on it are left blank, whoever cut them.
    pub(crate) fn remove_page(&mut self, page: usize) {
        for index in std::mem::take(&mut self.ledger.pages[page]).frames {
            let frame = self.frames[index as usize];
            if frame.page == page && !frame.rect.is_empty() {
                self.blank(index);
                self.frame_edits.push(index..index + 1);
            }
        }
        self.release_picture(page);
        self.pages[page] = Page::vacant();
        self.ledger.free_pages.give(page);
        while self.pages.pop_if(|last| last.is_vacant()).is_some() {
            self.ledger.pages.pop();
        }
    }

    fn remove_clip(&mut self, id: ClipId) {
        if self.clips().get(id).is_ok() {
            Arc::make_mut(&mut self.motion).clips[id.index as usize] = (Clip::new([]), NO_SERIAL);
            self.ledger.free_clips.give(id.index as usize);
        }
    }

    /// It keeps its size and pivot, for the sprites that still have it. It is not logged.
    pub(crate) fn blank(&mut self, index: u32) {
        let frame = &mut self.frames[index as usize];
        (frame.rect, frame.page) = (PixelRect::default(), 0);
    }

    /// Changes a frame in a way that sprites with no size of their own follow.
    pub(crate) fn resize_frame(&mut self, id: FrameId, to: AtlasFrame) {
        let old = self.frames[id.index as usize].source_size;
        if old != to.source_size {
            let alike = self.motion.directional.iter().filter(|other| other.views[0].shows == id);
            for id in alike.map(|other| other.frame).chain([id]) {
                Arc::make_mut(&mut self.ledger.resized).entry(id).or_insert([old; 2])[1] = to.source_size;
            }
        }
        self.edit_frame(id, |_| to);
    }

    /// Gives a page texels of any size. A frame of all of it takes the new size, and any other that an image no longer
    /// holds is left blank.
    pub(crate) fn resize_page(&mut self, number: usize, page: Page) {
        let [old, new] = [&self.pages[number], &page].map(|page| PixelRect::new(UVec2::ZERO, page.size()));
        self.set_page(number, page);
        for index in self.ledger.pages[number].frames.clone().into_iter().filter(|_| old != new) {
            let (id, frame) = (self.frame_at(index), self.frames[index as usize]);
            if frame.page == number && frame.rect == old && frame.source_size == old.size {
                self.resize_frame(id, AtlasFrame::new(new).page(number).pivot(frame.pivot));
            } else if frame.page == number && !frame.rect.fits_in(new.size) && !self.pages[number].is_texture() {
                self.edit_frame(id, |frame| AtlasFrame { rect: PixelRect::default(), ..frame });
            }
        }
        self.ledger.upheavals += 1;
    }

    /// A page that is a render texture of another size by now. One with no area keeps the size that it had.
    pub(crate) fn resized_texture(&self) -> Option<(usize, Page)> {
        self.ledger.textures.iter().find_map(|&number| match self.pages[number].source() {
            PageSource::RenderTexture(texture) => Some(Page::from(texture))
                .filter(|now| now.size() != self.pages[number].size() && now.size().min_element() > 0)
                .map(|now| (number, now)),
            _ => None,
        })
    }
}
