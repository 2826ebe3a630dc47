//! The renderer that was here first.

use std::{sync::Arc, time::Instant};

use wgpu::CurrentSurfaceTexture;
use winit::{dpi::LogicalSize, event_loop::ActiveEventLoop, window::Window};

use crate::{Result, sky::Sky, sprites::Sprites};

pub(crate) const SAMPLES: u32 = 4;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(crate) struct Host {
    pub(crate) window: Arc<Window>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Colour and depth, or `None` when they and the swapchain must be made again.
    attachments: Option<[wgpu::TextureView; 2]>,
    started: Instant,
    sky: Sky,
    sprites: Sprites,
}

impl Host {
    pub(crate) async fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes().with_title("Embed").with_inner_size(LogicalSize::new(960, 540));
        let window = Arc::new(event_loop.create_window(attributes)?);
        window.request_redraw();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let surface = instance.create_surface(Arc::clone(&window))?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or("the adapter cannot present")?;
        config.present_mode = wgpu::PresentMode::AutoVsync;

        let sky = Sky::new(&device, config.format);
        let sprites = Sprites::new(&device, &queue)?;
        Ok(Self { window, device, queue, surface, config, attachments: None, started: Instant::now(), sky, sprites })
    }

    pub(crate) fn redraw(&mut self) -> Result {
        let size: [u32; 2] = self.window.inner_size().into();
        if size.contains(&0) || self.window.is_minimized() == Some(true) {
            return Ok(());
        }
        self.window.request_redraw();
        let [color, depth] = match self.attachments.take() {
            Some(attachments) if size == [self.config.width, self.config.height] => attachments,
            _ => self.configure(size),
        };
        let (CurrentSurfaceTexture::Success(image) | CurrentSurfaceTexture::Suboptimal(image)) =
            self.surface.get_current_texture()
        else {
            return Ok(());
        };

        let seconds = self.started.elapsed().as_secs_f32();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.sky.prepare(&self.queue, size, seconds);
        self.sprites.prepare(&mut encoder, size, self.config.format, seconds)?;

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: Some(&image.texture.create_view(&Default::default())),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Discard },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        self.sky.render(&mut pass);
        self.sprites.render(&mut pass);
        drop(pass);

        self.queue.submit([encoder.finish()]);
        self.queue.present(image);
        self.attachments = Some([color, depth]);
        Ok(())
    }

    fn configure(&mut self, [width, height]: [u32; 2]) -> [wgpu::TextureView; 2] {
        (self.config.width, self.config.height) = (width, height);
        self.surface.configure(&self.device, &self.config);
        [self.config.format, DEPTH_FORMAT].map(|format| {
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: SAMPLES,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        })
    }
}
