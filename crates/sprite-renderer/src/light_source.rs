//! Where a renderer hands a layer to the lights that it was lent with.

use std::{fmt, sync::Arc};

use spriggan_engine_core::{Frame, Lend, LendMut, Resource};
use spriggan_sprite_2d::{LayerSlots, View};
use spriggan_sprite_pipeline::{DrawError, QuadSource};

use crate::{drawable::LayerView, lighting::Lighting};

/// A set of lights, as renderers see it.
pub trait LightSource: Resource {
    /// Lights the quads of `layer`, in one view.
    fn shine(
        &self,
        frame: &mut Frame<'_>,
        view: &LayerView<'_>,
        layer: &mut LayerSlots,
        quads: &mut QuadSource,
    ) -> Result<(), DrawError>;

    /// A hash of all that decides how it lights `layer`, or `None` if that can change unseen.
    fn signature(&self, layer: &LayerSlots, camera: View) -> Option<u64>;
}

/// The lights that something has been lent with. It is an extension of a layer, and its renderer empties it after the draw.
#[derive(Clone, Default)]
pub struct LitBy(pub Option<Arc<dyn LightSource>>);

impl LitBy {
    /// The lights of a layer, unless they can change nothing in it.
    pub fn of(layer: &LayerSlots) -> Option<&Arc<dyn LightSource>> {
        layer.extension::<Self>()?.0.as_ref().filter(|_| Lighting::applies_to(layer))
    }

    /// Leaves a layer with no lights.
    pub fn clear(layer: &mut LayerSlots) {
        if let Some(Self(lights)) = layer.extension_mut() {
            *lights = None;
        }
    }

    /// Lights the quads of `layer`, if it has lights.
    pub fn shine(
        frame: &mut Frame<'_>,
        view: &LayerView<'_>,
        layer: &mut LayerSlots,
        quads: &mut QuadSource,
    ) -> Result<(), DrawError> {
        Self::of(layer).cloned().map_or(Ok(()), |lights| lights.shine(frame, view, layer, quads))
    }
}

impl fmt::Debug for LitBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LitBy").field(&self.0.is_some()).finish()
    }
}

/// Layers that lose their lights when the draw ends, however it does.
pub(crate) struct ForOneDraw<'a>(pub(crate) &'a mut dyn LendMut<LayerSlots>);

impl Lend<LayerSlots> for ForOneDraw<'_> {
    fn lend<'a>(&'a self, visit: &mut dyn FnMut(&'a LayerSlots)) {
        self.0.lend(visit);
    }
}

impl LendMut<LayerSlots> for ForOneDraw<'_> {
    fn lend_mut<'a>(&'a mut self, visit: &mut dyn FnMut(&'a mut LayerSlots)) {
        self.0.lend_mut(visit);
    }
}

impl Drop for ForOneDraw<'_> {
    fn drop(&mut self) {
        self.0.lend_mut(&mut LitBy::clear);
    }
}
