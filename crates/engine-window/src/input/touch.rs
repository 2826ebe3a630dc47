use spriggan_engine_core::Vec2;

use crate::TouchPhase;

/// One finger on a touch screen. Its positions are in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Tells it from the others that are down. A later finger may get the same number.
    pub id: u64,
    /// `Started` in its first frame, and then `Moved` even while it rests. In its last it is `Ended`, or `Cancelled` if
    /// the system took it for a gesture of its own.
    pub phase: TouchPhase,
    /// Whether it landed since the last frame. A quick tap is new and has `Ended` at once.
    pub is_new: bool,
    /// Where it is.
    pub position: Vec2,
    /// Where it landed.
    pub start: Vec2,
    /// How far it has moved since the last frame.
    pub delta: Vec2,
    is_pointer: bool,
}

impl Touch {
    /// Whether it is still on the screen.
    pub fn is_down(&self) -> bool {
        matches!(self.phase, TouchPhase::Started | TouchPhase::Moved)
    }
}

/// What several fingers did together since the last frame. To keep a picture under them, move it by `pan`, and then
/// scale and turn it about `center`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinch {
    /// The middle of the fingers, in physical pixels. For a touchpad, it is the pointer.
    pub center: Vec2,
    /// How far that has moved. A touchpad reports this as [`wheel`](crate::Input::wheel) instead.
    pub pan: Vec2,
    /// How many times further apart they are.
    pub zoom: f32,
    /// How far they have turned clockwise, in radians.
    pub rotation: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Touches {
    pub(super) fingers: Vec<Touch>,
    /// The zoom and rotation that a touchpad has reported since the last frame.
    touchpad: Option<(f32, f32)>,
}

impl Touches {
    /// Returns whether this finger is the pointer.
    pub(super) fn update(&mut self, id: u64, phase: TouchPhase, position: Vec2) -> bool {
        let is_alone = !self.fingers.iter().any(Touch::is_down);
        match self.fingers.iter_mut().find(|touch| touch.id == id && touch.is_down()) {
            Some(touch) => {
                let position = if position.is_finite() { position } else { touch.position };
                touch.delta += position - touch.position;
                touch.position = position;
                if matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled) {
                    touch.phase = phase;
                }
                touch.is_pointer
            }
            None if phase == TouchPhase::Started && position.is_finite() => {
                let (start, delta) = (position, Vec2::ZERO);
                self.fingers.push(Touch { id, phase, is_new: true, position, start, delta, is_pointer: is_alone });
                is_alone
            }
            None => false,
        }
    }

    /// Returns whether one of them was the pointer.
    pub(super) fn cancel_all(&mut self) -> bool {
        self.fingers.iter_mut().filter(|touch| touch.is_down()).fold(false, |had_pointer, touch| {
            touch.phase = TouchPhase::Cancelled;
            had_pointer | touch.is_pointer
        })
    }

    pub(super) fn gesture(&mut self, zoom: f32, rotation: f32) {
        // winit says that these can be NaN.
        if zoom > 0.0 && rotation.is_finite() {
            let so_far = self.touchpad.get_or_insert((1.0, 0.0));
            *so_far = (so_far.0 * zoom, so_far.1 + rotation);
        }
    }

    pub(super) fn pinch(&self, pointer: Option<Vec2>) -> Option<Pinch> {
        // The same fingers are measured before and after, so nothing jumps when one lands or leaves.
        let fingers = || self.fingers.iter().filter(|touch| touch.is_down());
        let count = fingers().count() as f32;
        if count < 2.0 {
            let (zoom, rotation) = self.touchpad?;
            return Some(Pinch { center: pointer?, pan: Vec2::ZERO, zoom, rotation });
        }
        let center = fingers().map(|touch| touch.position).sum::<Vec2>() / count;
        let pan = fingers().map(|touch| touch.delta).sum::<Vec2>() / count;
        let (mut spread_before, mut spread, mut turn) = (0.0, 0.0, Vec2::ZERO);
        for touch in fingers() {
            let (before, now) = (touch.position - touch.delta - (center - pan), touch.position - center);
            (spread_before, spread) = (spread_before + before.length(), spread + now.length());
            turn += Vec2::new(before.dot(now), before.perp_dot(now));
        }
        let zoom = if spread_before > 0.0 && spread > 0.0 { spread / spread_before } else { 1.0 };
        Some(Pinch { center, pan, zoom, rotation: turn.to_angle() })
    }

    pub(super) fn end_frame(&mut self) {
        self.touchpad = None;
        self.fingers.retain(Touch::is_down);
        for touch in &mut self.fingers {
            (touch.phase, touch.is_new, touch.delta) = (TouchPhase::Moved, false, Vec2::ZERO);
        }
    }

    /// Takes on what `earlier` saw happen, as though no frame had ended between the two.
    pub(super) fn include(&mut self, earlier: &Self) {
        if let Some((zoom, rotation)) = earlier.touchpad {
            self.gesture(zoom, rotation);
        }
        for touch in earlier.fingers.iter().rev() {
            if !touch.is_down() {
                self.fingers.insert(0, *touch);
            } else if let Some(same) = self.fingers.iter_mut().find(|later| later.id == touch.id && !later.is_new) {
                let phase = if same.is_down() { touch.phase } else { same.phase };
                *same = Touch { phase, is_new: touch.is_new, delta: same.delta + touch.delta, ..*same };
            } else {
                // It left in a frame between the two.
                self.fingers.insert(0, Touch { phase: TouchPhase::Cancelled, ..*touch });
            }
        }
    }
}
