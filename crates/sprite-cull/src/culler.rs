use std::sync::Arc;

use spriggan_engine_core::{
    Bindings, Bound, Frame, Gpu, GpuBuffer, GpuError, GpuId, PassInfo, PixelRect, Uniforms, wgpu::BufferUsages,
};
use spriggan_gpu_array::GpuArray;
use spriggan_sprite_pipeline::{DrawSpec, Indirect, QuadSource};
use spriggan_sprite_sort::GpuSorter;
use spriggan_sprite_store::{Family, Slots, SortKeys};

use crate::{
    choice,
    kernels::{Compactor, Job, Marker, RECORD_BYTES, TALLY_BYTES, TILE},
};

/// Culls one source in one view. It holds nothing on the GPU while it is not wanted.
#[derive(Debug, Default)]
pub struct Culler(Option<Box<State>>);

#[derive(Debug, Default)]
struct State {
    records: GpuArray,
    survivors: GpuArray,
    tally: Option<(GpuId, GpuBuffer)>,
    view: Uniforms,
    job: Uniforms,
    bindings: [Bindings; 2],
    sorter: GpuSorter,
    /// What the survivors were found from. While it stays the same, so do they.
    inputs: Option<(Arc<Marker>, Inputs)>,
}

#[derive(Debug, PartialEq)]
struct Inputs {
    bound: [Bound; 8],
    /// Of the source, the view and the job.
    revisions: [u64; 3],
    keys: Option<SortKeys>,
}

impl Culler {
    /// Whether to cull a store in this frame. `shows` guesses whether a slot is in view: a few guesses decide whether to cull,
    /// and never what is culled.
    pub fn is_wanted<F: Family>(&mut self, gpu: &Gpu, slots: &Slots<F>, shows: impl Fn(usize) -> bool) -> bool {
        let is_wanted = choice::is_wanted(slots, shows, self.0.is_some()) && choice::can_run_on(gpu, slots);
        self.0.take_if(|_| !is_wanted);
        is_wanted
    }

    /// Leaves `source` with the quads that may show in `pass`, or in its `scissor`. They keep their order, or are sorted by `keys`.
    ///
    /// # Errors
    ///
    /// A hook does not compile, or the device has no compute shaders, or is lost or out of memory.
    pub fn cull(
        &mut self,
        frame: &mut Frame<'_>,
        (pass, scissor): (&PassInfo, Option<PixelRect>),
        source: &mut QuadSource,
        keys: Option<SortKeys>,
        spec: &DrawSpec<'_>,
    ) -> Result<(), GpuError> {
        let (gpu, this, key_count) = (frame.gpu(), &mut **self.0.get_or_insert_default(), source.count as usize);
        // After an error they are not put back, so the next frame starts afresh.
        let last = this.inputs.take().filter(|_| this.survivors.storage(gpu).is_some());
        // An order that comes ready sorted does not say whether it has changed.
        let may_be_current = source.order.is_none();
        if let Some(keys) = &keys {
            (source.order, source.count) = (keys.sequence.clone(), keys.count);
        }
        let (shader, count) = (source.shader(spec), source.count);
        let marker = match &last {
            Some((marker, _)) if marker.key == shader => Arc::clone(marker),
            _ => Marker::shared(gpu, shader)?,
        };

        let (job, tiles) = (Job::new(pass, scissor, count, source.order.is_some()), count.div_ceil(TILE));
        // Fading changes nothing that is in view.
        let opacity = std::mem::replace(&mut source.opacity, 1.0);
        let mut bound = source.bindings(frame, pass, spec, &mut this.view)?;
        source.opacity = opacity;
        bound[1] = this.job.write(frame, bytemuck::bytes_of(&job), &[])?.into();
        bound[2] = this.records.reserve(gpu, u64::from(tiles) * RECORD_BYTES)?.into();
        let inputs = Inputs { bound, revisions: [source.revision, this.view.revision(), this.job.revision()], keys };
        let tally = match &mut this.tally {
            Some((made_on, tally)) if *made_on == gpu.id() => tally,
            stale => {
                let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::INDIRECT;
                &stale.insert((gpu.id(), gpu.create_buffer("cull tally", TALLY_BYTES, usage)?)).1
            }
        };

        if !(may_be_current && last.is_some_and(|last| Arc::ptr_eq(&last.0, &marker) && last.1 == inputs)) {
            let survivors = this.survivors.overwrite(frame, 4 * u64::from(count))?;
            let ([marking, compacting], [_, job, records, .., list]) = (&mut this.bindings, inputs.bound.clone());
            marker.shader.run(frame, marking, &inputs.bound, tiles)?;
            let bound = [job, records, list, survivors.into(), (&**tally).into()];
            Compactor::shared(gpu)?.0.run(frame, compacting, &bound, tiles)?;
            frame.stats_mut().culls += 1;
            if let Some(SortKeys { keys, .. }) = &inputs.keys {
                let listed = (survivors.as_buffer()?, count as usize);
                this.sorter.sort_listed(
                    frame,
                    (keys.as_buffer()?, key_count),
                    listed,
                    (tally, Indirect::COUNT_OFFSET),
                )?;
            }
        }

        source.order =
            this.sorter.order(gpu).filter(|_| inputs.keys.is_some()).or(this.survivors.storage(gpu)).cloned();
        source.indirect = Some(Indirect((**tally).clone()));
        this.inputs = Some((marker, inputs));
        Ok(())
    }
}
