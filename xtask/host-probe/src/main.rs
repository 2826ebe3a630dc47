//! Draws as a host such as eframe does, with a device and a pass of its own, and then on a device that has no canvas. It reads
//! each picture back, and says "Every picture is right" or what went wrong.

#![cfg_attr(
    not(target_arch = "wasm32"),
    expect(dead_code, reason = "it is type-checked everywhere, and runs on the web")
)]

use spriggan::{AsTarget, GpuOptions, PassInfo, RenderingContext, Result, prelude::*, wgpu};

const SIZE: [u32; 2] = [256, 2];
const RED: Color = Color::rgb(255, 0, 0);
const GREEN: Color = Color::rgb(0, 255, 0);

#[cfg(not(target_arch = "wasm32"))]
fn main() -> Result {
    Err("this program is for the web".into())
}

#[cfg(target_arch = "wasm32")]
fn main() -> Result {
    let canvas = spriggan::Canvas::find("main")?;
    wasm_bindgen_futures::spawn_local(async move {
        let outcome = probe(wgpu::SurfaceTarget::Canvas(canvas.element().clone())).await;
        let main = canvas.element().parent_element().expect("the canvas is on the page");
        main.set_text_content(Some(
            &outcome.map_or_else(|error| error.to_string(), |()| "Every picture is right".into()),
        ));
    });
    Ok(())
}

async fn probe(canvas: wgpu::SurfaceTarget<'static>) -> Result {
    let instance =
        wgpu::util::new_instance_with_webgpu_detection(wgpu::InstanceDescriptor::new_without_display_handle()).await;
    let surface = instance.create_surface(canvas)?;
    let wanted = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
    let adapter = instance.request_adapter(&wanted).await?;
    let is_webgl = adapter.get_info().backend == wgpu::Backend::Gl;
    let required_limits = if is_webgl { wgpu::Limits::downlevel_webgl2_defaults() } else { wgpu::Limits::defaults() };
    let (device, queue) =
        adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }).await?;
    draws_a_changing_world(&Gpu::from_device(&device, &queue)).await?;
    draws_a_changing_world(&Gpu::request(&GpuOptions::default()).await?).await
}

/// Four hundred dots are at each x that is in view, but all save one are far below.
async fn draws_a_changing_world(gpu: &Gpu) -> Result {
    let (atlas, mut renderer) = (Atlas::new(), SpriteRenderer::new());
    let mut layer = Layer::new(&atlas);
    let place = |number: u32| [(number / 400) as f32, (number % 400 * 100) as f32];
    layer.extend((0..400 * SIZE[0]).map(|number| Sprite::rect(place(number), Vec2::ONE, RED)))?;
    layer.enable_y_sort(YSort::default())?;
    expect(gpu, &mut renderer, &mut layer, |_, y| if y == 0 { RED } else { Color::BLACK }).await?;

    // Scattered changes.
    for x in (0..SIZE[0] as usize).step_by(3) {
        layer.edit(400 * x)?.translate([0.0, 1.0]);
    }
    let moved = |x: u32, y| if x.is_multiple_of(3) == (y == 1) { RED } else { Color::BLACK };
    expect(gpu, &mut renderer, &mut layer, moved).await?;

    // The table of frames outgrows its room.
    let last = atlas.add_grid(Image::from_fn([40, 40], |_, _| GREEN)?, Grid::new([1, 1]))?.frame(1599)?;
    layer.add(Sprite::new(last).at([1.5, 1.5]))?;
    expect(gpu, &mut renderer, &mut layer, |x, y| if [x, y] == [1, 1] { GREEN } else { moved(x, y) }).await
}

async fn expect(
    gpu: &Gpu,
    renderer: &mut SpriteRenderer,
    layer: &mut Layer,
    color: impl Fn(u32, u32) -> Color,
) -> Result {
    let target = RenderTexture::new(SIZE).as_target(gpu)?;
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    let stats =
        gpu.record(&mut encoder, |frame| renderer.prepare(frame, &PassInfo::new(SIZE, target.format()), &mut *layer))?;
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
    let view = target.view().ok_or("the target has no view")?;
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    renderer.render(&mut encoder.begin_render_pass(&pass));
    gpu.queue().submit([encoder.finish()]);

    match gpu.read_image_async(&target).await? == Image::from_fn(SIZE, color)? {
        true if stats.culls == 1 => Ok(()),
        true => Err("the world was not culled".into()),
        false => Err(format!("a picture of {} sprites is wrong, after {stats:?}", layer.len()).into()),
    }
}
