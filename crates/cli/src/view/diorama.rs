//! A scene, under a camera that the pointer swings about the point that the file's looks at.

use std::{f32::consts::FRAC_PI_2, path::PathBuf};

use spriggan::{Input, Projection, Result, prelude::*};

use super::exhibit::Exhibit;
use crate::{scene_source, source::Source};

const RADIANS_PER_PIXEL: f32 = 0.006;
const RADIANS_PER_SECOND: f32 = 1.5;
const ZOOM_PER_NOTCH: f32 = 0.9;

/// How far the user has moved the camera from the file's. A reload keeps it.
#[derive(Clone, Copy, Default)]
struct Orbit {
    /// Yaw and pitch.
    turn: Vec2,
    notches: f32,
}

impl Orbit {
    fn steer(&mut self, input: &Input, seconds: f32) {
        let drag =
            if input.is_down(MouseButton::Left) { input.pointer_delta() * RADIANS_PER_PIXEL } else { Vec2::ZERO };
        self.turn += (drag - input.direction() * RADIANS_PER_SECOND * seconds) * Vec2::new(-1.0, 1.0);
        self.notches = (self.notches + input.wheel().y).clamp(-40.0, 40.0);
        if input.was_pressed(Key::KeyR) {
            *self = Self::default();
        }
    }

    fn apply(&mut self, mut camera: Camera, focus: DVec3) -> Camera {
        let (back, right, zoom) =
            (-camera.forward().as_vec3(), camera.right().as_vec3(), ZOOM_PER_NOTCH.powf(self.notches));
        let (yaw, pitch) = ((-right.z).atan2(right.x), back.y.clamp(-1.0, 1.0).asin());
        self.turn.y = self.turn.y.clamp(-FRAC_PI_2 - pitch, FRAC_PI_2 - pitch);
        let mut distance = camera.position.distance(focus) as f32;
        match &mut camera.projection {
            Projection::Orthographic { height, .. } => *height *= zoom,
            _ => distance *= zoom,
        }
        camera.orbiting(focus, yaw + self.turn.x, pitch + self.turn.y, distance)
    }
}

pub(super) struct Diorama {
    stage: Stage,
    scene: Scene,
    files_camera: Camera,
    orbit: Orbit,
}

impl Exhibit for Diorama {
    fn load(source: &Source, paths: &mut Vec<PathBuf>, last: Option<&Self>) -> Result<Self> {
        let stage = scene_source::load(&source.input, paths)?;
        let (scene, orbit) = (stage.scene(), last.map(|last| last.orbit).unwrap_or_default());
        Ok(Self { stage, files_camera: scene.camera(), scene, orbit })
    }

    fn show(&mut self, frame: &mut WindowFrame<'_, '_>) -> Result {
        self.orbit.steer(frame.input(), frame.tick().real_seconds());
        self.scene.set_camera(self.orbit.apply(self.files_camera, self.stage.focus()));
        self.stage.advance(frame.tick());
        Ok(frame.draw(&mut self.scene, self.stage.in_scene())?)
    }
}
