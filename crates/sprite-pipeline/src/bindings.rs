use arrayvec::ArrayVec;
use spriggan_engine_core::{Gpu, GpuError, wgpu};

/// In one group.
pub(crate) const MAX_BINDINGS: usize = 16;

/// One thing to bind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Bound {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl From<&wgpu::Buffer> for Bound {
    fn from(buffer: &wgpu::Buffer) -> Self {
        Self::Buffer(buffer.clone())
    }
}

/// A bind group that is made again only when what it binds has changed.
#[derive(Debug, Default)]
pub(crate) struct Bindings {
    made: Option<(wgpu::BindGroupLayout, wgpu::BindGroup)>,
    bound: Vec<Bound>,
}

impl Bindings {
    /// Binds `wanted` from binding 0 up.
    pub(crate) fn update(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        wanted: &[Bound],
    ) -> Result<(), GpuError> {
        if self.bound == wanted && self.made.as_ref().is_some_and(|(made_for, _)| made_for == layout) {
            return Ok(());
        }
        // A context that draws different layers in turn comes here every frame, so this stays off the heap.
        let entries: ArrayVec<_, MAX_BINDINGS> = (0..MAX_BINDINGS as u32)
            .zip(wanted)
            .map(|(binding, bound)| {
                let resource = match bound {
                    Bound::Buffer(buffer) => buffer.as_entire_binding(),
                    Bound::Texture(view) => wgpu::BindingResource::TextureView(view),
                    Bound::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
                };
                wgpu::BindGroupEntry { binding, resource }
            })
            .collect();
        let descriptor = wgpu::BindGroupDescriptor { label: Some("sprites"), layout, entries: &entries };
        self.made = Some((layout.clone(), gpu.checked(|device| device.create_bind_group(&descriptor))?));
        wanted.clone_into(&mut self.bound);
        Ok(())
    }

    pub(crate) fn release(&mut self) {
        self.made = None;
        self.bound.clear();
    }

    pub(crate) fn group(&self) -> Option<&wgpu::BindGroup> {
        self.made.as_ref().map(|(_, group)| group)
    }
}
