use std::sync::Arc;

use crate::{
    Bindings, Bound, Compiled, DrawState, Gpu, GpuError, GpuId, Lock, PassInfo, PipelineParts, Resource, UVec2,
};

/// More than this many are kept only while a draw holds them, so that reloading a shader does not leak.
const UNUSED_KEPT: usize = 64;

/// All that decides the text of a shader. Equal values share their pipelines.
pub trait ShaderSource: PartialEq + Resource {
    /// The vertex buffers that it reads, if any.
    const VERTEX_BUFFERS: &'static [Option<wgpu::VertexBufferLayout<'static>>] = &[];

    /// A module with one vertex and one fragment entry point.
    fn wgsl(&self) -> String;
}

/// Declares a [`ShaderSource`] that is always the same text.
#[macro_export]
#[doc(hidden)]
macro_rules! fixed_shader {
    ($visibility:vis $name:ident, $text:expr) => {
        #[derive(Debug, Default, PartialEq)]
        $visibility struct $name;

        impl $crate::ShaderSource for $name {
            fn wgsl(&self) -> String {
                $text.into()
            }
        }
    };
}

/// One draw's render pipeline and bind groups. It needs no GPU to make, and makes them again whenever the shader, the
/// pass, the resources or the device have changed.
#[derive(Debug)]
pub struct Pipeline<S> {
    shared: Option<Arc<Shared<S>>>,
    groups: [Bindings; 2],
}

#[derive(Debug)]
struct Shared<S> {
    key: (GpuId, PassInfo, DrawState, S),
    compiled: Compiled<(wgpu::RenderPipeline, Vec<wgpu::BindGroupLayout>)>,
}

impl<S> Default for Pipeline<S> {
    fn default() -> Self {
        Self { shared: None, groups: Default::default() }
    }
}

impl<S: ShaderSource> Pipeline<S> {
    /// Gets ready to draw in a pass like `pass`. `groups` are bind groups 0 and 1, each from binding 0 up. The second may
    /// be empty, and the shader must use all that they hold.
    ///
    /// # Errors
    ///
    /// The shader does not compile, or does not match the groups or the pass.
    pub fn prepare(
        &mut self,
        gpu: &Gpu,
        pass: &PassInfo,
        state: DrawState,
        source: S,
        groups: [&[Bound]; 2],
    ) -> Result<(), GpuError> {
        let mut key = (gpu.id(), *pass, state, source);
        key.1.size = UVec2::ZERO;
        #[cfg(feature = "offscreen")]
        key.1.stands_for.take();
        let shared = match self.shared.take() {
            Some(shared) if shared.key == key => shared,
            _ => Shared::find_or_compile(gpu, key, if groups[1].is_empty() { 1 } else { 2 })?,
        };
        shared.compiled.check()?;
        for (index, (bindings, bound)) in self.groups.iter_mut().zip(groups).enumerate() {
            match shared.compiled.1.get(index) {
                Some(layout) => bindings.update(gpu, layout, bound)?,
                None => bindings.release(),
            }
        }
        self.shared = Some(shared);
        Ok(())
    }

    /// Sets the pipeline and its bind groups. Returns `false`, and sets nothing, unless it has been prepared.
    #[must_use = "a draw without a pipeline is an error"]
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>) -> bool {
        let Some(shared) = self.shared.as_ref().filter(|_| self.groups[0].group().is_some()) else { return false };
        pass.set_pipeline(&shared.compiled.0);
        for (index, group) in (0..).zip(self.groups.iter().filter_map(Bindings::group)) {
            pass.set_bind_group(index, group, &[]);
        }
        true
    }

    /// Lets go of all that it binds, until it is prepared again.
    pub fn release(&mut self) {
        self.groups.iter_mut().for_each(Bindings::release);
    }
}

impl<S: ShaderSource> Shared<S> {
    #[inline(never)]
    fn find_or_compile(gpu: &Gpu, key: (GpuId, PassInfo, DrawState, S), groups: u32) -> Result<Arc<Self>, GpuError> {
        // A program has a handful, and each draw remembers its own, so a list is all the index they need.
        let cache = gpu.cache::<Lock<Vec<Arc<Self>>>>();
        let mut known = cache.lock();
        if let Some(found) = known.iter().find(|shared| shared.key == key) {
            return Ok(Arc::clone(found));
        }
        let (_, pass, state, source) = &key;
        let compiled = gpu.compile(|device| {
            let source = wgpu::ShaderSource::Wgsl(source.wgsl().into());
            let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("spriggan"), source });
            let pipeline = pass
                .create_pipeline(device, &PipelineParts::new("spriggan", &module, *state).buffers(S::VERTEX_BUFFERS));
            let layouts = (0..groups).map(|group| pipeline.get_bind_group_layout(group)).collect();
            (pipeline, layouts)
        })?;
        if known.len() >= UNUSED_KEPT
            && let Some(oldest) = known.iter().position(|shared| Arc::strong_count(shared) == 1)
        {
            known.remove(oldest);
        }
        let made = Arc::new(Self { key, compiled });
        known.push(Arc::clone(&made));
        Ok(made)
    }
}
