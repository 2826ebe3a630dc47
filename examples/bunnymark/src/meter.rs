//! The figures in the window's title.

use std::time::Duration;

use spriggan::WindowFrame;

/// Long enough to read a figure before it changes.
const PERIOD: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(crate) struct Meter {
    frames: u32,
    time: Duration,
}

impl Meter {
    pub(crate) fn update(&mut self, frame: &WindowFrame<'_, '_>, bunnies: usize) {
        self.frames += 1;
        self.time += frame.tick().real_delta;
        if self.time >= PERIOD {
            let stats = frame.last_stats();
            let gpu_time = stats.gpu_time.map(|time| format!(", GPU {time:.1?}")).unwrap_or_default();
            frame.set_title(&format!(
                "{bunnies} bunnies | {:.1?} a frame (CPU {:.1?}{gpu_time}) | {} draw calls | {:.1} kB uploaded",
                self.time / self.frames,
                stats.cpu_time(),
                stats.draw_calls,
                stats.upload_bytes as f64 / 1000.0,
            ));
            *self = Self::default();
        }
    }
}
