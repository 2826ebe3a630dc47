use std::{collections::HashMap, sync::Arc};

use spriggan_sprite_atlas::{Atlas, AtlasError, AtlasId};

use crate::occluder::{Edges, Trace};

/// More atlases than this, and those that no occluder shows are forgotten.
const ATLASES_KEPT: usize = 8;

/// The outlines of the frames that sprites have shown: by index, for each atlas as of one of its revisions.
#[derive(Debug, Default)]
pub(crate) struct Outlines(HashMap<AtlasId, (u64, HashMap<u32, Arc<Edges>>)>);

impl Outlines {
    pub(crate) fn of(&mut self, atlas: &Atlas, frame: u32, trace: Trace) -> Result<Arc<Edges>, AtlasError> {
        if self.0.len() > ATLASES_KEPT && !self.0.contains_key(&atlas.id()) {
            self.0.retain(|_, (_, known)| known.values().any(|edges| Arc::strong_count(edges) > 1));
        }
        let ((revision, known), now) = (self.0.entry(atlas.id()).or_default(), atlas.contents().revision());
        if std::mem::replace(revision, now) != now {
            known.clear();
        }
        if let Some(edges) = known.get(&frame) {
            return Ok(Arc::clone(edges));
        }
        Ok(Arc::clone(known.entry(frame).or_insert(Arc::new(trace(atlas, atlas.frame_at(frame))?))))
    }
}
