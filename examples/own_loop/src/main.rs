//! A desktop pet in a transparent window. The program keeps its own winit loop, and takes only a `Surface`, an `Input`
//! and a `Clock` from Spriggan.
//!
//! The mascot faces the pointer. Drag it to move it, and press Escape to leave.
//!
//! On X11, transparency needs a compositor, and the software driver of Mesa 22 leaves such a window blank. There,
//! pass `--opaque`.

use std::sync::Arc;

use spriggan::{
    Clock, Result, Surface, SurfaceOptions,
    prelude::*,
    winit::{
        application::ApplicationHandler,
        dpi::LogicalSize,
        event::WindowEvent,
        event_loop::{ActiveEventLoop, EventLoop},
        window::{Window, WindowId},
    },
};

fn main() -> Result {
    let mut app = App { pet: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}

struct App {
    pet: Option<Pet>,
    outcome: Result,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = Pet::open(event_loop).map(|pet| self.pet = Some(pet)).inspect_err(|_| event_loop.exit());
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(pet) = &mut self.pet else { return };
        pet.input.handle(&event);
        if event == WindowEvent::CloseRequested || pet.input.was_pressed(Key::Escape) {
            event_loop.exit();
        } else if event == WindowEvent::RedrawRequested && self.outcome.is_ok() {
            self.outcome = pet.redraw().inspect_err(|_| event_loop.exit());
        }
    }

    /// The surface must go while the display connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.pet = None;
    }
}

struct Pet {
    window: Arc<Window>,
    surface: Surface,
    input: Input,
    clock: Clock,
    art: Sheet,
    layer: Layer,
    renderer: SpriteRenderer,
}

impl Pet {
    fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let transparent = !std::env::args().any(|argument| argument == "--opaque");
        let attributes = Window::default_attributes()
            .with_title("Desktop pet")
            .with_inner_size(LogicalSize::new(240, 240))
            .with_decorations(false)
            .with_transparent(transparent);
        let window = Arc::new(event_loop.create_window(attributes)?);
        window.request_redraw();
        let surface = Surface::new(Arc::clone(&window), [0, 0], SurfaceOptions::default().transparent(transparent))?;

        let atlas = Atlas::new();
        let art = sheet::load_into(&atlas, concat!(env!("CARGO_MANIFEST_DIR"), "/../art/woodland.json"))?;
        let renderer = SpriteRenderer::new().with_background(Color::TRANSPARENT);
        let mut input = Input::default();
        input.set_scale_factor(window.scale_factor() as f32);
        Ok(Self { window, surface, input, clock: Clock::new(), art, layer: Layer::new(&atlas), renderer })
    }

    fn redraw(&mut self) -> Result {
        // Asking for no further frame lets the loop sleep until the window is shown again.
        if self.window.is_minimized() == Some(true) {
            return Ok(());
        }
        self.surface.resize(<[u32; 2]>::from(self.window.inner_size()));
        let size = self.surface.size().as_vec2();
        if self.input.was_pressed(MouseButton::Left) {
            self.window.drag_window()?;
        }
        let faces_left = self.input.pointer().is_some_and(|pointer| pointer.x < size.x / 2.0);
        self.input.end_frame();

        let step = (self.clock.step().elapsed_seconds() * 8.0) as usize % 4;
        self.layer.clear();
        self.layer.extend([
            Sprite::new(self.art.frame("glow")?).scale(1.8).tint(Color::hex(0xffe9a0)),
            Sprite::new(self.art.frame(format!("spriggan_{step}"))?).pivot([0.5, 0.5]).flip_x(faces_left),
        ])?;
        self.renderer.set_camera(View::zoomed(self.window.scale_factor() as f32).centered_on(Vec2::ZERO, size)?);

        match self.surface.render(|frame| frame.draw(&mut self.renderer, &mut self.layer)) {
            Err(_) if self.surface.gpu().is_lost() => self.surface.recover()?,
            outcome => _ = outcome?,
        }
        self.window.request_redraw();
        Ok(())
    }
}
