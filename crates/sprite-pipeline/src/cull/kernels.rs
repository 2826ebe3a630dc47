//! The pipelines of `cull_mark.wgsl` and `cull_compact.wgsl`, and what the two sides have to agree on.

use std::{convert::Infallible, sync::Arc};

use bytemuck::NoUninit;
use spriggan_engine_core::{ComputeShader, Gpu, GpuError, Lock, Vec2, wgpu};

use crate::{Sight, compose::ShaderKey, pipelines::QUADS_PER_CHUNK};

const THREADS: u32 = 128;
/// The items that one workgroup takes.
pub(super) const TILE: u32 = THREADS * 32;
pub(super) const RECORD_BYTES: u64 = 4 * (THREADS as u64 + 1);
pub(super) const TALLY_BYTES: u64 = 24;
pub(super) const COUNT_IN_TALLY: u64 = 20;
const STORAGE_BUFFERS: u32 = 6;
/// Snapping moves a quad by whole pixels, so a hair's difference in rounding can become one.
const SLACK_PIXELS: f32 = 2.0;
/// More variants than this are kept only while a view holds them.
const UNUSED_KEPT: usize = 16;

/// `CullJob` in `cull.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub(super) struct Job {
    window: [Vec2; 2],
    pub(super) count: u32,
    listed: u32,
    quads_per_chunk: u32,
    _padding: u32,
}

impl Job {
    pub(super) fn new(sight: Sight<'_, ()>, count: u32, has_list: bool) -> Self {
        let size = sight.pass.size.as_vec2();
        let (start, end) =
            sight.scissor.map_or((Vec2::ZERO, size), |rect| (rect.origin.as_vec2(), rect.end().as_vec2()));
        let [start, end] = [start - SLACK_PIXELS, end.min(size) + SLACK_PIXELS].map(|pixel| pixel / size * 2.0 - 1.0);
        let window = [Vec2::new(start.x, -end.y), Vec2::new(end.x, -start.y)];
        Self { window, count, listed: if has_list { count } else { 0 }, quads_per_chunk: QUADS_PER_CHUNK, _padding: 0 }
    }
}

/// The most slots that a device with these limits can cull, which is none without compute shaders.
pub(super) fn capacity(limits: &wgpu::Limits) -> usize {
    let can_run = limits.max_compute_invocations_per_workgroup.min(limits.max_compute_workgroup_size_x) >= THREADS
        && limits.max_storage_buffers_per_shader_stage >= STORAGE_BUFFERS;
    if can_run { (limits.max_compute_workgroups_per_dimension as usize).saturating_mul(TILE as usize) } else { 0 }
}

/// Whether the device can draw with arguments from a buffer, which iOS's simulator and some OpenGL drivers cannot.
pub(super) fn draws_indirectly(gpu: &Gpu) -> bool {
    struct Answer(bool);
    // A host's device comes without its adapter, so the only way to ask is to try.
    let ask = || Ok::<_, Infallible>(Answer(gpu.create_buffer("probe", 4, wgpu::BufferUsages::INDIRECT).is_ok()));
    gpu.cache_or_make(ask).is_ok_and(|answer| answer.0)
}

/// The marking step for one placement and one set of columns and hooks.
#[derive(Debug)]
pub(super) struct Marker {
    pub(super) key: ShaderKey,
    pub(super) shader: ComputeShader,
}

impl Marker {
    pub(super) fn shared(gpu: &Gpu, key: ShaderKey) -> Result<Arc<Self>, GpuError> {
        let cache = gpu.cache::<Lock<Vec<Arc<Self>>>>();
        let mut markers = cache.lock();
        if let Some(found) = markers.iter().find(|marker| marker.key == key) {
            return Ok(Arc::clone(found));
        }
        if markers.len() >= UNUSED_KEPT {
            markers.retain(|marker| Arc::strong_count(marker) > 1);
        }
        let shader = ComputeShader::new(gpu, "cull", &(key.compose() + spriggan_shaders::CULL_MARK))?;
        let made = Arc::new(Self { key, shader });
        markers.push(Arc::clone(&made));
        Ok(made)
    }
}

pub(super) struct Compactor(pub(super) ComputeShader);

impl Compactor {
    pub(super) fn shared(gpu: &Gpu) -> Result<Arc<Self>, GpuError> {
        gpu.cache_or_make(|| ComputeShader::new(gpu, "compact", spriggan_shaders::CULL_COMPACT).map(Self))
    }
}

#[cfg(test)]
mod tests {
    use spriggan_shaders::{CULL_COMPACT, CULL_MARK, PLACE_FLAT};
    use spriggan_test_kit::{Wgsl, assert_layout};

    use super::*;
    use crate::{ContextWgsl, sample_module};

    #[test]
    fn rust_and_wgsl_agree() {
        Wgsl::validate(&(sample_module(ContextWgsl::new(PLACE_FLAT), &[("pivot", 8)], &[]) + CULL_MARK));
        let wgsl = Wgsl::validate(CULL_COMPACT);
        assert_layout!(wgsl, "CullJob", Job { window, count, listed, quads_per_chunk });
        assert_eq!(["CULL_THREADS", "CULL_TILE"].map(|name| wgsl.constant(name)), [THREADS, TILE]);
        assert_eq!(u64::from(4 * wgsl.constant("CULL_RECORD")), RECORD_BYTES);
        let (members, size) = wgsl.layout("Tally");
        assert_eq!((members.last(), size as u64), (Some(&("count".into(), COUNT_IN_TALLY as usize)), TALLY_BYTES));
        assert_eq!(capacity(&wgpu::Limits::downlevel_defaults()), 0);
    }
}
