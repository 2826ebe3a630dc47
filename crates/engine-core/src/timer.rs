use std::{mem, time::Duration};

use wgpu::BufferUsages;

use crate::{Gpu, GpuBuffer, Lock, mapping::Recycled};

const FIRST_PASS_BEGINS: u32 = 0;
const LAST_PASS_ENDS: u32 = 1;
const BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;
/// With more frames than this in flight, the rest go unmeasured.
const MOST_IN_FLIGHT: usize = 8;

#[derive(Default)]
pub(crate) struct TimerPool(Lock<Timers>);

#[derive(Default)]
struct Timers {
    /// Oldest first.
    in_flight: Vec<Timer>,
    idle: Vec<Timer>,
    latest: Option<Duration>,
}

impl TimerPool {
    /// The time of the newest frame that the GPU has finished.
    pub(crate) fn latest(&self, gpu: &Gpu) -> Option<Duration> {
        let timers = &mut *self.0.lock();
        timers.in_flight.retain(|timer| !timer.readable.is_stranded());
        while let Some(done) = timers.in_flight.iter().position(|timer| timer.readable.is_back()) {
            let mut timer = timers.in_flight.remove(done);
            if let Some(stamps) = timer.read(gpu) {
                let ticks = ticks_between(stamps, mem::replace(&mut timer.last_stamps, stamps));
                let period = f64::from(gpu.queue().get_timestamp_period());
                timers.latest = ticks.map(|ticks| Duration::from_nanos((ticks as f64 * period) as u64));
                timers.idle.push(timer);
            }
        }
        timers.latest
    }
}

/// Measures one frame on the GPU, from the start of its first pass to the end of its last.
pub(crate) struct Timer {
    queries: wgpu::QuerySet,
    resolved: GpuBuffer,
    readable: Recycled,
    last_stamps: [u64; 2],
}

impl Timer {
    /// The timestamps that a frame's next pass writes. Its first pass takes a timer, and each overwrites the end.
    pub(crate) fn next_pass<'a>(held: &'a mut Option<Self>, gpu: &Gpu) -> Option<wgpu::RenderPassTimestampWrites<'a>> {
        let is_first = held.is_none();
        if is_first {
            *held = Self::take(gpu);
        }
        held.as_ref().map(|timer| wgpu::RenderPassTimestampWrites {
            query_set: &timer.queries,
            beginning_of_pass_write_index: is_first.then_some(FIRST_PASS_BEGINS),
            end_of_pass_write_index: Some(LAST_PASS_ENDS),
        })
    }

    fn take(gpu: &Gpu) -> Option<Self> {
        let pool = gpu.cache::<TimerPool>();
        let mut timers = pool.0.lock();
        if timers.in_flight.len() >= MOST_IN_FLIGHT { None } else { timers.idle.pop().or_else(|| Self::new(gpu)) }
    }

    fn new(gpu: &Gpu) -> Option<Self> {
        if !gpu.device().features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return None;
        }
        let buffer = |usage| gpu.create_buffer("timestamps", BYTES, usage).ok();
        let queries = wgpu::QuerySetDescriptor { label: Some("timestamps"), ty: wgpu::QueryType::Timestamp, count: 2 };
        Some(Self {
            queries: gpu.device().create_query_set(&queries),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC)?,
            readable: Recycled::new(buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST)?),
            last_stamps: [0; 2],
        })
    }

    pub(crate) fn retire(self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable.buffer, 0, BYTES);
        self.readable.map_after(encoder, wgpu::MapMode::Read);
        gpu.cache::<TimerPool>().0.lock().in_flight.push(self);
    }

    fn read(&self, gpu: &Gpu) -> Option<[u64; 2]> {
        let stamps = bytemuck::pod_read_unaligned(&self.readable.buffer.get_mapped_range(..).ok()?);
        gpu.checked(|_| self.readable.buffer.unmap()).ok().map(|()| stamps)
    }
}

/// Metal may copy a timestamp before it is written. It is then zero, all ones, or what the same query held last time.
fn ticks_between([begin, end]: [u64; 2], [last_begin, last_end]: [u64; 2]) -> Option<u64> {
    let were_written = begin != 0 && end != u64::MAX && begin != last_begin && end != last_end;
    end.checked_sub(begin).filter(|_| were_written)
}

#[cfg(test)]
mod tests {
    use super::ticks_between;

    #[test]
    fn timestamps_that_were_not_written_give_no_time() {
        let last = [100, 130];
        assert_eq!([[200, 250], [200, 200]].map(|stamps| ticks_between(stamps, last)), [Some(50), Some(0)]);
        for stamps in [[0, 0], [0, 250], [200, 0], [200, u64::MAX], [100, 130], [100, 250], [200, 130]] {
            assert_eq!(ticks_between(stamps, last), None, "{stamps:?}");
        }
    }
}
