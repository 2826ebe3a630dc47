use spriggan_billboard::BillboardSlots;
use spriggan_engine_core::{Frame, glam::Vec3};
use spriggan_sprite_pipeline::{DrawError, upload_positions};
use spriggan_sprite_sort::{GpuSortInput, SortInput, SortMethod, Sorter, float_key};
use spriggan_sprite_store::DrawOrder;

use crate::depth_keys::DepthKeys;

/// One system's order in one view: far to near, and by index where they tie.
///
/// The key is the distance along the camera's axis, and not from the camera itself. That is the order in which facing
/// billboards really lie, and it does not change while the camera only moves.
#[derive(Debug, Default)]
pub(crate) struct DepthSort {
    sorter: Sorter,
    /// The revision of the positions, and the camera's back.
    sorted_for: Option<(u64, Vec3)>,
    on_cpu: Vec<u32>,
    on_gpu: DepthKeys,
}

impl DepthSort {
    pub(crate) fn order(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &mut BillboardSlots,
        (revision, method): (u64, SortMethod),
        back: Vec3,
    ) -> Result<Option<DrawOrder>, DrawError> {
        let (gpu, count) = (frame.gpu(), slots.len());
        if self.sorted_for != Some((revision, back)) || self.sorter.order(gpu).is_none() {
            self.sorter.set_method(method);
            if self.sorter.chooses_gpu(gpu, count, count) {
                let positions = upload_positions(frame, slots)?;
                let keys = self.on_gpu.compute(frame, &positions, count as u32, back)?;
                self.sorter.sort_buffer(frame, GpuSortInput::new(keys, count))?;
            } else {
                self.on_cpu.clear();
                self.on_cpu.extend(slots.positions().iter().map(|position| float_key(position.dot(back))));
                self.sorter.sort(frame, SortInput::new(&self.on_cpu))?;
            }
            self.sorted_for = Some((revision, back));
        }
        Ok(self.sorter.order(gpu).map(|buffer| DrawOrder { buffer: buffer.clone(), count: count as u32 }))
    }
}
