//! A post-process of the program's own: the scene is a group, whose filter is the picture tube in `crt.wgsl`.
//!
//! Space turns the effect off and on again. Escape leaves.

mod scene;

use spriggan::{Result, prelude::*};
use spriggan_example_support::{Dusk, run};

use crate::scene::Scene;

fn main() -> Result {
    let mut tube =
        Group::new().with_background(Dusk::BACKGROUND).with_filter(ShaderFilter::new(include_str!("crt.wgsl"))?);
    let (mut scene, mut is_on) = (Scene::new()?, true);
    let mut renderer = SpriteRenderer::new().with_background(Dusk::BACKGROUND);
    run(Window::titled("CRT | Space to switch").size([1120, 630]), move |frame| {
        is_on ^= frame.input().was_pressed(Key::Space);
        renderer.set_camera(scene.update(frame.size(), frame.tick().elapsed_seconds())?);
        tube.advance(frame.tick());
        match is_on {
            true => Ok(frame.draw(&mut renderer, tube.of(scene.layers()))?),
            false => Ok(frame.draw(&mut renderer, scene.layers())?),
        }
    })
}
