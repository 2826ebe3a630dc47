//! What the player is doing. This file answers a program's questions, and `events` keeps the answers up to date.

mod buttons;
mod events;
#[cfg(feature = "gamepad")]
mod gamepad;
#[cfg(feature = "gamepad")]
mod gamepad_reader;
mod script;
mod touch;

use std::ops::Range;

use spriggan_engine_core::Vec2;

pub use self::{
    buttons::Button,
    script::Script,
    touch::{Pinch, Touch},
};
#[cfg(feature = "gamepad")]
pub use self::{
    buttons::GamepadButton,
    gamepad::{Gamepad, GamepadEvent},
    gamepad_reader::GamepadReader,
};
use self::{buttons::Presses, touch::Touches};
use crate::{Key, Modifiers};

const BACKSPACE: char = '\u{8}';

/// The keys, the pointer, the fingers and the gamepads, and what they have done since the last frame.
///
/// ```
/// use spriggan_engine_window::{Input, Key, Modifiers};
///
/// fn wants_to_save(input: &Input) -> bool {
///     input.was_pressed(Key::F5) || input.was_pressed_with(Modifiers::CONTROL, Key::KeyS)
/// }
/// assert!(!wants_to_save(&Input::default()));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Input {
    presses: Presses,
    modifiers: Modifiers,
    pointer: Option<Vec2>,
    pointer_delta: Vec2,
    mouse_motion: Vec2,
    wheel: Vec2,
    text: String,
    /// The same, with each Backspace in its place.
    typing: String,
    composition: Composition,
    touches: Touches,
    scale_factor: Option<f32>,
    #[cfg(feature = "gamepad")]
    gamepads: gamepad::Gamepads,
}

/// Text that an input method is still working on, as for Japanese or Chinese. Show it at the caret.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Composition {
    /// The text so far.
    pub text: String,
    /// The bytes of it that the input method's own cursor is on, if it shows one.
    pub cursor: Option<Range<usize>>,
}

impl Input {
    /// Whether it is held now.
    pub fn is_down(&self, button: impl Into<Button>) -> bool {
        self.ask(button.into(), Presses::is_down)
    }

    /// Whether it went down since the last frame. Key repeat does not count, nor a key held as the focus arrived.
    pub fn was_pressed(&self, button: impl Into<Button>) -> bool {
        self.ask(button.into(), Presses::was_pressed)
    }

    /// Whether it came up since the last frame. Losing focus releases every key and mouse button. A touch that is
    /// cancelled, by the system or by losing focus, is no longer down and is not released.
    pub fn was_released(&self, button: impl Into<Button>) -> bool {
        self.ask(button.into(), Presses::was_released)
    }

    /// Whether a key or mouse button went down since the last frame while exactly these modifiers were held.
    pub fn was_pressed_with(&self, modifiers: Modifiers, button: impl Into<Button>) -> bool {
        self.presses.of(button.into()).any(|press| press.is_new && press.modifiers == modifiers)
    }

    /// Like [`was_pressed`](Self::was_pressed), and also whenever the keyboard repeats it: for menus and carets.
    pub fn was_typed(&self, key: Key) -> bool {
        self.presses.of(key.into()).any(|press| press.is_new || press.repeated)
    }

    /// Which of Shift, Control, Alt and the logo key are held now.
    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// -1 while only the first is held, 1 while only the second is, and otherwise 0.
    pub fn axis(&self, negative: impl Into<Button>, positive: impl Into<Button>) -> f32 {
        f32::from(self.is_down(positive)) - f32::from(self.is_down(negative))
    }

    /// The way that the arrows, WASD, or any gamepad's left stick or direction pad point, with +Y down. Its length is at
    /// most one, and between zero and one only for a stick.
    pub fn direction(&self) -> Vec2 {
        let keys = self.key_direction();
        #[cfg(feature = "gamepad")]
        let keys = self.gamepads().fold(keys, |sum, gamepad| sum + gamepad.direction()).clamp_length_max(1.0);
        keys
    }

    /// The part of [`direction`](Self::direction) that comes from the keyboard, for a player who has no gamepad.
    pub fn key_direction(&self) -> Vec2 {
        let arrows = Vec2::new(self.axis(Key::ArrowLeft, Key::ArrowRight), self.axis(Key::ArrowUp, Key::ArrowDown));
        let letters = Vec2::new(self.axis(Key::KeyA, Key::KeyD), self.axis(Key::KeyW, Key::KeyS));
        (arrows + letters).clamp(Vec2::NEG_ONE, Vec2::ONE).normalize_or_zero()
    }

    /// Where the pointer is, in physical pixels, unless it has left the window.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// How far the pointer has moved since the last frame.
    pub fn pointer_delta(&self) -> Vec2 {
        self.pointer_delta
    }

    /// How far the mouse itself has moved since the last frame, in its own units. It goes on while the cursor is locked.
    pub fn mouse_motion(&self) -> Vec2 {
        self.mouse_motion
    }

    /// Where the pointer was when this button went down. It is known until the frame in which the button comes up.
    pub fn press_position(&self, button: impl Into<Button>) -> Option<Vec2> {
        self.presses.of(button.into()).last()?.position
    }

    /// How many notches the wheel has turned since the last frame. Away from the user is positive y. A touchpad gives
    /// one for each 40 logical pixels.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// The text that was typed since the last frame, or that an input method finished. A shortcut types nothing.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds that text to a field, and takes a character off for each Backspace, in the order that they came.
    pub fn type_into(&self, field: &mut String) {
        self.typing.chars().for_each(|character| match character {
            BACKSPACE => _ = field.pop(),
            _ => field.push(character),
        });
    }

    /// What an input method is composing now; see [`WindowFrame::start_text_input`](crate::WindowFrame::start_text_input).
    pub fn composition(&self) -> Option<&Composition> {
        Some(&self.composition).filter(|composition| !composition.text.is_empty())
    }

    /// Every finger on the screen, and those that left it since the last frame, in the order that they landed.
    pub fn touches(&self) -> &[Touch] {
        &self.touches.fingers
    }

    /// How two or more fingers have spread, turned and moved since the last frame, on the screen or a Mac's touchpad.
    pub fn pinch(&self) -> Option<Pinch> {
        self.touches.pinch(self.pointer)
    }

    fn ask(&self, button: Button, question: fn(&Presses, Button) -> bool) -> bool {
        match button {
            #[cfg(feature = "gamepad")]
            Button::Gamepad(_) => self.gamepads.any(|presses| question(presses, button)),
            _ => question(&self.presses, button),
        }
    }

    /// Forgets what happened since the last frame, for a program that runs its own loop.
    pub fn end_frame(&mut self) {
        self.presses.end_frame();
        self.touches.end_frame();
        self.text.clear();
        self.typing.clear();
        (self.pointer_delta, self.mouse_motion, self.wheel) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
        #[cfg(feature = "gamepad")]
        self.gamepads.end_frame();
    }

    /// Presses or releases a key that is on the screen. One that is held does not repeat.
    #[doc(hidden)]
    pub fn set_screen_key(&mut self, key: Key, is_down: bool) {
        if is_down != self.is_down(key) {
            self.set(key.into(), is_down, true);
        }
    }

    /// Becomes `real`, with the keys of `screen` too.
    #[doc(hidden)]
    pub fn join(&mut self, real: &Self, screen: &Self) {
        self.clone_from(real);
        self.presses.0.extend(&screen.presses.0);
    }

    /// Takes on what `earlier` saw happen, as though no frame had ended between the two.
    pub(crate) fn include(&mut self, earlier: &Self) {
        self.presses.include(&earlier.presses);
        self.touches.include(&earlier.touches);
        self.text.insert_str(0, &earlier.text);
        self.typing.insert_str(0, &earlier.typing);
        self.pointer_delta += earlier.pointer_delta;
        self.mouse_motion += earlier.mouse_motion;
        self.wheel += earlier.wheel;
        #[cfg(feature = "gamepad")]
        self.gamepads.include(&earlier.gamepads);
    }
}

#[cfg(feature = "gamepad")]
impl Input {
    /// A player's gamepad, while it is plugged in.
    pub fn gamepad(&self, player: usize) -> Option<&Gamepad> {
        self.gamepads().find(|gamepad| gamepad.player() == player)
    }

    /// Every gamepad that is plugged in, by player.
    pub fn gamepads(&self) -> impl Iterator<Item = &Gamepad> {
        self.gamepads.connected()
    }

    /// The gamepads that came or went since the last frame.
    pub fn gamepad_events(&self) -> &[GamepadEvent] {
        &self.gamepads.events
    }

    /// Sets the part of each stick's travel that counts as none, from 0 to 1, for a program that runs its own loop.
    pub fn set_dead_zone(&mut self, dead_zone: f32) {
        self.gamepads.set_dead_zone(dead_zone);
    }

    /// Takes on only which gamepads came or went in `later`.
    pub(crate) fn include_gamepad_events(&mut self, later: &Self) {
        self.gamepads.events.extend(later.gamepad_events());
    }
}
