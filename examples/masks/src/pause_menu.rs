//! A pane of frosted glass, which fades in and out as one.

use spriggan::{LayerSlots, LendMut, Result, prelude::*};
use spriggan_example_support::caption;

const SIZE: Vec2 = Vec2::new(440.0, 190.0);
const FADE_SECONDS: f32 = 0.2;

pub(crate) struct PauseMenu {
    pub(crate) is_open: bool,
    glass: Group,
    items: Layer,
}

impl PauseMenu {
    pub(crate) fn new(atlas: &Atlas) -> Result<Self> {
        let mut items = Layer::new(atlas);
        items.add(Sprite::rect(-SIZE / 2.0, SIZE, Color::WHITE.with_alpha(0.16)))?;
        for (line, y) in [("P A U S E D", -54.0), ("Space: play", 4.0), ("N: night or day", 46.0)] {
            items.add(Sprite::new(caption(atlas, line)?).at([0.0, y]))?;
        }
        let glass = Group::new().with_backdrop_filter(Blur::new(9.0)).with_backdrop_filter(ColorMatrix::saturate(1.4));
        Ok(Self { is_open: true, glass, items })
    }

    pub(crate) fn update(&mut self, center: Vec2, seconds: f32) -> Result {
        self.items.set_view(View::at(-center));
        self.glass.set_mask(Mask::rounded_rect(Rect::new(center - SIZE / 2.0, SIZE), 28.0));
        let step = if self.is_open { seconds } else { -seconds } / FADE_SECONDS;
        Ok(self.glass.set_opacity(self.glass.opacity() + step)?)
    }

    pub(crate) fn layers(&mut self) -> impl LendMut<LayerSlots> {
        self.glass.of(&mut self.items)
    }
}
