//! A layer with an anchor, in a scene's depth.

use spriggan_engine_core::Gpu;
use spriggan_scene::{Camera, Scene};
use spriggan_size::{PICTURE_SIDE, Result, layer, print};
use spriggan_sprite_scene::{Anchor, Anchored, Hosted, Hosting};

fn main() -> Result {
    let (mut layer, mut scene) = (layer()?, Scene::new(Camera::perspective(0.8, 1.0, 200.0)));
    layer.enable_hosting(Hosting::TEST)?;
    layer.set_anchor(0, Anchor::at([0.0, 0.0, -5.0]))?;
    print(Gpu::new()?.render_image([PICTURE_SIDE; 2], |frame| frame.draw(&mut scene, layer.in_scene()))?.as_rgba())
}
