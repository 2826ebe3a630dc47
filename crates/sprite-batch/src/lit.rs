//! What a batch keeps for 2D lights.

use spriggan_engine_core::Frame;
use spriggan_sprite_2d::LayerSlots;
use spriggan_sprite_pipeline::{DrawError, MapSettings, QuadSource};
use spriggan_sprite_renderer::{LayerView, Lighting, LitBy};

#[derive(Debug, Default)]
pub(crate) struct BatchLights {
    pub(crate) source: LitBy,
    pub(crate) lighting: Lighting,
    pub(crate) maps: MapSettings,
}

impl BatchLights {
    /// Lights the quads of one of a view's layers, as the batch says.
    pub(crate) fn shine(
        &self,
        frame: &mut Frame<'_>,
        view: &LayerView<'_>,
        layer: &mut LayerSlots,
        quads: &mut QuadSource,
    ) -> Result<(), DrawError> {
        let Some(lights) = &self.source.0 else { return Ok(()) };
        *layer.extension_or_default() = self.lighting;
        *layer.extension_or_default() = self.maps;
        if Lighting::applies_to(layer) { lights.shine(frame, view, layer, quads) } else { Ok(()) }
    }
}
