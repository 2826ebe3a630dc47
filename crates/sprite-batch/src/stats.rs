use std::{ops::AddAssign, time::Duration};

/// What a view made of its sprites in one frame. The times are parts of the frame's `prepare_time`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchStats {
    /// The sprites in its layers.
    pub candidates: usize,
    /// Those of them that may be in view.
    pub visible: usize,
    /// Those that cannot be.
    pub culled: usize,
    /// Runs of like sprites, which are a draw call each.
    pub draw_calls: u32,
    /// CPU time taking in loaded images.
    pub texture_time: Duration,
    /// CPU time culling.
    pub cull_time: Duration,
    /// CPU time sorting.
    pub sort_time: Duration,
    /// CPU time laying the sprites out in runs, and uploading what changed.
    pub upload_time: Duration,
}

impl AddAssign for BatchStats {
    fn add_assign(&mut self, other: Self) {
        self.candidates += other.candidates;
        self.visible += other.visible;
        self.culled += other.culled;
        self.draw_calls += other.draw_calls;
        self.texture_time += other.texture_time;
        self.cull_time += other.cull_time;
        self.sort_time += other.sort_time;
        self.upload_time += other.upload_time;
    }
}
