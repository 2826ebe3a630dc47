//! Spriggan as a guest in another renderer. The host owns the loop, the device, the surface and a multisampled pass
//! with depth, in which it draws an aurora; the sprites join that same pass.
//!
//! `sprites.rs` is all of Spriggan's part, and `Host::redraw` makes the two calls into it. The rest is plain wgpu and
//! winit. There are no keys.

mod host;
mod sky;
mod sprites;

use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::WindowId,
};

use crate::host::Host;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let mut app = App { host: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct App {
    host: Option<Host>,
    outcome: Result,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = pollster::block_on(Host::open(event_loop));
        self.outcome = opened.map(|host| self.host = Some(host)).inspect_err(|_| event_loop.exit());
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(host) = self.host.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => self.outcome = host.redraw().inspect_err(|_| event_loop.exit()),
            WindowEvent::Resized(_) | WindowEvent::Occluded(false) => host.window.request_redraw(),
            _ => {}
        }
    }

    /// The surface must go while the display connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.host = None;
    }
}
