//! A camp in the hills at dusk. The trees and the creatures are cut-out billboards, the fire is soft particles, and the
//! nameplates are a 2D layer that the hills can hide.
//!
//! Click on anything to select it. The arrow keys turn and raise the camera, and the wheel zooms. Escape leaves.

mod campfire;
mod hills;
mod hud;
mod woods;

use fastrand::Rng;
use spriggan::{Result, prelude::*};
use spriggan_example_support::{run, woodland};

use crate::{campfire::Campfire, hud::Hud, woods::Woods};

const HAZE: Color = Color::hex(0x6f6aa0);

fn main() -> Result {
    let atlas = Atlas::with_sampling(Sampling::LINEAR.mipmaps(true));
    let art = woodland(&atlas)?;
    let mut rng = Rng::with_seed(12);

    let mut ground = hills::mesh(&mut rng)?;
    let mut woods = Woods::plant(&atlas, &art, &mut rng)?;
    let mut campfire = Campfire::new(&atlas, &art)?;
    let mut hud = Hud::new(&atlas)?;

    let mut orbit = Orbit { yaw: 0.35, pitch: 0.3, distance: 17.0 };
    let mut scene = Scene::new(orbit.camera())
        .with_samples(4)
        .with_background(HAZE)
        .with_fog(Fog::linear(HAZE, 14.0, 78.0))
        .with_ambient(Ambient::hemisphere(Color::hex(0x9fa6e0), Color::hex(0x55507a), 0.8));
    let (mut picker, mut overlay) = (ScenePicker::new().alpha(0.5), SpriteRenderer::hud());

    run(Window::titled("Forest").size([1120, 630]), move |frame| {
        let seconds = frame.tick().elapsed_seconds();
        orbit.steer(frame);
        scene.set_camera(orbit.camera());
        let sunset = Light::directional([0.8, -0.3, 0.4], Color::hex(0xffb48a), 0.3);
        *scene.lights_mut() = vec![sunset, campfire.burn(frame.tick())];
        woods.stroll(seconds)?;

        // The GPU answers a frame or two after the click, and nothing waits for it.
        if let Some(pointer) = frame.input().pointer().filter(|_| frame.input().was_pressed(MouseButton::Left)) {
            let viewpoint = scene.camera().viewpoint(frame.size().as_uvec2())?;
            picker.request(frame, &viewpoint, pointer, (&mut ground, woods.things.in_scene()))?;
        }
        if let Some(answer) = picker.poll(frame.gpu()) {
            hud.show(woods.select(answer.hit.and_then(|hit| woods.things.picked(&hit)))?)?;
        }

        let hud = hud.fit(frame.size())?;
        frame.draw(&mut scene, (&mut ground, woods.in_scene(), campfire.in_scene()))?;
        Ok(frame.draw(&mut overlay, hud)?)
    })
}

struct Orbit {
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Orbit {
    fn steer(&mut self, frame: &WindowFrame<'_, '_>) {
        let (input, seconds) = (frame.input(), frame.tick().seconds());
        let axis = |less: Key, more: Key| f32::from(input.is_down(more)) - f32::from(input.is_down(less));
        self.yaw += (0.06 + axis(Key::ArrowLeft, Key::ArrowRight)) * seconds;
        self.pitch = (self.pitch + 0.6 * axis(Key::ArrowDown, Key::ArrowUp) * seconds).clamp(0.2, 0.9);
        self.distance = (self.distance * 0.92f32.powf(input.wheel().y)).clamp(7.0, 30.0);
    }

    fn camera(&self) -> Camera {
        Camera::perspective(0.75, 0.5, 200.0).orbiting([0.0, 1.8, 0.0], self.yaw, self.pitch, self.distance)
    }
}
