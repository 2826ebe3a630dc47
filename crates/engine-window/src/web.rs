//! A window on a web page is a canvas.

use std::fmt::Debug;

use spriggan_engine_canvas::{Canvas, CanvasError, web_sys};
use winit::{
    platform::web::{WindowAttributesExtWebSys, WindowExtWebSys},
    window::WindowAttributes,
};

use crate::Window;

#[derive(Clone, Debug, Default)]
pub(crate) enum Place {
    #[default]
    EndOfPage,
    Selector(String),
    Canvas(Canvas),
}

impl Place {
    pub(crate) fn apply(&self, mut attributes: WindowAttributes) -> Result<WindowAttributes, CanvasError> {
        let canvas = match self {
            Self::EndOfPage => return Ok(attributes.with_append(true)),
            Self::Selector(selector) => Canvas::find(selector)?,
            Self::Canvas(canvas) => canvas.clone(),
        };
        // winit would write it over the page's own style.
        attributes.inner_size = None;
        Ok(attributes.with_canvas(Some(canvas.element().clone())))
    }
}

impl Window {
    /// Has it be a canvas that the program has already.
    pub fn canvas(mut self, canvas: impl Into<Canvas>) -> Self {
        self.place = Place::Canvas(canvas.into());
        self
    }
}

pub(crate) fn show_error(window: Option<&winit::window::Window>, error: &dyn Debug) {
    let message = format!("{error:?}");
    match window.and_then(|window| window.canvas()) {
        Some(canvas) => Canvas::from(canvas).show_error(&message),
        None => web_sys::console::error_1(&message.into()),
    }
}
