use std::collections::HashMap;

use spriggan::{Result, prelude::*};
use spriggan_example_support::caption;

const HELP: usize = 0;
const SELECTION: usize = 1;

/// An ordinary layer, drawn after the scene.
pub(crate) struct Hud {
    layer: Layer,
    captions: HashMap<&'static str, FrameId>,
}

impl Hud {
    pub(crate) fn new(atlas: &Atlas) -> Result<Self> {
        let mut layer = Layer::new(atlas);
        layer.set_snaps_to_pixels(true);
        layer.add(Sprite::new(caption(atlas, "Click to select, arrows to turn, wheel to zoom")?).pivot([0.5, 1.0]))?;
        layer.add(Sprite::new(FrameId::EMPTY).pivot(Vec2::ZERO).at([16.0, 16.0]))?;
        Ok(Self { layer, captions: HashMap::new() })
    }

    pub(crate) fn show(&mut self, selected: Option<&'static str>) -> Result {
        if let Some(name) = selected.filter(|name| !self.captions.contains_key(name)) {
            self.captions.insert(name, caption(self.layer.atlas(), &format!("Selected: {name}"))?);
        }
        self.layer.edit(SELECTION)?.set_frame_and_size(selected.map_or(FrameId::EMPTY, |name| self.captions[name]))?;
        Ok(())
    }

    pub(crate) fn fit(&mut self, window_size: Vec2) -> Result<&mut Layer> {
        self.layer.edit(HELP)?.set_position([window_size.x / 2.0, window_size.y - 16.0]);
        Ok(&mut self.layer)
    }
}
