use std::ops::{Deref, DerefMut};

use spriggan_engine_core::{Frame, FrameStats, Target, Tick, Vec2};

use crate::{Clock, Input};

/// What a loop keeps from one frame to the next.
#[derive(Debug, Default)]
pub(crate) struct LoopState {
    pub(crate) clock: Clock,
    pub(crate) input: Input,
    pub(crate) last_stats: FrameStats,
    pub(crate) wants_exit: bool,
}

/// One turn of the loop. It dereferences to the [`Frame`] that draws into the window.
#[derive(Debug)]
pub struct WindowFrame<'a, 'gpu> {
    pub(crate) frame: &'a mut Frame<'gpu>,
    pub(crate) state: &'a mut LoopState,
    pub(crate) window: Option<&'a winit::window::Window>,
}

impl WindowFrame<'_, '_> {
    /// The time since the last frame.
    pub fn tick(&self) -> Tick {
        self.state.clock.tick()
    }

    /// The pointer and the keys.
    pub fn input(&self) -> &Input {
        &self.state.input
    }

    /// The window's size in physical pixels, which are what sprites are placed in.
    pub fn size(&self) -> Vec2 {
        self.frame.target().map(Target::size).unwrap_or_default().as_vec2()
    }

    /// Physical pixels for each logical one. A camera with this zoom keeps sprites the same size on every display.
    pub fn scale_factor(&self) -> f32 {
        self.window.map_or(1.0, |window| window.scale_factor() as f32)
    }

    /// How fast the game's clock runs.
    pub fn time_scale(&self) -> f32 {
        self.state.clock.scale()
    }

    /// Sets how fast the game's clock runs, from the next frame: 1 is real time and 0 is paused.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.state.clock.set_scale(scale);
    }

    /// What the frame before this one cost.
    pub fn last_stats(&self) -> FrameStats {
        self.state.last_stats
    }

    /// Changes the window's title.
    pub fn set_title(&self, title: &str) {
        self.window.into_iter().for_each(|window| window.set_title(title));
    }

    /// winit's window, to set its cursor or go full screen. A headless run has none.
    pub fn window(&self) -> Option<&winit::window::Window> {
        self.window
    }

    /// Ends the loop once this frame has been shown.
    pub fn exit(&mut self) {
        self.state.wants_exit = true;
    }
}

impl<'gpu> Deref for WindowFrame<'_, 'gpu> {
    type Target = Frame<'gpu>;

    fn deref(&self) -> &Frame<'gpu> {
        self.frame
    }
}

impl<'gpu> DerefMut for WindowFrame<'_, 'gpu> {
    fn deref_mut(&mut self) -> &mut Frame<'gpu> {
        self.frame
    }
}
