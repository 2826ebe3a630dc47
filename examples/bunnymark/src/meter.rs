//! The figures in the window's corner.

use std::time::Duration;

use spriggan::{Result, WindowFrame, prelude::*};
use spriggan_example_support::{Output, caption};

/// Long enough to read a figure before it changes.
const PERIOD: Duration = Duration::from_millis(500);

pub(crate) struct Meter {
    layer: Layer,
    frames: u32,
    time: Duration,
    /// Without a window, each frame is said to take a sixtieth of a second.
    has_clock: bool,
}

impl Meter {
    pub(crate) fn new(output: &Output) -> Self {
        Self { layer: Layer::new(&Atlas::new()), frames: 0, time: Duration::ZERO, has_clock: !output.is_headless() }
    }

    pub(crate) fn update(
        &mut self,
        frame: &WindowFrame<'_, '_>,
        bunnies: usize,
        culling: Culling,
    ) -> Result<&mut Layer> {
        self.frames += 1;
        self.time += frame.tick().real_delta;
        if self.time >= PERIOD || self.layer.is_empty() {
            let (stats, ms) = (frame.last_stats(), |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1e3));
            let mut text = format!("{bunnies} bunnies");
            if self.has_clock {
                text += &format!(" | {} a frame | CPU {}", ms(self.time / self.frames), ms(stats.cpu_time()));
                text.extend(stats.gpu_time.map(|time| format!(" | GPU {}", ms(time))));
            }
            text.extend((culling == Culling::Never).then_some(" | culling off"));

            // The last one's atlas goes with its layer.
            let atlas = Atlas::new();
            (self.layer, self.frames, self.time) = (Layer::new(&atlas), 0, Duration::ZERO);
            self.layer.add(Sprite::new(caption(&atlas, &text)?).pivot(Vec2::ZERO).at([12.0, 12.0]))?;
        }
        Ok(&mut self.layer)
    }
}
