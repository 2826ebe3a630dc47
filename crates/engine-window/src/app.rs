use std::{fmt::Debug, sync::Arc, time::Duration};

use spriggan_engine_core::{GpuError, Surface};
use winit::{
    application::ApplicationHandler,
    event::{StartCause, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopBuilder, EventLoopProxy},
    window::WindowId,
};

use crate::{Window, WindowError, WindowFrame, error::Failure, frame::LoopState};

/// How long a window that cannot be drawn to, such as a minimised one, sleeps before it tries again.
const RETRY_AFTER: Duration = Duration::from_millis(100);

/// Opens a window and calls `each_frame` for every frame, until the window is closed, the closure calls
/// [`exit`](WindowFrame::exit), or it returns an error, which `run` returns in turn.
///
/// The closure is not called while the window is minimised. If the device is lost, the loop makes another and goes on.
/// Call this once, from the main thread.
///
/// On the web it returns at once, the browser drives the loop, and an error is shown in the canvas's place.
pub fn run<E: From<WindowError> + Debug + 'static>(
    window: Window,
    each_frame: impl FnMut(&mut WindowFrame<'_, '_>) -> Result<(), E> + 'static,
) -> Result<(), E> {
    run_on(&mut EventLoop::with_user_event(), window, each_frame)
}

pub(crate) fn run_on<E: From<WindowError> + Debug + 'static>(
    event_loop: &mut EventLoopBuilder<Connected>,
    window: Window,
    each_frame: impl FnMut(&mut WindowFrame<'_, '_>) -> Result<(), E> + 'static,
) -> Result<(), E> {
    let event_loop = event_loop.build().map_err(WindowError::from)?;
    let app = App {
        settings: window,
        each_frame,
        proxy: event_loop.create_proxy(),
        surface: None,
        window: None,
        state: LoopState::default(),
        outcome: Ok(()),
    };
    #[cfg(not(target_arch = "wasm32"))]
    {
        let mut app = app;
        event_loop.run_app(&mut app).map_err(WindowError::from)?;
        app.outcome
    }
    #[cfg(target_arch = "wasm32")]
    {
        winit::platform::web::EventLoopExtWebSys::spawn_app(event_loop, app);
        Ok(())
    }
}

/// The web can only make a device asynchronously, so on every platform it arrives as an event.
type Connected = Result<Surface, GpuError>;

struct App<F, E> {
    settings: Window,
    each_frame: F,
    proxy: EventLoopProxy<Connected>,
    surface: Option<Surface>,
    window: Option<Arc<winit::window::Window>>,
    state: LoopState,
    outcome: Result<(), E>,
}

impl<F, E> App<F, E>
where
    F: FnMut(&mut WindowFrame<'_, '_>) -> Result<(), E>,
    E: From<WindowError> + Debug,
{
    fn connect(&mut self) {
        // A window can have only one swapchain at a time.
        self.surface = None;
        let Some(window) = self.window.clone() else { return };
        let (options, proxy) = (self.settings.surface.clone(), self.proxy.clone());
        let connecting = async move {
            // Sending fails only once the loop has ended, and then nobody is waiting.
            let _ = proxy.send_event(Surface::request(window, [0, 0], options).await);
        };
        #[cfg(not(target_arch = "wasm32"))]
        pollster::block_on(connecting);
        #[cfg(target_arch = "wasm32")]
        wasm_bindgen_futures::spawn_local(connecting);
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        let (Some(surface), Some(window)) = (&mut self.surface, &self.window) else { return };
        let size = window.inner_size();
        let is_minimised = window.is_minimized() == Some(true);
        surface.resize(if is_minimised { [0, 0] } else { [size.width, size.height] });
        let rendered = surface.render(|frame| {
            self.state.clock.step();
            let drawn = (self.each_frame)(&mut WindowFrame { frame, state: &mut self.state, window: Some(window) });
            self.state.input.end_frame();
            window.pre_present_notify();
            drawn.map_err(Failure::Program)
        });
        match rendered {
            Ok(Some(_)) if self.state.wants_exit => event_loop.exit(),
            Ok(Some(stats)) => {
                self.state.last_stats = stats;
                event_loop.set_control_flow(ControlFlow::Wait);
                window.request_redraw();
            }
            Ok(None) => event_loop.set_control_flow(ControlFlow::wait_duration(RETRY_AFTER)),
            Err(_) if surface.gpu().is_lost() && self.state.wants_exit => event_loop.exit(),
            #[cfg(not(target_arch = "wasm32"))]
            Err(_) if surface.gpu().is_lost() => match surface.recover() {
                Ok(()) => window.request_redraw(),
                Err(error) => self.fail(event_loop, WindowError::from(error).into()),
            },
            #[cfg(target_arch = "wasm32")]
            Err(_) if surface.gpu().is_lost() => self.connect(),
            Err(failure) => self.fail(event_loop, failure.into_error()),
        }
    }

    fn request_redraw(&self) {
        self.window.iter().for_each(|window| window.request_redraw());
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: E) {
        #[cfg(target_arch = "wasm32")]
        crate::web::show_error(self.window.as_deref(), &error);
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl<F, E> ApplicationHandler<Connected> for App<F, E>
where
    F: FnMut(&mut WindowFrame<'_, '_>) -> Result<(), E>,
    E: From<WindowError> + Debug,
{
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            match self.settings.to_attributes().and_then(|attributes| Ok(event_loop.create_window(attributes)?)) {
                Ok(window) => self.window = Some(Arc::new(window)),
                Err(error) => return self.fail(event_loop, error.into()),
            }
        }
        self.connect();
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, connected: Connected) {
        match connected {
            Ok(surface) => self.surface = Some(surface),
            Err(error) => self.fail(event_loop, WindowError::from(error).into()),
        }
        self.request_redraw();
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        if let StartCause::ResumeTimeReached { .. } = cause {
            event_loop.set_control_flow(ControlFlow::Wait);
            self.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.state.input.handle(&event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) | WindowEvent::Occluded(false) => self.request_redraw(),
            WindowEvent::RedrawRequested if !event_loop.exiting() => self.redraw(event_loop),
            _ => {}
        }
    }

    /// The swapchain must go while the display connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.surface, self.window) = (None, None);
    }
}
