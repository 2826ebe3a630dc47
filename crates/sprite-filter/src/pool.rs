//! The textures that a view's groups and filters use in turn.

use std::sync::Arc;

use spriggan_engine_core::{
    Gpu, GpuError, GpuId, GpuTexture, UVec2,
    wgpu::{self, TextureFormat, TextureUsages},
};

/// How many draws a texture is kept through without being used.
const IDLE_DRAWS: u32 = 60;
/// A texture serves for a picture that fills at least one part in so many. The rest still has to be cleared.
const LEAST_SHARE: u64 = 4;

/// A texture to draw into, and unless it is only an attachment, to read.
#[derive(Debug)]
pub struct Scratch {
    /// All of it.
    pub view: wgpu::TextureView,
    /// It counts towards the device's memory.
    pub texture: GpuTexture,
}

impl Scratch {
    /// One that belongs to no pool.
    pub fn new(gpu: &Gpu, size: UVec2, format: TextureFormat, samples: u32) -> Result<Arc<Self>, GpuError> {
        let reads = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let reads = if samples == 1 && format.has_color_aspect() { reads } else { TextureUsages::empty() };
        let texture = gpu.create_texture(&wgpu::TextureDescriptor {
            label: Some("group"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | reads,
            view_formats: &[],
        })?;
        Ok(Arc::new(Self { view: gpu.checked(|_| texture.create_view(&Default::default()))?, texture }))
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.texture.width(), self.texture.height())
    }
}

/// A texture is free again as soon as nothing else holds it. Passes run in the order they were recorded, so no later one can
/// spoil what an earlier one reads.
#[derive(Debug, Default)]
pub struct Pool {
    gpu: Option<GpuId>,
    /// Each with the number of draws since it was last held.
    textures: Vec<(Arc<Scratch>, u32)>,
}

impl Pool {
    /// A free texture of at least this size.
    pub fn take(&mut self, gpu: &Gpu, size: UVec2, format: TextureFormat) -> Result<Arc<Scratch>, GpuError> {
        // In steps, so that a picture which grows a little in each frame seldom needs a new one.
        let step = |side: u32| side.max(1).next_multiple_of((side.next_power_of_two() / 8).clamp(32, 128));
        let stepped = size.map(step).min(UVec2::splat(gpu.limits().max_texture_dimension_2d)).max(size);
        self.find_or_make(gpu, (stepped, format, 1), |found| found.cmpge(size).all() && is_near(stepped, found))
    }

    /// A free texture to attach beside `color`.
    pub fn take_beside(
        &mut self,
        gpu: &Gpu,
        color: &Scratch,
        format: TextureFormat,
        samples: u32,
    ) -> Result<Arc<Scratch>, GpuError> {
        self.find_or_make(gpu, (color.size(), format, samples), |found| found == color.size())
    }

    /// Counts a draw, and drops what has long been idle. Returns whether nothing is left.
    pub fn age(&mut self) -> bool {
        self.textures.retain_mut(|(texture, idle)| {
            *idle = if is_free(texture) { *idle + 1 } else { 1 };
            *idle <= IDLE_DRAWS
        });
        self.textures.is_empty()
    }

    fn find_or_make(
        &mut self,
        gpu: &Gpu,
        (size, format, samples): (UVec2, TextureFormat, u32),
        fits: impl Fn(UVec2) -> bool,
    ) -> Result<Arc<Scratch>, GpuError> {
        if self.gpu.replace(gpu.id()) != Some(gpu.id()) {
            self.textures.clear();
        }
        let is_spare = |found: &Arc<Scratch>| {
            is_free(found) && (found.texture.format(), found.texture.sample_count()) == (format, samples)
        };
        let fitting = self.textures.iter_mut().filter(|(found, _)| is_spare(found) && fits(found.size()));
        if let Some((found, idle)) = fitting.min_by_key(|(found, _)| pixels(found.size())) {
            *idle = 0;
            return Ok(Arc::clone(found));
        }
        // Or a window that is dragged larger would leave a texture of every size that it went through.
        let is_outgrown = |found: UVec2| found.cmple(size).all() && is_near(found, size);
        self.textures.retain(|(found, idle)| !(*idle > 1 && is_spare(found) && is_outgrown(found.size())));
        let made = Scratch::new(gpu, size, format, samples)?;
        self.textures.push((Arc::clone(&made), 0));
        Ok(made)
    }
}

fn is_free(texture: &Arc<Scratch>) -> bool {
    Arc::strong_count(texture) == 1
}

fn is_near(smaller: UVec2, larger: UVec2) -> bool {
    pixels(larger) <= pixels(smaller) * LEAST_SHARE
}

fn pixels(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}
