//! Ordering by a depth buffer in a host's pass, and the limits of one.

use spriggan::{DepthInfo, DrawError, GpuError, PassInfo};
use wgpu::{ColorWrites, CompareFunction, TextureFormat};

use super::*;

const HALF_RED: Color = Color::rgba(255, 0, 0, 128);

/// Columns that show `numbered(x)` only if neighbouring z, ties and both ends of the range all come out right.
fn staircase(order: ZOrder) -> Layer {
    let steps = [(7, f32::MAX), (5, 1.0), (6, 1.0), (4, 0.01), (2, 0.0), (3, 0.0), (0, f32::MIN), (1, -999.0)];
    let step = |(x, z): (u32, f32)| Sprite::rect([x as f32, 0.0], [(8 - x) as f32, 1.0], numbered(x)).z(z);
    z_ordered(shapes(steps.map(step)), order)
}

/// A [`HostPass`] starts with its depth part of the way in. This pipeline puts it at the far end.
fn depth_clearer(info: PassInfo, depth: DepthInfo) -> wgpu::RenderPipeline {
    let source = format!(
        "@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{
            return vec4f(vec2f(vec2u(i & 1u, i >> 1u)) * 4.0 - 1.0, f32(!{}), 1.0);
        }}
        @fragment fn black() -> @location(0) vec4f {{ return vec4f(0.0, 0.0, 0.0, 1.0); }}",
        depth.reversed
    );
    let (device, source) = (gpu().device(), wgpu::ShaderSource::Wgsl(source.into()));
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("clear depth"),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(info.format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: depth.format,
            depth_write_enabled: Some(true),
            depth_compare: Some(CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: info.samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}

fn fill(pass: &mut wgpu::RenderPass<'_>, pipeline: &wgpu::RenderPipeline) {
    pass.set_pipeline(pipeline);
    pass.draw(0..3, 0..1);
}

fn prepare_in(info: PassInfo, layer: &mut Layer) -> Result<(), DrawError> {
    let gpu = private_gpu();
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    gpu.record(&mut encoder, |frame| SpriteRenderer::hud().prepare(frame, &info, layer)).map(drop)
}

#[test]
fn a_hosts_depth_buffer_orders_sprites_either_way_round() {
    let formats = [TextureFormat::Depth32Float, TextureFormat::Depth24PlusStencil8];
    let depths = formats.into_iter().flat_map(|format| [DepthInfo::standard(format), DepthInfo::reversed(format)]);
    for (depth, samples) in depths.flat_map(|depth| [(depth, 1), (depth, 4)]) {
        let host = HostPass::new(gpu(), PassInfo::new([8, 1], GAMMA).samples(samples).depth(depth));
        let clear_depth = depth_clearer(host.info, depth);
        for order in DEPTH_ORDERS {
            let over = z_ordered(shapes([dot(7, HALF_RED).z(-5.0), dot(7, BLUE).z(-6.0)]), ZOrder::Hybrid);
            let (mut layers, mut hud) = ([staircase(order), over], SpriteRenderer::hud());
            let encoder = host.prepare(|frame| hud.prepare(frame, &host.info, &mut layers));
            let expected = paint([8, 1], |x, _| if x == 7 { Color::rgb(128, 0, 127) } else { numbered(x) });
            let image = host.render(encoder, BLACK, |pass| {
                fill(pass, &clear_depth);
                hud.render(pass);
            });
            assert_image(&image, &expected, 1, format!("{order:?} in {:?}", host.info));
        }
    }
}

#[test]
fn only_opaque_fragments_of_a_hybrid_layer_write_depth() {
    let depth = DepthInfo::reversed(TextureFormat::Depth32Float);
    let host = HostPass::new(gpu(), PassInfo::new([3, 1], GAMMA).depth(depth));
    let clear_depth = depth_clearer(host.info, depth);
    let mut layer = z_ordered(shapes([dot(9, RED), dot(0, RED), dot(1, HALF_RED)]), ZOrder::Hybrid);
    let (mut hud, blue_if_unwritten) =
        (SpriteRenderer::hud(), host.flood(0.0, CompareFunction::Equal, ColorWrites::BLUE));
    let image = host.render(host.prepare(|frame| hud.prepare(frame, &host.info, &mut layer)), BLACK, |pass| {
        fill(pass, &clear_depth);
        hud.render(pass);
        fill(pass, &blue_if_unwritten);
    });
    assert_image(&image, &row(&[RED, Color::rgb(128, 0, 255), BLUE]), 1, "the probe");
}

#[test]
fn a_pass_with_no_depth_or_too_little_is_refused() {
    let flat = PassInfo::new([8, 1], GAMMA);
    let coarse = flat.depth(DepthInfo::standard(TextureFormat::Depth16Unorm));
    for order in DEPTH_ORDERS {
        let mut layer = staircase(order);
        assert!(matches!(prepare_in(flat, &mut layer), Err(DrawError::NoDepth)));
        assert!(matches!(prepare_in(coarse, &mut layer), Err(DrawError::Gpu(GpuError::UnsuitableTexture(_)))));
        assert_image(&draw([8, 1], &mut layer), &paint([8, 1], |x, _| numbered(x)), 0, "afterwards");
    }
    prepare_in(coarse, &mut staircase(ZOrder::Sorted)).unwrap();
}

#[test]
fn sixteen_cutout_layers_fit_and_more_are_refused() {
    let pair = |x| [post(x, 1, 0.0, numbered(x)).z(-999.0), post(x, 17, 0.0, MAGENTA).z(f32::MIN)];
    let mut layers: Vec<_> = (0..17).map(|x| z_ordered(shapes(pair(x)), ZOrder::CUTOUT)).collect();
    let mut canvas = Canvas::new(&private_gpu(), [16, 1]);
    assert!(matches!(canvas.try_frame(&mut layers), Err(DrawError::TooMany { .. })));

    layers[16].set_visible(false);
    assert_image(&canvas.draw(&mut layers), &paint([16, 1], |x, _| numbered(x)), 0, "sixteen");
}
