//! Drawing inside a program that owns the device and the pass.

use spriggan::{DepthInfo, PassInfo};
use wgpu::{ColorWrites, CompareFunction, TextureFormat};

use crate::support::*;

#[test]
fn a_wrapped_device_draws_with_default_limits_and_keeps_its_callback() {
    let (device, queue) = host_device();
    let (lost, heard) = std::sync::mpsc::channel();
    device.set_device_lost_callback(move |reason, _| _ = lost.send(reason));

    let picture = distinct([9, 7]);
    let mut canvas = Canvas::new(&Gpu::from_device(&device, &queue), picture.size());
    assert_image(&canvas.draw(&mut showing(&picture)), &picture, 0, "on the host's device");

    device.destroy();
    _ = device.poll(wgpu::PollType::wait_indefinitely());
    assert_eq!(heard.try_recv(), Ok(wgpu::DeviceLostReason::Destroyed));
}

#[test]
fn two_views_one_submit() {
    let world = distinct([82, 32]);
    let mut layer = showing(&world);
    let cameras = [View::IDENTITY, View::at([50.0, 0.0])];
    let viewports = [0, 32].map(|x| PixelRect::new([x, 0], [32, 32]));
    let mut views = [0, 1].map(|i| SpriteRenderer::new().with_camera(cameras[i]).with_viewport(viewports[i]));

    let host = HostPass::new(gpu(), PassInfo::new([64, 32], GAMMA));
    let encoder = host.prepare(|frame| views.iter_mut().try_for_each(|v| v.prepare(frame, &host.info, &mut layer)));
    let both = host.render(encoder, MAGENTA, |pass| views.iter().for_each(|view| view.render(pass)));

    for (camera, viewport) in cameras.into_iter().zip(viewports) {
        let alone = draw_with(&mut SpriteRenderer::new().with_camera(camera), [32, 32], &mut layer);
        assert_image(&alone, &cropped(&world, PixelRect::new(camera.position.as_uvec2(), [32, 32])), 0, "alone");
        assert_image(&cropped(&both, viewport), &alone, 1, viewport);
    }
}

#[test]
fn two_views_of_one_layer_can_be_prepared_for_unlike_passes_before_either_renders() -> Result {
    let picture = distinct([8, 4]);
    let mut layer = showing(&picture);
    let plain = HostPass::new(gpu(), PassInfo::new([8, 4], GAMMA));
    let fancy = HostPass::new(gpu(), PassInfo::new([16, 4], LINEAR).samples(4));
    let (mut first, mut second) = (SpriteRenderer::new(), SpriteRenderer::new().with_camera(View::at([-5.0, 0.0])));
    for y in [0, 2] {
        layer.edit(0)?.set_position([0.0, y as f32]);
        let encoder = plain.prepare(|frame| {
            first.prepare(frame, &plain.info, &mut layer)?;
            second.prepare(frame, &fancy.info, &mut layer)
        });
        let image = fancy.render(encoder, BLACK, |pass| second.render(pass));
        assert_image(&image, &placed(&picture, [5, y], [16, 4], BLACK), 1, "the second view");
        let image = plain.render(plain.prepare(|_| Result::<_>::Ok(())), BLACK, |pass| first.render(pass));
        assert_image(&image, &placed(&picture, [0, y], [8, 4], BLACK), 1, "the first view");
    }
    Ok(())
}

#[test]
fn host_pass_formats() -> Result {
    let picture = distinct([8, 8]);
    let (mut layer, mut hud) = (showing(&picture), SpriteRenderer::hud());
    layer.edit(0)?.set_position([4.0, 4.0]);
    let depths = [TextureFormat::Depth32Float, TextureFormat::Depth24PlusStencil8];
    let depths = depths.into_iter().flat_map(|format| [DepthInfo::standard(format), DepthInfo::reversed(format)]);

    for (depth, samples) in depths.map(Some).chain([None]).flat_map(|depth| [(depth, 1), (depth, 4)]) {
        let host = HostPass::new(gpu(), PassInfo::new([16, 16], GAMMA).samples(samples).depth(depth));
        let encoder = host.prepare(|frame| hud.prepare(frame, &host.info, &mut layer));
        let image = host.render(encoder, BLUE, |pass| hud.render(pass));
        assert_image(&image, &placed(&picture, [4, 4], [16, 16], BLUE), 1, format!("{:?}", host.info));

        // Together these turn a pixel white only if its depth is still what it was cleared to.
        let probes = [
            host.flood(HostPass::CLEAR_DEPTH - 0.01, CompareFunction::Less, ColorWrites::RED | ColorWrites::BLUE),
            host.flood(HostPass::CLEAR_DEPTH + 0.01, CompareFunction::Greater, ColorWrites::GREEN),
        ];
        let probed = host.render(host.prepare(|_| Result::<_>::Ok(())), BLUE, |pass| {
            hud.render(pass);
            for probe in &probes {
                pass.set_pipeline(probe);
                pass.draw(0..3, 0..1);
            }
        });
        assert_filled(&probed, WHITE, 0, format!("the depth of {:?}", host.info));
    }
    Ok(())
}

#[test]
fn a_hosts_viewport_and_scissor_are_obeyed_and_left_alone() {
    let host = HostPass::new(gpu(), PassInfo::new([16, 16], GAMMA));
    let mut layer =
        shapes([Sprite::rect([-9.0, -9.0], [99.0, 99.0], GREEN), Sprite::rect([0.0, 0.0], [3.0, 3.0], BLUE)]);
    let (mut hud, add_red) = (SpriteRenderer::hud(), host.flood(0.0, CompareFunction::Always, ColorWrites::RED));
    let encoder = host.prepare(|frame| hud.prepare(frame, &PassInfo::new([8, 6], GAMMA), &mut layer));
    let image = host.render(encoder, BLACK, |pass| {
        pass.set_viewport(4.0, 2.0, 8.0, 6.0, 0.0, 1.0);
        pass.set_scissor_rect(5, 0, 11, 7);
        hud.render(pass);
        pass.set_pipeline(&add_red);
        pass.draw(0..3, 0..1);
    });
    assert_image(&image, &boxes([16, 16], &[(5..12, 2..7, YELLOW), (5..7, 2..5, MAGENTA)]), 0, "sprites, then red");
}

#[test]
fn a_clip_rectangle_does_not_outlast_its_renderer() {
    let host = HostPass::new(gpu(), PassInfo::new([3, 1], GAMMA));
    let mut clipped = SpriteRenderer::hud().with_clip(PixelRect::new([1, 0], [1, 1]));
    let add_red = host.flood(0.0, CompareFunction::Always, ColorWrites::RED);
    let encoder = host.prepare(|frame| clipped.prepare(frame, &host.info, &mut showing(&solid([3, 1], GREEN))));
    let image = host.render(encoder, BLACK, |pass| {
        clipped.render(pass);
        pass.set_pipeline(&add_red);
        pass.draw(0..3, 0..1);
    });
    assert_image(&image, &row(&[RED, YELLOW, RED]), 0, "sprites, then red");
}
