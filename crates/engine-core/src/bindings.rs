use arrayvec::ArrayVec;

use crate::{Gpu, GpuError, GpuId};

/// One thing to bind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Bound {
    /// A whole buffer.
    Buffer(wgpu::Buffer),
    /// A texture.
    Texture(wgpu::TextureView),
    /// A sampler.
    Sampler(wgpu::Sampler),
}

impl From<&wgpu::Buffer> for Bound {
    fn from(buffer: &wgpu::Buffer) -> Self {
        Self::Buffer(buffer.clone())
    }
}

/// A bind group that is made again only when what it binds has changed.
#[derive(Debug, Default)]
pub struct Bindings {
    made: Option<(GpuId, wgpu::BindGroupLayout, wgpu::BindGroup)>,
    bound: Vec<Bound>,
}

impl Bindings {
    /// The most things in one group.
    pub const MAX: usize = 16;

    /// Binds `wanted` from binding 0 up.
    pub fn update(&mut self, gpu: &Gpu, layout: &wgpu::BindGroupLayout, wanted: &[Bound]) -> Result<(), GpuError> {
        // Objects of different wgpu instances can compare equal, so the device is checked too.
        if self.bound == wanted && self.made.as_ref().is_some_and(|made| made.0 == gpu.id() && made.1 == *layout) {
            return Ok(());
        }
        // A context that draws different layers in turn comes here every frame, so this stays off the heap.
        let entries: ArrayVec<_, { Self::MAX }> = (0..Self::MAX as u32)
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
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.made = Some((gpu.id(), layout.clone(), gpu.checked(|device| device.create_bind_group(&descriptor))?));
        self.bound.clear();
        self.bound.extend_from_slice(wanted);
        Ok(())
    }

    /// Lets go of all that it binds.
    pub fn release(&mut self) {
        self.made = None;
        self.bound.clear();
    }

    /// The group, unless it has been released.
    pub fn group(&self) -> Option<&wgpu::BindGroup> {
        self.made.as_ref().map(|(.., group)| group)
    }
}
