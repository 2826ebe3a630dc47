use std::{fmt, sync::Arc};

use spriggan_engine_core::Vec2;
use winit::event::WindowEvent;

use super::{Button, Input};
#[cfg(feature = "gamepad")]
use crate::{Gamepad, GamepadButton};
use crate::{Key, Modifiers, MouseButton, TouchPhase};

/// What a player does during a headless run, so that a test can drive a game's own input code. Actions happen just before
/// the first frame, until [`wait`](Self::wait) moves on to a later one. Give it to [`Window::script`](crate::Window::script).
///
/// ```
/// use spriggan_engine_window::{Key, Script, Window, WindowError, run_headless};
///
/// let script = Script::new().press(Key::ArrowRight).wait(3).release(Key::ArrowRight);
/// let mut x = 0.0;
/// run_headless(Window::default().size([1, 1]).script(script), 10, |frame| {
///     x += frame.input().direction().x;
///     Ok::<_, WindowError>(())
/// })?;
/// assert_eq!(x, 3.0);
/// # Ok::<(), WindowError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Script {
    /// Each with the number of its frame, in order.
    actions: Vec<(u32, Arc<Action>)>,
    frame: u32,
}

type Action = dyn Fn(&mut Input, &mut Vec<WindowEvent>) + Send + Sync;

impl Script {
    /// A player who does nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets so many frames run before the next action.
    pub fn wait(self, frames: u32) -> Self {
        Self { frame: self.frame.saturating_add(frames), ..self }
    }

    /// Has the next action happen just before the frame with this number, counted from zero, unless that has passed.
    pub fn wait_until(self, frame: u32) -> Self {
        Self { frame: self.frame.max(frame), ..self }
    }

    /// Holds a button down, or repeats a key that is held.
    /// A gamepad's is the first player's. A key types nothing; use [`type_text`](Self::type_text).
    pub fn press(self, button: impl Into<Button>) -> Self {
        self.set(button.into(), true)
    }

    /// Lets a button up.
    pub fn release(self, button: impl Into<Button>) -> Self {
        self.set(button.into(), false)
    }

    /// Presses a button and releases it, both before the next frame.
    pub fn tap(self, button: impl Into<Button>) -> Self {
        let button = button.into();
        self.press(button).release(button)
    }

    /// Moves the pointer to a place, in pixels.
    pub fn move_pointer(self, position: impl Into<Vec2>) -> Self {
        let position = position.into();
        self.then(move |input| input.move_to(position))
    }

    /// Moves the pointer to a place, and taps the left button.
    pub fn click(self, position: impl Into<Vec2>) -> Self {
        self.move_pointer(position).tap(MouseButton::Left)
    }

    /// Moves the mouse itself, as [`Input::mouse_motion`] reports it.
    pub fn move_mouse(self, motion: impl Into<Vec2>) -> Self {
        let motion = motion.into();
        self.then(move |input| input.mouse_motion += motion)
    }

    /// Turns the wheel by so many notches.
    pub fn scroll(self, notches: impl Into<Vec2>) -> Self {
        let notches = notches.into();
        self.then(move |input| input.wheel += notches)
    }

    /// Types text, as an input method would: it presses no key, ends any composition, and has no control characters.
    pub fn type_text(self, text: impl Into<String>) -> Self {
        let text = text.into();
        self.then(move |input| input.commit(&text))
    }

    /// Has an input method show text that it is still composing.
    pub fn compose(self, text: impl Into<String>) -> Self {
        let text = text.into();
        self.then(move |input| input.compose(&text, Some((text.len(), text.len()))))
    }

    /// Lands, moves, lifts or cancels the finger with this id.
    pub fn touch(self, id: u64, phase: TouchPhase, position: impl Into<Vec2>) -> Self {
        let position = position.into();
        self.then(move |input| input.touch(id, phase, position))
    }

    /// Sends one of winit's events to the input, and not to the window, so it cannot resize or close that. Only
    /// these appear in [`WindowFrame::events`](crate::WindowFrame::events).
    pub fn event(mut self, event: WindowEvent) -> Self {
        let send = move |input: &mut Input, events: &mut Vec<_>| input.handle(events.push_mut(event.clone()));
        self.actions.push((self.frame, Arc::new(send)));
        self
    }

    fn set(self, button: Button, is_down: bool) -> Self {
        self.then(move |input| match button {
            #[cfg(feature = "gamepad")]
            Button::Gamepad(button) => gamepad_of(input, 0).set(button, is_down),
            _ => {
                input.set(button, is_down, true);
                input.modifiers = modifiers_held(input);
            }
        })
    }

    fn then(mut self, action: impl Fn(&mut Input) + Send + Sync + 'static) -> Self {
        self.actions.push((self.frame, Arc::new(move |input, _| action(input))));
        self
    }

    /// Does what happens just before this frame.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn play(&self, frame: u32, input: &mut Input, events: &mut Vec<WindowEvent>) {
        let due = &self.actions[self.actions.partition_point(|(when, _)| *when < frame)..];
        due.iter().take_while(|(when, _)| *when == frame).for_each(|(_, action)| action(input, events));
    }
}

/// Any action of a player's gamepad plugs it in.
#[cfg(feature = "gamepad")]
impl Script {
    /// Plugs in a player's gamepad.
    pub fn connect_gamepad(self, player: usize) -> Self {
        self.with_gamepad(player, |_| {})
    }

    /// Unplugs it.
    pub fn disconnect_gamepad(self, player: usize) -> Self {
        self.then(move |input| input.gamepads.disconnect(player))
    }

    /// Holds down one of its buttons.
    pub fn press_gamepad(self, player: usize, button: GamepadButton) -> Self {
        self.with_gamepad(player, move |gamepad| gamepad.set(button, true))
    }

    /// Lets one up.
    pub fn release_gamepad(self, player: usize, button: GamepadButton) -> Self {
        self.with_gamepad(player, move |gamepad| gamepad.set(button, false))
    }

    /// Holds its left stick at a place, with +Y down. The dead zone then applies.
    pub fn left_stick(self, player: usize, place: impl Into<Vec2>) -> Self {
        let place = place.into();
        self.with_gamepad(player, move |gamepad| gamepad.sticks[0] = place)
    }

    /// The same for its right stick.
    pub fn right_stick(self, player: usize, place: impl Into<Vec2>) -> Self {
        let place = place.into();
        self.with_gamepad(player, move |gamepad| gamepad.sticks[1] = place)
    }

    /// Pulls its left and right triggers, each from 0 to 1. From three quarters, a trigger is also a button that is down.
    pub fn triggers(self, player: usize, left: f32, right: f32) -> Self {
        self.with_gamepad(player, move |gamepad| {
            gamepad.triggers = [left, right].map(|pull| if pull > 0.0 { pull.min(1.0) } else { 0.0 });
            gamepad.set(GamepadButton::LeftTrigger, left >= 0.75);
            gamepad.set(GamepadButton::RightTrigger, right >= 0.75);
        })
    }

    fn with_gamepad(self, player: usize, action: impl Fn(&mut Gamepad) + Send + Sync + 'static) -> Self {
        self.then(move |input| action(gamepad_of(input, player)))
    }
}

#[cfg(feature = "gamepad")]
fn gamepad_of(input: &mut Input, player: usize) -> &mut Gamepad {
    input.gamepads.connect(player, "Scripted gamepad")
}

fn modifiers_held(input: &Input) -> Modifiers {
    let keys = [
        (Modifiers::SHIFT, Key::ShiftLeft, Key::ShiftRight),
        (Modifiers::CONTROL, Key::ControlLeft, Key::ControlRight),
        (Modifiers::ALT, Key::AltLeft, Key::AltRight),
        (Modifiers::SUPER, Key::SuperLeft, Key::SuperRight),
    ];
    keys.into_iter().filter(|&(_, left, right)| input.is_down(left) || input.is_down(right)).map(|key| key.0).collect()
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Script({} actions over {} frames)", self.actions.len(), self.frame)
    }
}
