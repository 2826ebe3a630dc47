use spriggan::{
    AsTarget, Camera, Color, FrameStats, Gpu, Image, Layer, LayerSlots, LendMut, PassInfo, PixelSize, RenderTexture,
    RenderingContext, Scene, SpriteRenderer, extend::ArrayStorage, wgpu,
};

use super::gpu;

pub(crate) const GAMMA: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(crate) const LINEAR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// Draws over black.
#[track_caller]
pub(crate) fn draw(size: impl PixelSize, layers: impl LendMut<LayerSlots>) -> Image {
    draw_with(&mut SpriteRenderer::new(), size, layers)
}

#[track_caller]
pub(crate) fn draw_with(
    renderer: &mut SpriteRenderer,
    size: impl PixelSize,
    layers: impl LendMut<LayerSlots>,
) -> Image {
    gpu().render_image(size, |frame| frame.draw(renderer, layers)).unwrap()
}

/// Draws over `background` in an 8-bit format, and returns the bytes as they are stored: premultiplied.
#[track_caller]
pub(crate) fn draw_over(
    background: Color,
    format: wgpu::TextureFormat,
    size: impl PixelSize,
    layers: impl LendMut<LayerSlots>,
) -> Image {
    let target = RenderTexture::with_format(size, format);
    gpu().render(&target, |frame| frame.draw(&mut SpriteRenderer::new().with_background(background), layers)).unwrap();
    Image::from_rgba(target.size(), stored_bytes(gpu(), &target)).unwrap()
}

/// A target and a renderer that last from frame to frame.
pub(crate) struct Canvas {
    pub(crate) gpu: Gpu,
    pub(crate) target: RenderTexture,
    pub(crate) renderer: SpriteRenderer,
}

impl Canvas {
    pub(crate) fn new(gpu: &Gpu, size: impl PixelSize) -> Self {
        Self { gpu: gpu.clone(), target: RenderTexture::new(size), renderer: SpriteRenderer::new() }
    }

    /// Draws a frame and waits for it, so that the next finds its upload memory free.
    pub(crate) fn try_frame(&mut self, layers: impl LendMut<LayerSlots>) -> Result<FrameStats, spriggan::DrawError> {
        let stats = self.gpu.render(&self.target, |frame| frame.draw(&mut self.renderer, layers))?;
        self.gpu.wait()?;
        Ok(stats)
    }

    #[track_caller]
    pub(crate) fn frame(&mut self, layers: impl LendMut<LayerSlots>) -> FrameStats {
        self.try_frame(layers).unwrap()
    }

    /// What the last frame drew.
    #[track_caller]
    pub(crate) fn image(&self) -> Image {
        self.gpu.read_image(&self.target).unwrap()
    }

    #[track_caller]
    pub(crate) fn draw(&mut self, layers: impl LendMut<LayerSlots>) -> Image {
        self.frame(layers);
        self.image()
    }
}

/// A target's texels in any format, with none of `Gpu::read_image`'s conversions.
pub(crate) fn stored_bytes(gpu: &Gpu, target: &dyn AsTarget) -> Vec<u8> {
    let target = target.as_target(gpu).unwrap();
    let texture = target.texture().unwrap();
    let row_bytes = texture.width() * texture.format().block_copy_size(None).unwrap();
    let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    let buffer = gpu.create_buffer("stored bytes", u64::from(stride * texture.height()), usage).unwrap();

    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    gpu.queue().submit([encoder.finish()]);

    let padded = pollster::block_on(gpu.read_buffer(&buffer)).unwrap();
    padded.chunks(stride as usize).flat_map(|row| &row[..row_bytes as usize]).copied().collect()
}

/// All that an array has room for.
pub(crate) fn stored_words(gpu: &Gpu, array: &ArrayStorage) -> Vec<u32> {
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    let buffer = &gpu.create_buffer("stored words", array.size(), usage).unwrap();
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    if let ArrayStorage::Texture(view) = array {
        let texture = view.texture();
        let bytes_per_row = (texture.height() > 1).then_some(16 * texture.width());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
    } else {
        encoder.copy_buffer_to_buffer(array.as_buffer().unwrap(), 0, buffer, 0, None);
    }
    gpu.queue().submit([encoder.finish()]);
    let bytes = pollster::block_on(gpu.read_buffer(buffer)).unwrap();
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect()
}

/// A scene in which one unit is one pixel of a target of `size`, with the origin in the middle.
pub(crate) fn flat_scene(size: [u32; 2]) -> Scene {
    Scene::new(Camera::orthographic(size[1] as f32, 0.1, 200.0).at([0.0, 0.0, 100.0])).with_background(Color::BLACK)
}

/// Draws on a device that is then lost, and with the same renderer in a host's pass on another.
#[track_caller]
pub(crate) fn assert_survives_in_a_hosts_pass(size: [u32; 2], layer: &mut Layer) {
    let (lost, mut renderer) = (super::private_gpu(), SpriteRenderer::new());
    let expected = lost.render_image(size, |frame| frame.draw(&mut renderer, &mut *layer)).unwrap();
    assert!(expected.pixels().iter().any(|&color| color != Color::BLACK), "it shows something");
    super::lose(&lost);
    let host = super::HostPass::new(gpu(), PassInfo::new(size, GAMMA));
    let encoder = host.prepare(|frame| renderer.prepare(frame, &host.info, layer));
    super::assert_image(
        &host.render(encoder, Color::BLACK, |pass| renderer.render(pass)),
        &expected,
        0,
        "in a host's pass",
    );
}
