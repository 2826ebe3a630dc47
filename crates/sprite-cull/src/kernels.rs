//! The pipelines of `cull_mark.wgsl` and `cull_compact.wgsl`, and what the two sides have to agree on.

use std::sync::Arc;

use bytemuck::NoUninit;
use spriggan_engine_core::{ComputeShader, Gpu, GpuError, GpuId, Lock, PassInfo, PixelRect, ShaderSource, Vec2};
use spriggan_shaders::{CULL_MARK, CULL_VIEW};
use spriggan_sprite_pipeline::{Indirect, QuadDraw, QuadShader};

pub(crate) const THREADS: u32 = 128;
/// The items that one workgroup takes.
pub(crate) const TILE: u32 = THREADS * 32;
pub(crate) const RECORD_BYTES: u64 = 4 * (THREADS as u64 + 1);
pub(crate) const TALLY_BYTES: u64 = Indirect::COUNT_OFFSET + 4;

const STORAGE_BUFFERS: u32 = 6;
/// Snapping moves a quad by whole pixels, so a hair's difference in rounding can become one.
const SLACK_PIXELS: f32 = 2.0;
/// More variants than this are kept only while a view holds them.
const UNUSED_KEPT: usize = 16;

/// `CullJob` in `cull.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub(crate) struct Job {
    window: [Vec2; 2],
    pub(crate) count: u32,
    listed: u32,
    quads_per_chunk: u32,
    _padding: u32,
}

impl Job {
    pub(crate) fn new(pass: &PassInfo, scissor: Option<PixelRect>, count: u32, has_list: bool) -> Self {
        let window = window_in_clip(pass, scissor);
        Self { window, count, listed: if has_list { count } else { 0 }, quads_per_chunk: QuadDraw::CHUNK, _padding: 0 }
    }
}

/// The corners of what is drawn to, and a little more.
#[inline]
pub(crate) fn window_in_clip(pass: &PassInfo, scissor: Option<PixelRect>) -> [Vec2; 2] {
    let size = pass.size.as_vec2();
    let (start, end) = scissor.map_or((Vec2::ZERO, size), |rect| (rect.origin.as_vec2(), rect.end().as_vec2()));
    let [start, end] = [start - SLACK_PIXELS, end.min(size) + SLACK_PIXELS].map(|pixel| pixel / size * 2.0 - 1.0);
    [Vec2::new(start.x, -end.y), Vec2::new(end.x, -start.y)]
}

/// The most slots that a device can cull, which is none without compute shaders.
pub(crate) fn capacity(gpu: &Gpu) -> usize {
    (gpu.capabilities().max_workgroups(THREADS, STORAGE_BUFFERS, RECORD_BYTES as u32) as usize)
        .saturating_mul(TILE as usize)
}

/// An entry point in the module of one placement and one set of columns and hooks.
#[derive(Debug)]
pub(crate) struct Kernel {
    made_for: (GpuId, QuadShader, &'static [&'static str]),
    pub(crate) shader: ComputeShader,
}

impl Kernel {
    /// What follows the draw's module, to mark the quads that are in view.
    pub(crate) const IN_VIEW: &[&str] = &[CULL_VIEW, CULL_MARK];

    /// Makes `held` the kernel that has `pieces` after `module`.
    pub(crate) fn of<'a>(
        held: &'a mut Option<Arc<Self>>,
        gpu: &Gpu,
        module: &QuadShader,
        pieces: &'static [&'static str],
    ) -> Result<&'a Self, GpuError> {
        let suits = |kernel: &Self| {
            let (made_on, its_module, its_pieces) = &kernel.made_for;
            *made_on == gpu.id() && its_module == module && *its_pieces == pieces
        };
        if let Some(kernel) = held.take().filter(|kernel| suits(kernel)) {
            return Ok(held.insert(kernel));
        }
        let cache = gpu.cache::<Lock<Vec<Arc<Self>>>>();
        let mut kernels = cache.lock();
        if let Some(found) = kernels.iter().find(|kernel| suits(kernel)) {
            return Ok(held.insert(Arc::clone(found)));
        }
        if kernels.len() >= UNUSED_KEPT {
            kernels.retain(|kernel| Arc::strong_count(kernel) > 1);
        }
        let shader = ComputeShader::new(gpu, "cull", &pieces.iter().fold(module.wgsl(), |wgsl, piece| wgsl + piece))?;
        let made = held.insert(Arc::new(Self { made_for: (gpu.id(), module.clone(), pieces), shader }));
        kernels.push(Arc::clone(made));
        Ok(made)
    }
}

pub(crate) struct Compactor(pub(crate) ComputeShader);

impl Compactor {
    pub(crate) fn shared(gpu: &Gpu) -> Result<Arc<Self>, GpuError> {
        gpu.cache_or_make(|| ComputeShader::new(gpu, "compact", spriggan_shaders::CULL_COMPACT).map(Self))
    }
}

#[cfg(test)]
mod tests {
    use spriggan_shaders::{CULL_COMPACT, PLACE_FLAT};
    use spriggan_test_kit::{Wgsl, assert_layout};

    use super::*;
    use spriggan_sprite_pipeline::ContextWgsl;

    #[test]
    fn rust_and_wgsl_agree() {
        Wgsl::validate(
            &(QuadShader::sample(ContextWgsl::new(PLACE_FLAT), &[("pivot", 8)], &[]).wgsl()
                + &Kernel::IN_VIEW.concat()),
        );
        let wgsl = Wgsl::validate(CULL_COMPACT);
        assert_layout!(wgsl, "CullJob", Job { window, count, listed, quads_per_chunk });
        assert_eq!(["CULL_THREADS", "CULL_TILE"].map(|name| wgsl.constant(name)), [THREADS, TILE]);
        assert_eq!(u64::from(4 * wgsl.constant("CULL_RECORD")), RECORD_BYTES);
        let (members, size) = wgsl.layout("Tally");
        assert_eq!(
            (members.last(), size as u64),
            (Some(&("count".into(), Indirect::COUNT_OFFSET as usize)), TALLY_BYTES)
        );
        let mut options = spriggan_engine_core::GpuOptions::default();
        options.limits = Some(spriggan_engine_core::wgpu::Limits::downlevel_defaults());
        assert_eq!(capacity(&Gpu::with_options(&options).unwrap()), 0);
    }
}
