//! What the player asks for, by keys, a gamepad or fingers.

use spriggan::prelude::*;

/// Left, right and jump: each with its corner of the screen, its offset from that, and its arrow's turn in degrees.
pub(crate) const TOUCH_BUTTONS: [(Edge, Vec2, f32); 3] = [
    (Edge::BottomLeft, Vec2::new(28.0, -28.0), -90.0),
    (Edge::BottomLeft, Vec2::new(76.0, -28.0), 90.0),
    (Edge::BottomRight, Vec2::new(-28.0, -28.0), 0.0),
];

pub(crate) struct Controls {
    pub(crate) run: f32,
    pub(crate) jump: bool,
}

impl Controls {
    pub(crate) fn read(input: &Input, camera: &CameraRig) -> Self {
        // GLUE: buttons on the screen that hold a key down, and show themselves once a finger is seen.
        let [left, right, jump] = TOUCH_BUTTONS.map(|(edge, offset, _)| {
            let middle = camera.hud_screen().to_target(edge.of(camera.hud_bounds()) + offset);
            let button = Rect::from_center(middle, Vec2::splat(48.0 * camera.pixels_per_unit()));
            input.touches().iter().any(|touch| touch.is_down() && button.contains(touch.position))
        });
        Self {
            run: (input.direction().x + f32::from(right) - f32::from(left)).clamp(-1.0, 1.0),
            jump: jump || input.is_down(Key::Space) || input.is_down(GamepadButton::South),
        }
    }
}
