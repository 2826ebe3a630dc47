use spriggan_engine_core::Vec2;

use crate::{Key, Modifiers, MouseButton};

/// A key, by its place on the keyboard, or a button of the mouse or of any gamepad. Each converts into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button. The first finger on a touch screen is the left one.
    Mouse(MouseButton),
    /// A button of any gamepad. [`Input::gamepad`](crate::Input::gamepad) tells the players apart.
    #[cfg(feature = "gamepad")]
    Gamepad(GamepadButton),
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

/// A gamepad's button, by its place.
#[cfg(feature = "gamepad")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GamepadButton {
    /// The lowest of the four on the right: Xbox's A, and PlayStation's cross.
    South,
    /// Xbox's B, and PlayStation's circle.
    East,
    /// Xbox's X, and PlayStation's square.
    West,
    /// Xbox's Y, and PlayStation's triangle.
    North,
    /// Up on the direction pad.
    Up,
    /// Down on the direction pad.
    Down,
    /// Left on the direction pad.
    Left,
    /// Right on the direction pad.
    Right,
    /// The upper button on the left shoulder.
    LeftBumper,
    /// The upper button on the right shoulder.
    RightBumper,
    /// The left trigger, once it is pulled most of the way.
    LeftTrigger,
    /// The right trigger, once it is pulled most of the way.
    RightTrigger,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
    /// Select, View or Share.
    Select,
    /// Start, Menu or Options.
    Start,
    /// The maker's logo, which some systems keep for themselves.
    Home,
}

#[cfg(feature = "gamepad")]
impl From<GamepadButton> for Button {
    fn from(button: GamepadButton) -> Self {
        Self::Gamepad(button)
    }
}

/// One press of a button, from the frame it went down in to the one it came up in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub(super) button: Button,
    /// The pointer and the modifiers as it began.
    pub(super) position: Option<Vec2>,
    pub(super) modifiers: Modifiers,
    /// Whether it began since the last frame.
    pub(super) is_new: bool,
    /// Whether the keyboard has repeated it since then.
    pub(super) repeated: bool,
    pub(super) is_down: bool,
    /// Whether it ended with no release.
    pub(super) is_cancelled: bool,
}

impl Press {
    pub(super) fn new(button: Button, position: Option<Vec2>, modifiers: Modifiers) -> Self {
        Self { button, position, modifiers, is_new: true, repeated: false, is_down: true, is_cancelled: false }
    }
}

/// The presses that are held or have just ended, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Presses(pub(super) Vec<Press>);

impl Presses {
    pub(super) fn of(&self, button: Button) -> impl Iterator<Item = &Press> {
        self.0.iter().filter(move |press| press.button == button)
    }

    pub(super) fn is_down(&self, button: Button) -> bool {
        self.of(button).any(|press| press.is_down)
    }

    pub(super) fn was_pressed(&self, button: Button) -> bool {
        self.of(button).any(|press| press.is_new)
    }

    pub(super) fn was_released(&self, button: Button) -> bool {
        self.of(button).any(|press| !press.is_down && !press.is_cancelled)
    }

    /// For a button that is held already, it counts as a repeat.
    pub(super) fn press(&mut self, press: Press) {
        match self.held(press.button) {
            Some(held) => held.repeated |= press.is_new,
            None => self.0.push(press),
        }
    }

    pub(super) fn release(&mut self, button: Button) {
        if let Some(held) = self.held(button) {
            held.is_down = false;
        }
    }

    pub(super) fn release_all(&mut self) {
        self.0.iter_mut().for_each(|press| press.is_down = false);
    }

    /// Ends a press with no release.
    pub(super) fn cancel(&mut self, button: Button) {
        if let Some(held) = self.held(button) {
            (held.is_new, held.is_down, held.is_cancelled) = (false, false, true);
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.0.retain(|press| press.is_down);
        self.0.iter_mut().for_each(|press| (press.is_new, press.repeated) = (false, false));
    }

    /// Takes on what `earlier` saw happen, as though no frame had ended between the two.
    pub(super) fn include(&mut self, earlier: &Self) {
        for press in earlier.0.iter().rev() {
            let goes_on = |later: &&mut Press| press.is_down && later.button == press.button && !later.is_new;
            match self.0.iter_mut().find(goes_on) {
                Some(same) if same.is_cancelled => {}
                Some(same) => (same.is_new, same.repeated) = (press.is_new, same.repeated | press.repeated),
                // It had ended, or did so in a frame between the two.
                None => self.0.insert(0, Press { is_down: false, ..*press }),
            }
        }
    }

    fn held(&mut self, button: Button) -> Option<&mut Press> {
        self.0.iter_mut().find(|press| press.button == button && press.is_down)
    }
}
