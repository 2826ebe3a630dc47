//! Culling on the GPU. One dispatch marks the quads that may be seen, by running the draw's own vertex code, and another
//! lists them in order. A sort then sees only that list, and the draw learns its length without the CPU.

mod choice;
mod kernels;

use std::{mem::offset_of, sync::Arc};

use spriggan_engine_core::{
    Bindings, Bound, Frame, GpuBuffer, GpuError, Receipt, Uniforms,
    wgpu::{self, BufferUsages},
};
use spriggan_sprite_sort::{GpuSorter, Survivors};
use spriggan_sprite_store::{DrawOrder, Family, Slots, SortKeys};

pub use self::choice::Culled;
pub(crate) use self::choice::is_wanted;
use self::kernels::{COUNT_IN_TALLY, Compactor, Job, Marker, RECORD_BYTES, TALLY_BYTES, TILE};
use crate::{
    DrawError, DrawSpec, OrderSource, Sight, atlas,
    compose::ShaderKey,
    draw::{Batch, texels},
    pipelines, store,
};

/// Culls one store in one view.
#[derive(Debug, Default)]
pub(crate) struct Culler {
    buffers: Option<Buffers>,
    view: Uniforms,
    job: Uniforms,
    bindings: [Bindings; 2],
    sorter: GpuSorter,
    /// What the survivors were found from, and the bytes of the view. While both stay the same, so do the survivors.
    inputs: Option<Inputs>,
    view_bytes: Vec<u8>,
}

#[derive(Debug)]
struct Inputs {
    marker: Arc<Marker>,
    values: Values,
}

#[derive(Debug, PartialEq)]
struct Values {
    job: Job,
    batch: Batch,
    bound: [Bound; 8],
    /// Of the store and of the atlas.
    revisions: [u64; 2],
    keys: Option<SortKeys>,
}

#[derive(Debug)]
struct Buffers {
    written: Receipt,
    records: GpuBuffer,
    survivors: GpuBuffer,
    tally: GpuBuffer,
}

impl Buffers {
    /// Makes `held` big enough for `count` slots.
    fn renew<'a>(held: &'a mut Option<Self>, frame: &Frame<'_>, count: u32) -> Result<&'a mut Self, GpuError> {
        let (gpu, needed) = (frame.gpu(), 4 * u64::from(count));
        let buffers = match held.take() {
            Some(held) if held.written.is_good(gpu) && held.survivors.size() >= needed => held,
            _ => {
                let size = (needed + needed / 16 * 4).min(gpu.max_storage_bytes() / 4 * 4).max(needed);
                let tiles = size.div_ceil(4 * u64::from(TILE));
                let readable = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
                Self {
                    written: frame.receipt(),
                    records: gpu.create_buffer("cull marks", tiles * RECORD_BYTES, BufferUsages::STORAGE)?,
                    survivors: gpu.create_buffer("cull survivors", size, readable)?,
                    tally: gpu.create_buffer("cull tally", TALLY_BYTES, readable | BufferUsages::INDIRECT)?,
                }
            }
        };
        Ok(held.insert(buffers))
    }
}

impl Culler {
    /// Returns an order that starts with the survivors, and the tally that says how many they are.
    pub(crate) fn cull<F: Family>(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &mut Slots<F>,
        source: &mut dyn OrderSource<F>,
        sight: Sight<'_, ()>,
        spec: &DrawSpec<'_>,
    ) -> Result<(DrawOrder, wgpu::Buffer), DrawError> {
        let gpu = frame.gpu();
        // After an error they are not put back, so the next frame starts afresh.
        let last = self.inputs.take().filter(|_| self.buffers.as_ref().is_some_and(|held| held.written.is_good(gpu)));

        let keys = source.keys(frame, slots)?;
        let sorted = if keys.is_none() { source.order(frame, slots)? } else { None };
        let count = keys
            .as_ref()
            .map(|keys| keys.count)
            .or(sorted.as_ref().map(|order| order.count))
            .unwrap_or(slots.len() as u32);
        let list = keys.as_ref().map_or(sorted.as_ref().map(|order| &order.buffer), |keys| keys.sequence.as_ref());

        let atlas_revision = slots.atlas().contents().revision();
        let sampling = spec.sampling.unwrap_or_else(|| slots.sampling());
        let atlas = atlas::bind(frame, slots.atlas(), texels(sight.pass, slots, sampling, spec))?;
        let store = store::bind(frame, slots)?;
        let key =
            ShaderKey { switches: 0, texture_kinds: 0, context: spec.wgsl, extensions: Arc::clone(&store.extensions) };
        let marker = match &last {
            Some(last) if last.marker.key == key => Arc::clone(&last.marker),
            _ => Marker::shared(gpu, key)?,
        };

        let (job, batch) =
            (Job::new(sight, count, list.is_some()), Batch::new([1.0; 4], count, slots.pivot, spec, &store, &atlas));
        let (buffers, unused) =
            (Buffers::renew(&mut self.buffers, frame, count.max(1))?, &pipelines::common(gpu)?.unused);
        let bound = [
            self.view.write(frame, bytemuck::bytes_of(&batch), spec.view)?.into(),
            Bound::Buffer(store.positions),
            Bound::Buffer(store.looks),
            store.extras.as_ref().unwrap_or(unused).into(),
            list.unwrap_or(unused).into(),
            Bound::Buffer(atlas.frames),
            self.job.write(frame, bytemuck::bytes_of(&job), &[])?.into(),
            (&*buffers.records).into(),
        ];
        let values = Values { job, batch, bound, revisions: [store.revision, atlas_revision], keys };

        // An order that comes ready sorted does not say whether it has changed.
        let is_current = sorted.is_none()
            && self.view_bytes == spec.view
            && last.is_some_and(|last| Arc::ptr_eq(&last.marker, &marker) && last.values == values);
        if !is_current {
            buffers.written = frame.receipt();
            let [marking, compacting] = &mut self.bindings;
            let [.., list, _, job, records] = values.bound.clone();
            let for_compacting = [job, records, list, (&*buffers.survivors).into(), (&*buffers.tally).into()];
            marker.shader.run(frame, marking, &values.bound, count.div_ceil(TILE))?;
            Compactor::shared(gpu)?.0.run(frame, compacting, &for_compacting, count.div_ceil(TILE))?;
            frame.stats_mut().culls += 1;
            if let Some(SortKeys { keys, .. }) = &values.keys {
                let (key_count, most, count) = (slots.len(), count as usize, (&*buffers.tally, COUNT_IN_TALLY));
                self.sorter
                    .sort_survivors(frame, Survivors { keys, key_count, slots: &buffers.survivors, most, count })?;
            }
            spec.view.clone_into(&mut self.view_bytes);
        }

        let order = self.sorter.order(gpu).filter(|_| values.keys.is_some()).unwrap_or(&buffers.survivors);
        self.inputs = Some(Inputs { marker, values });
        Ok((DrawOrder { buffer: order.clone(), count }, buffers.tally.clone()))
    }
}

/// Tells a draw's vertex shader how many slots survived.
pub(crate) fn copy_count(frame: &mut Frame<'_>, tally: &wgpu::Buffer, uniforms: &wgpu::Buffer) {
    frame.encoder().copy_buffer_to_buffer(tally, COUNT_IN_TALLY, uniforms, offset_of!(Batch, count) as u64, 4);
}
