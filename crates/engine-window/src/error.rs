use spriggan_engine_core::GpuError;

/// Why a window could not be opened or kept open.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// There is no display, or this process has run its event loop already.
    #[error("the event loop could not run: {0}")]
    EventLoop(#[from] winit::error::EventLoopError),
    /// The system would not make the window.
    #[error("the window could not be opened: {0}")]
    Open(#[from] winit::error::OsError),
    /// The system would not hold the cursor in that way.
    #[error("the cursor could not be grabbed: {0}")]
    CursorGrab(String),
    /// The window was not told which activity it belongs to.
    #[cfg(target_os = "android")]
    #[error("on Android, a window needs the `AndroidApp` that `android_main` was given: call `Window::android_app`")]
    NoAndroidApp,
    /// The page has no place for it.
    #[cfg(target_arch = "wasm32")]
    #[error(transparent)]
    Canvas(#[from] spriggan_engine_canvas::CanvasError),
    /// The GPU could not be had, or could not present.
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

spriggan_engine_core::debug_as_display!(WindowError);

/// Keeps the program's own error apart from the loop's, which it need not be able to hold.
pub(crate) enum Failure<E> {
    Gpu(GpuError),
    Program(E),
}

impl<E> From<GpuError> for Failure<E> {
    fn from(error: GpuError) -> Self {
        Self::Gpu(error)
    }
}

impl<E: From<WindowError>> Failure<E> {
    pub(crate) fn into_error(self) -> E {
        match self {
            Self::Gpu(error) => WindowError::Gpu(error).into(),
            Self::Program(error) => error,
        }
    }
}
