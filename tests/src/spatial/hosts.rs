//! A program with its own 3D renderer, matrices and passes.

use spriggan::{
    DepthInfo, PassInfo, SceneView,
    glam::camera::{lh, rh},
};
use wgpu::{TextureFormat, TextureUsages};

use super::*;

/// A cut-out in front, glass behind it, and a nameplate behind that, each reaching further right.
struct Content(Billboards, Billboards, Layer);

impl Content {
    fn new() -> Result<Self> {
        let strip = |width, z, color| square([-16.0, 0.0, z], 0.0, color).size([width, 64.0]).pivot([0.0, 0.5]);
        let mut plates = shapes([Sprite::new(FrameId::SOLID).size([24.0, 64.0]).pivot([0.0, 0.5]).tint(GREEN)]);
        plates.enable_hosting(Hosting::TEST)?;
        plates.set_order(-1);
        plates.set_anchor(0, Anchor::at([0.0, 0.0, -1.0]).offset([-16.0, 0.0]))?;
        let glass = squares([strip(16.0, -0.01, BLUE.with_alpha(0.5))]);
        Ok(Self(squares([strip(8.0, 0.0, RED)]).with_cutoff(0.5)?, glass, plates))
    }

    fn items(&mut self) -> impl LendMut<dyn Renderable> {
        (self.2.in_scene(), self.1.in_scene(), self.0.in_scene())
    }
}

fn cleared<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}

/// Runs a pass with these attachments, and depth that is cleared to `depth`.
fn run_pass(
    view: &mut SceneView,
    info: &PassInfo,
    content: &mut Content,
    colors: &[&wgpu::Texture],
    (depth_texture, depth): (&wgpu::Texture, f32),
    render: fn(&SceneView, &mut wgpu::RenderPass<'_>),
) -> Result {
    let mut encoder = gpu().device().create_command_encoder(&Default::default());
    gpu().record(&mut encoder, |frame| view.prepare(frame, info, content.items()))?;
    let views: Vec<_> = colors.iter().map(|texture| texture.create_view(&Default::default())).collect();
    let ops = cleared(wgpu::Color::BLACK);
    let attachments: Vec<_> = views
        .iter()
        .map(|view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }))
        .collect();
    let depth_view = &depth_texture.create_view(&Default::default());
    let depth =
        wgpu::RenderPassDepthStencilAttachment { view: depth_view, depth_ops: Some(cleared(depth)), stencil_ops: None };
    let descriptor = wgpu::RenderPassDescriptor {
        color_attachments: &attachments,
        depth_stencil_attachment: Some(depth),
        ..Default::default()
    };
    render(view, &mut encoder.begin_render_pass(&descriptor));
    gpu().checked(|_| gpu().queue().submit([encoder.finish()]))?;
    Ok(())
}

fn attachment(format: TextureFormat) -> wgpu::Texture {
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
    host_texture(gpu(), [SIDE; 2], format, 1, usage)
}

fn quarters(image: &Image) -> [Color; 4] {
    [4, 12, 20, 28].map(|x| pixel(image, x, MIDDLE))
}

#[test]
fn any_matrices_and_either_depth_give_one_picture_with_the_phases_apart() -> Result {
    let (eye, fov) = (Vec3::Z * 16.0, std::f32::consts::FRAC_PI_2);
    let view = rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
    let mirror = spriggan::glam::Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0));
    let cameras = [
        Camera::from_matrices(view, rh::proj::directx::perspective(fov, 1.0, 4.0, 50.0)),
        Camera::from_matrices(view, rh::proj::directx::perspective_infinite_reverse(fov, 1.0, 4.0)),
        Camera::from_matrices(mirror * view, lh::proj::directx::perspective(fov, 1.0, 4.0, 50.0)),
    ];
    let depths = [
        (DepthInfo::standard(TextureFormat::Depth24Plus), 1.0),
        (DepthInfo::reversed(TextureFormat::Depth32Float), 0.0),
    ];
    let (color, mut content) = (attachment(GAMMA), Content::new()?);
    for (camera, (depth, farthest)) in cameras.into_iter().flat_map(|camera| depths.map(|depth| (camera, depth))) {
        let (mut view, info) = (SceneView::new(camera), PassInfo::new([SIDE; 2], GAMMA).depth(depth));
        let buffer = host_texture(gpu(), [SIDE; 2], depth.format, 1, TextureUsages::RENDER_ATTACHMENT);
        let mut seen = |cleared_to, render| -> Result<_> {
            run_pass(&mut view, &info, &mut content, &[&color], (&buffer, cleared_to), render)?;
            Ok(quarters(&gpu().read_image(&color)?)
                .map(|color| [color.r, color.g, color.b].map(|channel| channel / 100)))
        };
        let [red, teal, green, black] = [[2, 0, 0], [0, 1, 1], [0, 2, 0], [0; 3]];
        assert_eq!(seen(farthest, SceneView::render)?, [red, teal, green, black], "{camera:?} {depth:?}");
        assert_eq!(seen(farthest, SceneView::render_opaque)?, [red, black, black, black]);
        assert_eq!(seen(farthest, SceneView::render_transparent)?, [teal, teal, green, black]);
        assert_eq!(seen(1.0 - farthest, SceneView::render)?, [black; 4], "the host's depth hides them all");
    }
    Ok(())
}

#[test]
fn a_float_target_blends_and_fogs_in_linear_light_and_other_attachments_are_untouched() -> Result {
    let formats = [TextureFormat::Rgba16Float, GAMMA, TextureFormat::Rg16Float];
    let [color, normals, motion] = formats.map(attachment);
    let depth = attachment(TextureFormat::Depth32Float);
    let info = PassInfo::new([SIDE; 2], formats[0]).extra_targets([formats[1], formats[2]]);
    let mut view = SceneView::new(flat_camera());
    view.set_fog(Fog::linear(WHITE, 0.0, 400.0));
    let info = info.depth(DepthInfo::reversed(depth.format()));
    run_pass(&mut view, &info, &mut Content::new()?, &[&color, &normals, &motion], (&depth, 0.0), SceneView::render)?;

    // In half floats, 1 is 0x3c00 and a quarter is 0x3400.
    let texel: [u16; 4] = bytemuck::pod_read_unaligned(&stored_bytes(gpu(), &color)[4 * 8..][..8]);
    assert!(texel.iter().zip([0x3c00, 0x3400, 0x3400, 0x3c00]).all(|(a, b)| a.abs_diff(b) <= 2), "{texel:x?}");
    assert_filled(&gpu().read_image(&normals)?, BLACK, 0, "normals");
    assert!(stored_bytes(gpu(), &motion).iter().all(|&byte| byte == 0));
    Ok(())
}

#[test]
fn a_depth_only_pass_gets_the_cutouts_with_their_holes() -> Result {
    let mut content = Content::new()?;
    content.0 = showing_at(row(&[WHITE, CLEAR]), Sampling::NEAREST, [32.0; 2]).with_cutoff(0.5)?.with_lit(true);
    content.0.edit(0)?.set_position([0.0, 0.0, 50.0]).set_flip_x(true);
    let depth = attachment(TextureFormat::Depth32Float);
    let info = PassInfo::depth_only([SIDE; 2], DepthInfo::standard(depth.format()));
    run_pass(&mut SceneView::new(flat_camera()), &info, &mut content, &[], (&depth, 1.0), SceneView::render)?;
    let bytes = stored_bytes(gpu(), &depth);
    let depths = [4, 12, 20, 28].map(|x| bytemuck::pod_read_unaligned::<f32>(&bytes[x * 4..][..4]));
    assert!(depths.iter().zip([1.0, 1.0, 0.25, 0.25]).all(|(a, b)| (a - b).abs() < 1e-4), "{depths:?}");
    Ok(())
}

#[test]
fn a_pass_with_no_depth_is_refused() {
    let gpu = private_gpu();
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    let prepared = gpu.record(&mut encoder, |frame| {
        SceneView::new(flat_camera()).prepare(frame, &PassInfo::new([SIDE; 2], GAMMA), Mesh::plane([1.0; 2]))
    });
    assert!(matches!(prepared, Err(SceneError::NoDepth)));
}
