//! Billboards that fade in front of what is solid.

use spriggan_billboard_scene::{BillboardsInScene, Soft};
use spriggan_engine_core::Gpu;
use spriggan_scene::{Camera, Scene};
use spriggan_size::{PICTURE_SIDE, Result, billboards, print};

fn main() -> Result {
    let (mut system, mut scene) =
        (billboards()?.with_softness(1.0)?, Scene::new(Camera::perspective(0.8, 1.0, 200.0).at([32.0, -32.0, 80.0])));
    print(Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut scene, system.in_scene()))?.as_rgba())
}
