//! A hash of all that goes into a group's picture. A cache finds the picture by it, so nothing has to say what it has changed.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::{FixedState, FoldHasher};
use spriggan_engine_core::{Frame, glam::Affine2};
use spriggan_sprite_2d::{DepthBuffer, LayerSlots, Placement, View};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_filter::atlas_revision;
use spriggan_sprite_renderer::has_drawable;
use spriggan_sprite_store::Cursor;

use crate::{
    mask::Stencil,
    plan::{Layers, Outer, Plan},
    settings::Filters,
    tree::Item,
};

impl Plan {
    /// A hash of all that a node's filtered picture depends on, but for its area.
    pub(crate) fn sign(
        &self,
        frame: &mut Frame<'_>,
        outer: Outer<'_>,
        layers: &mut Layers<'_>,
        node: usize,
    ) -> Option<u64> {
        let (mut signature, to_pixels) = (Signature::new(), self.nodes[node].to_pixels?);
        if let Some(layer) = self.own_mask_mut(layers, node) {
            signature.add_layer(frame, layer, View::IDENTITY)?;
        } else if let Some(settings) = self.tree.settings(layers, node) {
            signature.add((
                settings.stamp,
                settings.background,
                settings.captured(frame.gpu()).is_some(),
                self.nodes[node].format,
            ));
            signature.add_filters(&settings.filters, to_pixels)?;
        }
        for item in self.tree.items(node) {
            match *item {
                Item::Layer(layer) | Item::Run(layer, _) => {
                    signature.add_layer(frame, layers[layer], outer.screen.camera)?;
                }
                Item::Group(inner) => self.sign_inner(&mut signature, layers, inner)?,
            }
        }
        Some(signature.finish())
    }

    /// Adds a group, and how it is laid on the one that it is in.
    fn sign_inner(&self, signature: &mut Signature, layers: &Layers<'_>, node: usize) -> Option<()> {
        let (planned, settings) = (&self.nodes[node], self.tree.settings(layers, node)?);
        let Some(to_pixels) = planned.to_pixels else { return Some(()) };
        signature.add((planned.signature?, planned.opacity.to_bits(), planned.blend_mode, settings.mask_mode));
        signature.add_filters(&settings.backdrop_filters, to_pixels)?;
        if let Some(mask) = self.tree.nodes[node].mask {
            signature.add(self.nodes[mask].signature?);
        }
        if let Some(stencil) = settings.stencil() {
            signature.add_floats(&to_pixels.to_cols_array());
            if let Stencil::Shape { rect, radii } = *stencil {
                signature.add_floats(bytemuck::cast_slice(&[rect.min, rect.max, radii]));
            }
        }
        Some(())
    }
}

/// A hash in the making. Its methods give `None` for what can change unseen.
struct Signature(FoldHasher<'static>);

impl Signature {
    fn new() -> Self {
        Self(FixedState::default().build_hasher())
    }

    fn finish(self) -> u64 {
        self.0.finish()
    }

    fn add(&mut self, value: impl Hash) {
        value.hash(&mut self.0);
    }

    fn add_floats(&mut self, floats: &[f32]) {
        self.add(bytemuck::cast_slice::<f32, u32>(floats));
    }

    fn add_filters(&mut self, filters: &Filters, to_pixels: Affine2) -> Option<()> {
        filters.iter().try_for_each(|filter| {
            self.add_floats(&to_pixels.to_cols_array());
            filter.revision().map(|revision| self.add(revision))
        })
    }

    fn add_layer(&mut self, frame: &mut Frame<'_>, layer: &mut LayerSlots, camera: View) -> Option<()> {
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
        #[cfg(feature = "lights")]
        if let Some(lights) = spriggan_sprite_renderer::LitBy::of(layer) {
            self.add(lights.signature(layer, camera)?);
        }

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
