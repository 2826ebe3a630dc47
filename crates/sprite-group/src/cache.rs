//! The pictures of still groups. Each is found by a hash of all that went into it, so nothing has to say what it has changed.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::{FixedState, FoldHasher};
use spriggan_engine_core::{Frame, Gpu, Receipt, glam::Affine2};
use spriggan_sprite_2d::{DepthBuffer, LayerSlots, Placement, View};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_filter::{Picture, atlas_revision};
use spriggan_sprite_renderer::has_drawable;
use spriggan_sprite_store::Cursor;

use crate::settings::Filters;

#[derive(Debug, Default)]
pub(crate) struct Cache {
    /// From the last draw, by signature.
    kept: Vec<(u64, Picture, Receipt)>,
    /// For the next.
    next: Vec<(u64, Picture, Receipt)>,
}

impl Cache {
    /// A picture of the last draw, which is then kept for the next too.
    pub(crate) fn find(&mut self, gpu: &Gpu, signature: u64) -> Option<Picture> {
        let found = &self.kept[self.kept.binary_search_by_key(&signature, |kept| kept.0).ok()?];
        found.2.is_good(gpu).then(|| self.next.push_mut(found.clone()).1.clone())
    }

    /// Frees the textures of all that was not found.
    pub(crate) fn drop_stale(&mut self) {
        self.kept.clear();
    }

    pub(crate) fn keep(&mut self, frame: &Frame<'_>, signature: u64, picture: &Picture) {
        self.next.push((signature, picture.clone(), frame.receipt()));
    }

    /// Ends a draw.
    pub(crate) fn finish(&mut self) {
        self.kept.clear();
        self.kept.append(&mut self.next);
        self.kept.sort_unstable_by_key(|kept| kept.0);
    }
}

/// A hash in the making. Its methods give `None` for what can change unseen.
pub(crate) struct Signature(FoldHasher<'static>);

impl Signature {
    pub(crate) fn new() -> Self {
        Self(FixedState::default().build_hasher())
    }

    pub(crate) fn finish(self) -> u64 {
        self.0.finish()
    }

    pub(crate) fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.0);
    }

    pub(crate) fn add_floats(&mut self, floats: &[f32]) {
        self.add(bytemuck::cast_slice::<f32, u32>(floats));
    }

    pub(crate) fn add_filters(&mut self, filters: &Filters, to_pixels: Affine2) -> Option<()> {
        filters.iter().try_for_each(|filter| {
            self.add_floats(&to_pixels.to_cols_array());
            filter.revision().map(|revision| self.add(revision))
        })
    }

    pub(crate) fn add_layer(&mut self, frame: &mut Frame<'_>, layer: &mut LayerSlots, camera: View) -> Option<()> {
        let Some(placement) = Placement::new(&layer.family, camera).filter(|_| layer.visible) else { return Some(()) };
        if has_drawable(layer) || layer.position_buffer(frame.gpu()).is_some() {
            return None;
        }
        let Placement { view, to_screen, origin, fraction, shift, snaps_to_pixels, snaps_to_units, .. } = placement;
        let (depth_buffer, z_range) = (layer.family.depth_buffer, view.z_range.unwrap_or_default());
        let cutoff = if let Some(DepthBuffer::Cutout(cutoff)) = depth_buffer { cutoff } else { -1.0 };
        let points = [to_screen.x_axis, origin, fraction, shift, layer.pivot.unwrap_or_default()];
        self.add_floats(bytemuck::cast_slice(&points));
        self.add_floats(&[layer.opacity, cutoff, z_range.far(), z_range.near()]);
        self.add((snaps_to_pixels, snaps_to_units, layer.pivot.is_some(), layer.blend, layer.sampling()));
        self.add(layer.prepare_listed(frame)?);

        // A hook's time, and all else that it reads, is in a column once this has run.
        let (wgsl, _) = layer.prepare_hooks();
        self.add(wgsl.as_ref().map(|wgsl| &wgsl.common));
        let built_in = [layer.positions().for_gpu(""), layer.looks().for_gpu("")];
        for column in built_in.into_iter().chain(layer.gpu_columns()) {
            let mut revision = Cursor::default();
            column.changes_since(&mut revision);
            self.add(revision);
        }
        let textures = layer.hooks().iter().flat_map(|hook| &hook.textures).map(|(_, atlas)| atlas);
        textures.chain([layer.atlas()]).try_for_each(|atlas| self.add_atlas(atlas))
    }

    fn add_atlas(&mut self, atlas: &Atlas) -> Option<()> {
        atlas_revision(atlas).map(|revision| self.add((atlas.id(), revision)))
    }
}
