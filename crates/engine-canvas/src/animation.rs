//! The loop.

use std::{fmt::Display, time::Duration};

use js_sys::Promise;
use spriggan_engine_core::{Frame, GpuError, Surface, SurfaceOptions, Tick};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::Canvas;

/// The most that one step counts for, since a hidden tab gets no frames.
const LONGEST_STEP_MS: f64 = 250.0;

impl Canvas {
    /// Returns at once, and has the browser call `each_frame` for every frame until the canvas leaves the page. If the
    /// device is lost, it makes another and goes on. An error, such as there being no GPU, is
    /// [shown](Self::show_error) and ends it.
    pub fn run<E: From<GpuError> + Display>(
        self,
        options: SurfaceOptions,
        each_frame: impl FnMut(&mut Frame<'_>, Tick) -> Result<(), E> + 'static,
    ) {
        spawn_local(async move {
            if let Err(error) = self.animate(options, each_frame).await {
                self.show_error(&error.to_string());
            }
        });
    }

    async fn animate<E: From<GpuError>>(
        &self,
        options: SurfaceOptions,
        mut each_frame: impl FnMut(&mut Frame<'_>, Tick) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut surface = Surface::request_for_canvas(self.element().clone(), options).await?;
        let (mut tick, mut last) = (Tick::default(), None);
        while let Some(now) = next_frame().await.filter(|_| self.element().is_connected()) {
            let step_ms = last.replace(now).map_or(0.0, |last| now - last).min(LONGEST_STEP_MS);
            tick = tick.next(Duration::from_micros((step_ms * 1e3) as u64), 1.0);
            surface.resize(self.size());
            match surface.render(|frame| each_frame(frame, tick)) {
                Err(_) if surface.gpu().is_lost() => surface.request_recovery().await?,
                outcome => _ = outcome?,
            }
        }
        Ok(())
    }
}

/// Its time, in milliseconds.
async fn next_frame() -> Option<f64> {
    let window = web_sys::window()?;
    JsFuture::from(Promise::new(&mut |resolve, _| _ = window.request_animation_frame(&resolve))).await.ok()?.as_f64()
}
