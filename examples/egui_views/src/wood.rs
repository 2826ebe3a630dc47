//! What both views show.

use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::{scatter, woodland};

const GROUND: Rect = Rect { min: Vec2::new(-800.0, -600.0), max: Vec2::new(800.0, 700.0) };

pub(crate) struct Wood {
    pub(crate) ground: Layer,
    /// Each sprite's data is its name.
    pub(crate) layer: Layer<&'static str>,
    selected: Option<usize>,
}

impl Wood {
    pub(crate) fn plant() -> Result<Self> {
        let atlas = Atlas::with_sampling(Sampling::LINEAR.wrap(Wrap::Repeat).mipmaps(true));
        let (art, mut rng) = (woodland(&atlas)?, Rng::with_seed(2));
        let mut ground = Layer::new(&atlas);
        let turf = Sprite::new(art.frame("turf")?).size(GROUND.size() + 200.0).tiling([12.0, 10.0]);
        ground.add(turf.at(GROUND.center()))?;

        let mut layer = Layer::with_data(&atlas);
        layer.enable_y_sort(YSort::default())?;
        let names = ["oak", "grass", "birch", "bush", "mushroom", "flower_0", "autumn_oak", "rock", "flower_1", "fox"];
        for name in names.into_iter().cycle().take(90) {
            layer.add_with(Sprite::new(art.frame(name)?).at(scatter(&mut rng, GROUND)), name)?;
        }
        Ok(Self { ground, layer, selected: None })
    }

    pub(crate) fn selected(&self) -> Option<usize> {
        self.selected
    }

    pub(crate) fn select(&mut self, index: Option<usize>) {
        if let Some(mut last) = self.selected.take().and_then(|last| self.layer.edit(last).ok()) {
            last.stop_effect::<Outline>();
        }
        let outline = Outline::new(Color::WHITE).width(4.0);
        self.selected = index
            .filter(|&index| self.layer.edit(index).and_then(|mut plant| plant.outline(outline).map(drop)).is_ok());
    }
}
