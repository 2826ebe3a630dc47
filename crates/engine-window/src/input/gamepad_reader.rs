//! From the system's gamepads, through gilrs, to the players of an [`Input`].

use std::fmt;

use gilrs::{Axis, EventType, Filter, Gilrs, GilrsBuilder, ev::filter::axis_dpad_to_button};

use super::{Gamepad, GamepadButton, Input};

/// Reads the system's gamepads into an [`Input`], for a program that runs its own loop. [`run`](crate::run) has one.
pub struct GamepadReader {
    /// `None` where the system has no gamepads to offer, as on phones. A game then goes on without.
    gilrs: Option<Gilrs>,
    players: Players,
    has_polled: bool,
}

impl GamepadReader {
    /// Starts listening.
    pub fn new() -> Self {
        // Its default filters have a dead zone of their own, and drop small movements.
        let builder =
            GilrsBuilder::new().with_default_filters(false).set_update_state(false).with_force_feedback(false);
        Self { gilrs: builder.build().ok(), players: Players::default(), has_polled: false }
    }

    /// Tells `input` what has happened since the last call. Call it before each frame.
    pub fn poll(&mut self, input: &mut Input) {
        let Some(gilrs) = &mut self.gilrs else { return };
        if !std::mem::replace(&mut self.has_polled, true) {
            // No event announces those that were there from the start.
            for (id, gamepad) in gilrs.gamepads() {
                input.gamepads.connect(self.players.join(id.into()), gamepad.name());
            }
        }
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            let device = event.id.into();
            let player = match event.event {
                EventType::Connected => Some(self.players.join(device)),
                EventType::Disconnected => {
                    self.players.leave(device).into_iter().for_each(|player| input.gamepads.disconnect(player));
                    None
                }
                _ => self.players.of(device),
            };
            if let Some(player) = player {
                apply(event.event, input.gamepads.connect(player, gilrs.gamepad(event.id).name()));
            }
        }
    }
}

impl Default for GamepadReader {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for GamepadReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GamepadReader").field("players", &self.players).finish_non_exhaustive()
    }
}

fn apply(event: EventType, gamepad: &mut Gamepad) {
    match event {
        EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
            if let Some(button) = button_of(button) {
                gamepad.set(button, matches!(event, EventType::ButtonPressed(..)));
            }
        }
        EventType::ButtonChanged(gilrs::Button::LeftTrigger2, value, _) => gamepad.triggers[0] = value,
        EventType::ButtonChanged(gilrs::Button::RightTrigger2, value, _) => gamepad.triggers[1] = value,
        EventType::AxisChanged(Axis::LeftStickX, value, _) => gamepad.sticks[0].x = value,
        EventType::AxisChanged(Axis::LeftStickY, value, _) => gamepad.sticks[0].y = -value,
        EventType::AxisChanged(Axis::RightStickX, value, _) => gamepad.sticks[1].x = value,
        EventType::AxisChanged(Axis::RightStickY, value, _) => gamepad.sticks[1].y = -value,
        _ => {}
    }
}

fn button_of(button: gilrs::Button) -> Option<GamepadButton> {
    use gilrs::Button as Theirs;

    Some(match button {
        Theirs::South => GamepadButton::South,
        Theirs::East => GamepadButton::East,
        Theirs::West => GamepadButton::West,
        Theirs::North => GamepadButton::North,
        Theirs::DPadUp => GamepadButton::Up,
        Theirs::DPadDown => GamepadButton::Down,
        Theirs::DPadLeft => GamepadButton::Left,
        Theirs::DPadRight => GamepadButton::Right,
        Theirs::LeftTrigger => GamepadButton::LeftBumper,
        Theirs::RightTrigger => GamepadButton::RightBumper,
        Theirs::LeftTrigger2 => GamepadButton::LeftTrigger,
        Theirs::RightTrigger2 => GamepadButton::RightTrigger,
        Theirs::LeftThumb => GamepadButton::LeftStick,
        Theirs::RightThumb => GamepadButton::RightStick,
        Theirs::Select => GamepadButton::Select,
        Theirs::Start => GamepadButton::Start,
        Theirs::Mode => GamepadButton::Home,
        Theirs::C | Theirs::Z | Theirs::Unknown => return None,
    })
}

/// For each player, the last device that was theirs and whether it is still plugged in.
#[derive(Debug, Default)]
struct Players(Vec<(usize, bool)>);

impl Players {
    /// A device that comes back is the same player, unless another took its place. A new one fills the first gap.
    fn join(&mut self, device: usize) -> usize {
        let own = self.0.iter().position(|&(last, _)| last == device);
        let player = own.or_else(|| self.0.iter().position(|&(_, is_there)| !is_there)).unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(player + 1), (device, true));
        self.0[player] = (device, true);
        player
    }

    fn leave(&mut self, device: usize) -> Option<usize> {
        self.of(device).inspect(|&player| self.0[player].1 = false)
    }

    fn of(&self, device: usize) -> Option<usize> {
        self.0.iter().position(|&held| held == (device, true))
    }
}

#[cfg(test)]
mod tests {
    use super::Players;

    #[test]
    fn players_keep_their_numbers_as_devices_come_and_go() {
        let mut players = Players::default();
        assert_eq!([70, 80, 90].map(|device| players.join(device)), [0, 1, 2]);
        assert_eq!([70, 80, 80].map(|device| players.leave(device)), [Some(0), Some(1), None]);
        assert_eq!([80, 60, 70].map(|device| players.join(device)), [1, 0, 3]);
        assert_eq!(players.of(90), Some(2));
    }
}
