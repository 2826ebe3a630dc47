//! The depth of all that is solid, in a texture. A pass cannot read its own, and `render` cannot break the pass in two.

use spriggan_engine_core::{
    DepthInfo, Frame, Gpu, GpuError, GpuId, GpuTexture, LendMut, PassInfo, PixelRect, UVec2,
    wgpu::{self, TextureUsages},
};

use crate::{Renderable, SceneError, ViewInfo, queue::Queue, uniform::Environment};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

#[derive(Debug, Default)]
pub(crate) struct SolidDepth {
    pub(crate) hosts: Option<wgpu::TextureView>,
    /// Only while it draws its own.
    own: Option<Prepass>,
}

#[derive(Debug)]
struct Prepass {
    made_for: (GpuId, UVec2),
    texture: (GpuTexture, wgpu::TextureView),
    queue: Queue,
}

impl SolidDepth {
    /// The texture, if any item reads it in `view`.
    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        view: &ViewInfo,
        environment: &Environment,
        items: &mut dyn LendMut<dyn Renderable>,
    ) -> Result<Option<wgpu::TextureView>, SceneError> {
        let (pass, kept, mut is_read) = (view.pass(), self.own.take(), false);
        items.lend(&mut |item| is_read |= item.reads_depth());
        if !is_read || !pass.has_color() {
            return Ok(None);
        }
        if let Some(hosts) = &self.hosts {
            check(hosts.texture(), pass)?;
            return Ok(Some(hosts.clone()));
        }

        let kept = kept.filter(|kept| kept.made_for == (frame.gpu().id(), pass.size));
        let own = self.own.insert(kept.map_or_else(|| Prepass::new(frame.gpu(), pass.size), Ok)?);
        let reversed = pass.depth.is_none_or(|depth| depth.reversed);
        let depth = if reversed { DepthInfo::reversed(FORMAT) } else { DepthInfo::standard(FORMAT) };
        let prepass = PassInfo::depth_only(pass.size, depth).in_color_space(pass.color_space());
        let mut view = ViewInfo::new(*view.viewpoint(), prepass, PixelRect::new(UVec2::ZERO, pass.size), environment)?;
        own.queue.prepare(frame, &mut view, items, false)?;
        own.queue.render(&mut frame.depth_pass(&own.texture.1, depth), ..);
        Ok(Some(own.texture.1.clone()))
    }
}

impl Prepass {
    fn new(gpu: &Gpu, size: UVec2) -> Result<Self, GpuError> {
        let texture = gpu.create_texture(&wgpu::TextureDescriptor {
            label: Some("solid depth"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })?;
        let view = gpu.checked(|_| texture.create_view(&Default::default()))?;
        Ok(Self { made_for: (gpu.id(), size), texture: (texture, view), queue: Queue::default() })
    }
}

fn check(texture: &wgpu::Texture, pass: &PassInfo) -> Result<(), GpuError> {
    let fault = match texture {
        _ if !texture.format().has_depth_aspect() => "has no depth for soft billboards to read",
        _ if texture.sample_count() > 1 => "is multisampled, and soft billboards read depth with one sample",
        _ if !texture.usage().contains(TextureUsages::TEXTURE_BINDING) => {
            "lacks `TEXTURE_BINDING`, which soft billboards need"
        }
        _ if texture.width() < pass.size.x || texture.height() < pass.size.y => {
            "is smaller than the pass whose depth it holds"
        }
        _ => return Ok(()),
    };
    Err(GpuError::UnsuitableTexture(fault))
}
