//! The mascot walks on the spot, in the middle of a window of any size. There are no keys.

use spriggan::prelude::*;

fn main() -> spriggan::Result {
    let atlas = Atlas::new();
    // Compiled in, so that it runs on the web too. With files to hand, `sheet::load_into` takes a path.
    let files = &mut Files::embedded(&[("woodland.png", include_bytes!("../../art/woodland.png"))]);
    let art = sheet::read_into(&atlas, "woodland.json", include_bytes!("../../art/woodland.json"), files)?;

    let mut layer = Layer::new(&atlas);
    layer.add(Sprite::new(art.frame("glow")?).at([0.0, -56.0]).scale(4.0).tint(Color::hex(0x5c9c74)))?;
    layer.add(Sprite::new(art.frame("shadow")?))?;
    let mascot = layer.add(Sprite::new(art.frame("spriggan_0")?))?;

    let mut renderer = SpriteRenderer::new().with_background(Color::hex(0x16303a));
    spriggan::run(Window::titled("Hello, Spriggan").size([640, 400]).inside("main"), move |frame| {
        let step = (frame.tick().elapsed_seconds() * 8.0) as usize % 4;
        layer.edit(mascot)?.set_frame(art.frame(format!("spriggan_{step}"))?)?;

        let camera = View::zoomed(frame.scale_factor());
        renderer.set_camera(camera.centered_on([0.0, -56.0], frame.size())?);
        Ok(frame.draw(&mut renderer, &mut layer)?)
    })
}
