use spriggan_engine_core::Vec2;
use winit::{
    dpi::PhysicalPosition,
    event::{MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::PhysicalKey,
};

use crate::{Key, MouseButton};

/// About what a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_LINE: f32 = 40.0;

/// A key, by its place on the keyboard, or a mouse button. Both convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button. The first finger on a touch screen is the left one.
    Mouse(MouseButton),
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

/// The pointer and the keys, and what they have done since the last frame.
#[derive(Clone, Debug, Default)]
pub struct Input {
    down: Vec<Button>,
    pressed: Vec<Button>,
    released: Vec<Button>,
    pointer: Option<Vec2>,
    pointer_delta: Vec2,
    wheel: Vec2,
    text: String,
    finger: Option<u64>,
}

impl Input {
    /// Whether it is held now.
    pub fn is_down(&self, button: impl Into<Button>) -> bool {
        self.down.contains(&button.into())
    }

    /// -1 while only the first is held, 1 while only the second is, and otherwise 0.
    pub fn axis(&self, negative: impl Into<Button>, positive: impl Into<Button>) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }

    /// The way that the arrows or WASD point, with +Y down: of length one, or zero.
    pub fn direction(&self) -> Vec2 {
        let arrows = Vec2::new(self.axis(Key::ArrowLeft, Key::ArrowRight), self.axis(Key::ArrowUp, Key::ArrowDown));
        let letters = Vec2::new(self.axis(Key::KeyA, Key::KeyD), self.axis(Key::KeyW, Key::KeyS));
        (arrows + letters).clamp(Vec2::NEG_ONE, Vec2::ONE).normalize_or_zero()
    }

    /// Whether it went down since the last frame. Key repeat does not count, nor a key held as the focus arrived.
    pub fn was_pressed(&self, button: impl Into<Button>) -> bool {
        self.pressed.contains(&button.into())
    }

    /// Whether it came up since the last frame. Losing focus releases everything.
    pub fn was_released(&self, button: impl Into<Button>) -> bool {
        self.released.contains(&button.into())
    }

    /// Where the pointer is, in physical pixels, unless it has left the window.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// How far the pointer has moved since the last frame.
    pub fn pointer_delta(&self) -> Vec2 {
        self.pointer_delta
    }

    /// How many notches the wheel has turned since the last frame. Away from the user is positive y.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// The text typed since the last frame.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes note of an event, for a program that runs its own loop.
    pub fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                // A synthetic press is a key that was held as the focus arrived, so it was meant for another window.
                let is_typed = event.state.is_pressed() && !is_synthetic;
                if let PhysicalKey::Code(key) = event.physical_key {
                    let earlier_presses = self.pressed.len();
                    self.set(key.into(), event.state.is_pressed());
                    if !is_typed {
                        self.pressed.truncate(earlier_presses);
                    }
                }
                if is_typed && let Some(text) = &event.text {
                    self.text.extend(text.chars().filter(|c| !c.is_control()));
                }
            }
            WindowEvent::MouseInput { state, button, .. } => self.set((*button).into(), state.is_pressed()),
            WindowEvent::CursorMoved { position, .. } => self.move_to(*position),
            // A drag goes on outside the window.
            WindowEvent::CursorLeft { .. } if !self.down.iter().any(|held| matches!(held, Button::Mouse(_))) => {
                self.pointer = None;
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => self.wheel += Vec2::new(*x, *y),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                self.wheel += to_vec2(*pixels) / PIXELS_PER_LINE;
            }
            WindowEvent::Touch(touch) if self.finger.is_none_or(|finger| finger == touch.id) => {
                let is_down = matches!(touch.phase, TouchPhase::Started | TouchPhase::Moved);
                self.pointer = self.pointer.filter(|_| self.finger.is_some());
                self.finger = is_down.then_some(touch.id);
                self.move_to(touch.location);
                self.set(MouseButton::Left.into(), is_down);
            }
            WindowEvent::Focused(false) => self.released.append(&mut self.down),
            _ => {}
        }
    }

    /// Forgets what happened since the last frame, for a program that runs its own loop.
    pub fn end_frame(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.text.clear();
        (self.pointer_delta, self.wheel) = (Vec2::ZERO, Vec2::ZERO);
    }

    fn set(&mut self, button: Button, is_down: bool) {
        match (self.down.iter().position(|&held| held == button), is_down) {
            (None, true) => {
                self.down.push(button);
                self.pressed.push(button);
            }
            (Some(held), false) => self.released.push(self.down.swap_remove(held)),
            _ => {}
        }
    }

    fn move_to(&mut self, position: PhysicalPosition<f64>) {
        let position = to_vec2(position);
        self.pointer_delta += position - self.pointer.replace(position).unwrap_or(position);
    }
}

fn to_vec2(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, ElementState};

    use super::*;

    fn left(state: ElementState) -> WindowEvent {
        WindowEvent::MouseInput { device_id: DeviceId::dummy(), state, button: MouseButton::Left }
    }

    #[test]
    fn opposite_keys_cancel_and_a_diagonal_is_no_faster() {
        let mut input = Input::default();
        input.down.extend([Key::KeyA, Key::ArrowLeft, Key::KeyS].map(Button::from));
        assert_eq!(input.direction(), Vec2::new(-1.0, 1.0).normalize());
        input.down.extend([Button::from(Key::KeyW)]);
        assert_eq!((input.direction(), input.axis(Key::KeyW, Key::KeyS)), (Vec2::NEG_X, 0.0));
    }

    #[test]
    fn a_click_between_frames_is_seen_once() {
        let mut input = Input::default();
        input.handle(&left(ElementState::Pressed));
        input.handle(&left(ElementState::Released));
        let state = |input: &Input| {
            [Input::was_pressed, Input::is_down, Input::was_released].map(|ask| ask(input, MouseButton::Left))
        };
        assert_eq!(state(&input), [true, false, true]);
        input.end_frame();
        assert_eq!(state(&input), [false; 3]);
    }

    #[test]
    fn a_drag_outlasts_leaving_and_ends_with_the_focus() {
        let (mut input, device_id) = (Input::default(), DeviceId::dummy());
        input.handle(&WindowEvent::CursorMoved { device_id, position: (10.0, 10.0).into() });
        input.handle(&left(ElementState::Pressed));
        input.handle(&WindowEvent::CursorMoved { device_id, position: (13.0, 6.0).into() });
        input.handle(&WindowEvent::CursorLeft { device_id });
        assert_eq!((input.pointer(), input.pointer_delta()), (Some(Vec2::new(13.0, 6.0)), Vec2::new(3.0, -4.0)));
        input.handle(&WindowEvent::Focused(false));
        input.handle(&WindowEvent::CursorLeft { device_id });
        assert!(input.was_released(MouseButton::Left) && input.pointer().is_none());
    }
}
