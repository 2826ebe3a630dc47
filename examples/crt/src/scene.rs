//! A title screen to put on the tube. It knows nothing of the effect.

use spriggan::{LayerSlots, LendMut, Result, prelude::*};
use spriggan_example_support::{Dusk, Fireflies, walk_cycle, woodland};

const TITLE: [&str; 7] = [
    " ####  #####  #####  ####  ####   ####   ####  ##  ##",
    "##  ## ##  ## ##  ##  ##  ##  ## ##  ## ##  ## ### ##",
    "##     ##  ## ##  ##  ##  ##     ##     ##  ## ######",
    " ####  #####  #####   ##  ## ### ## ### ###### ######",
    "    ## ##     ####    ##  ##  ## ##  ## ##  ## ## ###",
    "##  ## ##     ## ##   ##  ##  ## ##  ## ##  ## ##  ##",
    " ####  ##     ##  ## ####  ####   ####  ##  ## ##  ##",
];
const TITLE_ROWS: [u32; 7] = [0xfffbd0, 0xfff08a, 0xffd95a, 0xd4e85a, 0x9adc55, 0x5cc860, 0x38b078];
const TITLE_SHADOW: Color = Color::hex(0x1a1440);

/// A frame's name, how far across the screen it stands, and its scale.
const TREES: [(&str, f32, f32); 5] =
    [("pine", 0.2, 0.7), ("birch", 0.78, 0.75), ("oak", 0.08, 0.95), ("autumn_oak", 0.91, 0.95), ("bush", 0.7, 0.8)];
/// A frame's name, and how high it jumps.
const PARADE: [(&str, f32); 6] =
    [("bunny_1", 70.0), ("slime", 40.0), ("fox", 16.0), ("bunny_1", 90.0), ("owl", 120.0), ("slime", 55.0)];
const GROUND: f32 = 495.0;

pub(crate) struct Scene {
    art: Sheet,
    dusk: Dusk,
    stage: Layer,
    fireflies: Fireflies,
}

impl Scene {
    pub(crate) fn new() -> Result<Self> {
        let atlas = Atlas::new();
        let art = woodland(&atlas)?;
        let fireflies = Fireflies::new(&atlas, &art, 30)?;
        Ok(Self { dusk: Dusk::new(&atlas, &art), stage: Layer::new(&atlas), fireflies, art })
    }

    /// Sets the stage afresh for this time, and returns the camera that shows it.
    pub(crate) fn update(&mut self, window_size: Vec2, time: f32) -> Result<View> {
        let camera = self.dusk.fit(window_size)?;
        let width = self.dusk.width();
        self.fireflies.drift(Rect::from_corners([0.0, 280.0], [width, GROUND]), time);

        self.stage.clear();
        for (name, across, scale) in TREES {
            self.stage.add(Sprite::new(self.art.frame(name)?).at([across * width, GROUND - 14.0]).scale(scale))?;
        }
        self.add_parade(width, time)?;
        self.add_title(width, time)?;
        Ok(camera)
    }

    pub(crate) fn layers(&mut self) -> impl LendMut<LayerSlots> {
        (self.dusk.layers(), &mut self.stage, &mut self.fireflies.layer)
    }

    fn add_parade(&mut self, width: f32, time: f32) -> Result {
        // The lap goes on past both edges, so that nobody is seen to start again.
        let lap = width + 160.0;
        let x = |place: usize| (lap * (0.4 - place as f32 / 7.0) + time * 110.0).rem_euclid(lap) - 80.0;
        let steps = walk_cycle(&self.art)?;
        self.stage.add(Sprite::new(steps[(time * 8.0) as usize % steps.len()]).at([x(0), GROUND]).scale(1.3))?;
        for (place, (name, height)) in (1..).zip(PARADE) {
            let jump = (time * 3.5 + place as f32).sin().abs() * height;
            self.stage.add(Sprite::new(self.art.frame(name)?).at([x(place), GROUND - jump]).scale(1.1))?;
        }
        Ok(())
    }

    fn add_title(&mut self, width: f32, time: f32) -> Result {
        let columns = TITLE[0].len() as f32;
        let block = (width * 0.85 / columns).min(12.0);
        let left = (width - columns * block) / 2.0;
        for (offset, shade) in [(block / 2.0, Some(TITLE_SHADOW)), (0.0, None)] {
            for (row, text) in TITLE.iter().enumerate() {
                let color = shade.unwrap_or(Color::hex(TITLE_ROWS[row]));
                self.stage.extend(text.match_indices('#').map(|(column, _)| {
                    let wave = (time * 3.0 - column as f32 * 0.16).sin() * 0.8;
                    let corner = Vec2::new(left, 130.0) + Vec2::new(column as f32, row as f32 + wave) * block;
                    Sprite::rect(corner + offset, [block, block], color)
                }))?;
            }
        }
        Ok(())
    }
}
