//! What a frame costs, in calls and bytes.

use std::time::Duration;

use crate::support::*;

const CROWD: usize = 20_000;

/// A layer that has been drawn once.
fn uploaded_crowd() -> (Layer, Canvas) {
    let atlas = Atlas::new();
    let frame = atlas.add_image(distinct([2, 2])).unwrap();
    let mut layer = layer_of(&atlas, (0..CROWD).map(|index| Sprite::new(frame).at([index as f32, 4.0])));
    let mut canvas = Canvas::new(&private_gpu(), [8, 8]);
    let first = canvas.frame(&mut layer);
    assert!((8..=32).contains(&(first.instance_upload_bytes / CROWD as u64)), "{first:?}");
    (layer, canvas)
}

#[test]
fn a_layer_is_one_draw_call_and_a_frame_one_submit() -> Result {
    let (mut crowd, mut canvas) = uploaded_crowd();
    let second_page = crowd.atlas().add_image(distinct([3, 3]))?;
    crowd.extend([Sprite::new(second_page).tiling([2.0, 2.0]), dot(0, RED)])?;
    let (mut shown, mut hidden, mut hud) = (shapes([dot(0, RED)]), shapes([dot(0, RED)]), shapes([dot(0, RED)]));
    hidden.set_visible(false);

    let stats = canvas.gpu.render(&canvas.target, |frame| {
        frame.draw(&mut canvas.renderer, [&mut crowd, &mut hidden, &mut shapes([]), &mut shown])?;
        frame.draw(&mut SpriteRenderer::hud(), &mut hud)
    })?;
    assert_eq!((stats.draw_calls, stats.submits), (3, 1));
    assert_eq!((stats.atlas_copies, canvas.frame(&mut crowd).atlas_copies), (1, 0), "the atlas grew once");
    Ok(())
}

#[test]
fn a_still_frame_uploads_nothing() -> Result {
    let (mut layer, mut canvas) = uploaded_crowd();
    assert_eq!(canvas.frame(&mut layer).upload_bytes, 0);

    let frame = layer.get(5)?.frame();
    layer.edit(5)?.set_frame(frame)?.set_flip_x(false).set_scroll(Vec2::ZERO);
    assert_eq!(layer.columns_mut().positions.iter().count(), CROWD);
    assert_eq!(canvas.frame(&mut layer).upload_bytes, 0, "reading, and setting what was already so");

    canvas.renderer.set_camera(View::at([3.0, 0.0]));
    layer.set_opacity(0.5)?;
    assert_eq!(canvas.frame(&mut layer).instance_upload_bytes, 0, "a new camera and opacity");
    Ok(())
}

#[test]
fn moving_every_sprite_uploads_eight_bytes_each() {
    let (mut layer, mut canvas) = uploaded_crowd();
    layer.columns_mut().positions.iter_mut().for_each(|position| position.y += 1.0);
    assert_eq!(canvas.frame(&mut layer).upload_bytes, 8 * CROWD as u64);
}

#[test]
fn scattered_changes_upload_little_more_than_themselves() {
    let (mut layer, mut canvas) = uploaded_crowd();
    for changed in [2, 100] {
        (0..CROWD).step_by(CROWD / changed).for_each(|index| layer.columns_mut().positions[index].y += 1.0);
        let bytes = canvas.frame(&mut layer).instance_upload_bytes as usize;
        // Where arrays are textures, a whole texel goes with its place.
        let most = if is_webgl2() { 24 } else { 16 };
        assert!((8 * changed..=most * changed).contains(&bytes), "{bytes} B for {changed} sprites");
    }
}

#[test]
fn a_hidden_layer_uploads_nothing_and_a_second_view_no_sprites() {
    let (mut layer, mut canvas) = uploaded_crowd();
    assert_eq!(Canvas::new(&canvas.gpu, [4, 4]).frame(&mut layer).instance_upload_bytes, 0);
    layer.columns_mut().positions.fill(Vec2::ZERO);
    layer.set_visible(false);
    assert_eq!(canvas.frame(&mut layer).upload_bytes, 0);
}

#[test]
fn gpu_time_appears_where_the_device_has_timestamps() {
    let (device, queue) = host_device();
    for gpu in [private_gpu(), Gpu::from_device(&device, &queue)] {
        let (mut layer, mut canvas) = (shapes([dot(0, RED)]), Canvas::new(&gpu, [64, 64]));
        assert_eq!(canvas.frame(&mut layer).gpu_time, None, "no frame has finished yet");
        let stats = canvas.frame(&mut layer);
        assert_eq!(stats.gpu_time.is_some(), gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY));
        assert!(stats.gpu_time != Some(Duration::ZERO) && stats.cpu_time() > Duration::ZERO, "{stats:?}");
    }
}
