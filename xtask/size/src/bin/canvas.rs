//! One layer on a web page, with no windowing library and no image codec.

#[cfg(target_arch = "wasm32")]
fn main() -> spriggan_size::Result {
    let (mut layer, mut renderer) = (spriggan_size::layer()?, spriggan_sprite_renderer::SpriteRenderer::new());
    let canvas = spriggan_engine_canvas::Canvas::find("main")?;
    canvas.run(Default::default(), move |frame, _| frame.draw(&mut renderer, &mut layer));
    Ok(())
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> spriggan_size::Result {
    Err("this program is for the web".into())
}
