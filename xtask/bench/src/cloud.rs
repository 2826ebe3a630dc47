//! The `billboards` workload: a still cloud, and a camera that goes round it.

use spriggan::{
    Camera, Vec3,
    glam::{Mat4, camera::rh},
};

use crate::workload::{SPRITE_SIZE, TARGET_SIZE};

const FOV: f32 = 0.5;
const NEAR: f32 = 1.0;
const DISTANCE: f32 = 100.0;
const TURN_PER_FRAME: f32 = 0.01;

/// How much of the world the view's height spans, at the cloud's middle.
fn view_height() -> f32 {
    2.0 * DISTANCE * (FOV / 2.0).tan()
}

/// The side of a billboard, which is [`SPRITE_SIZE`] pixels at the cloud's middle.
pub(crate) fn side() -> f32 {
    view_height() * SPRITE_SIZE / TARGET_SIZE.y as f32
}

/// An upright cylinder that nearly fills the view from any side, and is all inside it.
pub(crate) fn positions(count: u32) -> Vec<Vec3> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut position = || {
        let turn = spriggan::Quat::from_rotation_y(random.f32() * std::f32::consts::TAU);
        (turn * Vec3::X * 0.6 * random.f32().sqrt() + Vec3::Y * 0.68 * (random.f32() - 0.5)) * view_height()
    };
    (0..count).map(|_| position()).collect()
}

pub(crate) fn camera(frame: u32) -> Camera {
    Camera::perspective(FOV, NEAR, f32::INFINITY).orbiting([0.0; 3], frame as f32 * TURN_PER_FRAME, 0.0, DISTANCE)
}

/// The same camera for bare wgpu: its view and its projection.
pub(crate) fn matrices(frame: u32) -> [Mat4; 2] {
    let view = rh::view::look_at_mat4(camera(frame).position.as_vec3(), Vec3::ZERO, Vec3::Y);
    let aspect = TARGET_SIZE.x as f32 / TARGET_SIZE.y as f32;
    [view, rh::proj::directx::perspective_infinite_reverse(FOV, aspect, NEAR)]
}
