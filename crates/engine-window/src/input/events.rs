//! From winit's events to the state of an [`Input`].

use spriggan_engine_core::Vec2;
use winit::{
    dpi::PhysicalPosition,
    event::{DeviceEvent, Ime, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::PhysicalKey,
};

use super::{BACKSPACE, Button, Input, buttons::Press};
use crate::{Key, Modifiers, MouseButton};

/// About what a touchpad scrolls for one notch of a wheel, in logical pixels.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// On a Mac, Option types. Windows takes Control and Alt together for `AltGr`. On Linux that is no modifier at all.
const ALT_CAN_TYPE: bool = !cfg!(target_os = "linux");

/// For a program that runs its own loop.
impl Input {
    /// Takes note of an event of the window.
    pub fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                // A synthetic press is a key that was held as the focus arrived, so it was meant for another window.
                let is_typed = event.state.is_pressed() && !is_synthetic;
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.set(key.into(), event.state.is_pressed(), is_typed);
                }
                if is_typed && let Some(text) = &event.text {
                    self.type_text(text, self.modifiers);
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Ime(Ime::Preedit(text, cursor)) => self.compose(text, *cursor),
            WindowEvent::Ime(Ime::Commit(text)) => self.commit(text),
            WindowEvent::Ime(Ime::Disabled) => self.commit(""),
            WindowEvent::MouseInput { state, button, .. } => self.set((*button).into(), state.is_pressed(), true),
            WindowEvent::CursorMoved { position, .. } => self.move_to(to_vec2(*position)),
            // A drag goes on outside the window.
            WindowEvent::CursorLeft { .. } if !self.is_dragging() => self.pointer = None,
            WindowEvent::MouseWheel { delta, .. } => self.wheel += self.notches(*delta),
            WindowEvent::Touch(touch) => self.touch(touch.id, touch.phase, to_vec2(touch.location)),
            WindowEvent::PinchGesture { delta, .. } => self.touches.gesture(1.0 + *delta as f32, 0.0),
            WindowEvent::RotationGesture { delta, .. } => self.touches.gesture(1.0, -delta.to_radians()),
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => self.set_scale_factor(*scale_factor as f32),
            WindowEvent::Focused(false) => self.let_go(),
            _ => {}
        }
    }

    /// Takes note of an event of a device, which is where [`mouse_motion`](Self::mouse_motion) comes from.
    pub fn handle_device(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = *event {
            self.mouse_motion += to_vec2(delta.into());
        }
    }

    /// Tells it the window's first scale factor, which no event does. A touchpad's scrolling is measured by it.
    pub fn set_scale_factor(&mut self, scale_factor: f32) {
        self.scale_factor = Some(scale_factor).filter(|&factor| factor > 0.0);
    }
}

impl Input {
    /// Ends all that is held, since its end would go to another window.
    pub(crate) fn let_go(&mut self) {
        if self.touches.cancel_all() {
            self.presses.cancel(MouseButton::Left.into());
        }
        self.presses.release_all();
        self.modifiers = Modifiers::empty();
        self.compose("", None);
    }

    pub(super) fn set(&mut self, button: Button, is_down: bool, is_new: bool) {
        if is_down && is_new && button == Key::Backspace.into() && self.composition.text.is_empty() {
            self.typing.push(BACKSPACE);
        }
        match is_down {
            true => self.presses.press(Press { is_new, ..Press::new(button, self.pointer, self.modifiers) }),
            false => self.presses.release(button),
        }
    }

    pub(super) fn move_to(&mut self, position: Vec2) {
        if position.is_finite() {
            self.pointer_delta += position - self.pointer.replace(position).unwrap_or(position);
        }
    }

    pub(super) fn compose(&mut self, text: &str, cursor: Option<(usize, usize)>) {
        self.composition.text.clear();
        self.composition.text.push_str(text);
        let cursor = cursor.map(|(start, end)| start.min(end)..start.max(end));
        self.composition.cursor = cursor.filter(|cursor| text.get(cursor.clone()).is_some());
    }

    pub(super) fn commit(&mut self, text: &str) {
        self.compose("", None);
        self.type_text(text, Modifiers::empty());
    }

    /// A finger that lands on an empty screen is also the pointer and its left button, until it leaves.
    pub(super) fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        if !self.touches.update(id, phase, position) {
            return;
        }
        // The pointer does not travel from the last finger to this one.
        self.pointer = self.pointer.filter(|_| phase != TouchPhase::Started);
        self.move_to(position);
        match phase {
            TouchPhase::Moved => {}
            TouchPhase::Cancelled => self.presses.cancel(MouseButton::Left.into()),
            _ => self.set(MouseButton::Left.into(), phase == TouchPhase::Started, true),
        }
    }

    fn type_text(&mut self, text: &str, modifiers: Modifiers) {
        for character in text.chars().filter(|&character| is_text(character, modifiers, ALT_CAN_TYPE)) {
            self.text.push(character);
            self.typing.push(character);
        }
    }

    fn is_dragging(&self) -> bool {
        self.presses.0.iter().any(|press| press.is_down && matches!(press.button, Button::Mouse(_)))
    }

    fn notches(&self, delta: MouseScrollDelta) -> Vec2 {
        #[cfg(target_arch = "wasm32")]
        if let Some(notches) = crate::web::notches_of_current_event() {
            return notches;
        }
        match delta {
            MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
            MouseScrollDelta::PixelDelta(pixels) => {
                to_vec2(pixels) / (PIXELS_PER_NOTCH * self.scale_factor.unwrap_or(1.0))
            }
        }
    }
}

/// winit gives a shortcut's letter as text. Where Alt can type, what it types is never a plain letter or digit.
fn is_text(character: char, modifiers: Modifiers, alt_can_type: bool) -> bool {
    let is_shortcut = match modifiers.alt_key() {
        true => !alt_can_type || character.is_ascii_alphanumeric(),
        false => modifiers.control_key(),
    };
    !(is_shortcut || modifiers.super_key() || character.is_control())
}

fn to_vec2(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_types_only_where_keyboards_use_it_to() {
        let (alt, alt_gr) = (Modifiers::ALT, Modifiers::ALT | Modifiers::CONTROL);
        for (character, modifiers, on_linux, elsewhere) in [
            ('!', Modifiers::SHIFT, true, true),
            ('s', Modifiers::CONTROL, false, false),
            ('ы', Modifiers::CONTROL, false, false),
            ('s', Modifiers::SUPER, false, false),
            ('f', alt, false, false),
            ('ƒ', alt, false, true),
            ('t', alt_gr, false, false),
            ('@', alt_gr, false, true),
            ('\u{8}', Modifiers::empty(), false, false),
        ] {
            let found = [false, true].map(|alt_can_type| is_text(character, modifiers, alt_can_type));
            assert_eq!(found, [on_linux, elsewhere], "{character} with {modifiers:?}");
        }
    }
}
