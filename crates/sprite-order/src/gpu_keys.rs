//! The keys of a y-sort, worked out where the positions already are. That is the only way when a program's shader writes those,
//! and the quicker one while most sprites move in every frame.

use spriggan_engine_core::{Bindings, Bound, Capabilities, ComputeShader, Frame, GpuError, Uniforms};
use spriggan_gpu_array::{ArrayStorage, BLOCK, GpuArray};
use spriggan_sprite_store::{Changes, Family, Slots, Tracked};

use crate::keys::{SortKey, YBiases};

const WORKGROUP_SIZE: u32 = 128;
/// How many blocks of keys are looked at, to tell whether sprites have moved up or down.
const PROBES: usize = 4;

/// An order's keys on the GPU, while it has any. Without the feature `compute` it takes no room, and links nothing.
#[derive(Debug, Default)]
pub(crate) struct GpuSide([Option<Box<GpuKeys>>; Capabilities::USES_COMPUTE as usize]);

impl GpuSide {
    #[inline]
    pub(crate) fn get(&self) -> Option<&GpuKeys> {
        self.0.first()?.as_deref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self) -> Option<&mut GpuKeys> {
        self.0.first_mut()?.as_deref_mut()
    }

    pub(crate) fn start(&mut self, are_of_buffer: bool) {
        self.0.iter_mut().for_each(|keys| keys.get_or_insert_default().are_of_buffer = are_of_buffer);
    }
}

#[derive(Debug, Default)]
pub(crate) struct GpuKeys {
    /// Whether they are of the program's buffer.
    pub(crate) are_of_buffer: bool,
    keys: GpuArray,
    /// Of the order, when they were worked out.
    revision: Option<u64>,
    links: GpuArray,
    biases: GpuArray,
    job: Uniforms,
    bindings: Bindings,
}

struct KeyShader(ComputeShader);

impl GpuKeys {
    pub(crate) fn update<F: Family>(
        &mut self,
        frame: &mut Frame<'_>,
        (slots, positions): (&Slots<F>, &ArrayStorage),
        biases: YBiases<'_>,
        revision: u64,
    ) -> Result<&ArrayStorage, GpuError> {
        let (gpu, count) = (frame.gpu(), slots.len() as u32);
        if self.revision.take() != Some(revision) || self.keys.storage(gpu).is_none() {
            // The positions stand in for what is not read.
            let (mut job, [mut links, mut own]) = ([count, 0, 0, 0], [(); 2].map(|()| Bound::from(positions)));
            if let Some(column) = slots.parent_links.and_then(|find| find(slots)) {
                (job[1], links) = (count, self.links.update(frame, &[column.for_gpu("links")])?.into());
            }
            match biases {
                YBiases::Shared(bias) => job[3] = bias.to_bits(),
                YBiases::Own(column) => {
                    (job[2], own) = (count, self.biases.update(frame, &[column.for_gpu("biases")])?.into());
                }
            }
            let job = self.job.write(frame, bytemuck::bytes_of(&job), &[])?;
            let bound =
                [job.into(), positions.into(), links, own, self.keys.overwrite(frame, 4 * u64::from(count))?.into()];
            let shader =
                gpu.cache_or_make(|| ComputeShader::new(gpu, "y keys", spriggan_shaders::Y_KEYS).map(KeyShader))?;
            shader.0.run(frame, &mut self.bindings, &bound, count.div_ceil(WORKGROUP_SIZE))?;
        }
        self.revision = Some(revision);
        self.keys.storage(gpu).ok_or(GpuError::DeviceLost)
    }
}

/// Whether most slots have `changed`, and their keys seem to have too. It brings a few of `keys` up to date to tell.
pub(crate) fn are_churning<F: Family>(
    keys: &mut Tracked<u32>,
    source: &dyn SortKey<F>,
    changed: Changes<'_>,
    slots: &Slots<F>,
) -> bool {
    let len = slots.len();
    if !slots.links().is_empty() || changed.map(|run| run.len()).sum::<usize>() <= len / 2 {
        return false;
    }
    let mut has_changed = |start: usize| {
        let (run, new) = (start..len.min(start + BLOCK), &mut [0; BLOCK]);
        let new = &mut new[..run.len()];
        source.update(slots, start, new);
        let differs = *new != keys[run.clone()];
        if differs && let Some(old) = keys.edit().range_mut(run) {
            old.copy_from_slice(new);
        }
        differs
    };
    (0..PROBES).filter(|probe| has_changed(len * probe / PROBES)).count() > 0
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shader_takes_the_job_that_it_is_given() {
        let (members, size) = spriggan_test_kit::Wgsl::validate(spriggan_shaders::Y_KEYS).layout("Job");
        assert!(members.iter().map(|(name, _)| name).eq(["count", "linked", "biased", "bias"]) && size == 16);
    }
}
