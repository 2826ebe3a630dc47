use spriggan_billboard::{BillboardSlots, Remainder, Spatial};
use spriggan_engine_core::{
    Frame,
    glam::{DVec3, Vec3},
};
use spriggan_sprite_pipeline::{DrawError, OrderSource, upload_positions};
use spriggan_sprite_sort::{GpuSortInput, SortInput, SortMethod, Sorter, float_key};
use spriggan_sprite_store::{DrawOrder, SortKeys};

use crate::depth_keys::DepthKeys;

/// One system's order in one view: far to near, and by index where they tie.
///
/// The key is the distance along the camera's axis, and not from the camera itself. That is the order in which facing
/// billboards really lie, and it does not change while the camera only moves.
#[derive(Debug, Default)]
pub(crate) struct DepthSort {
    sorter: Sorter,
    /// The revision of the positions, the camera's back, and a point near the camera that keys are measured from.
    aim: (u64, Vec3, DVec3),
    is_sorted: bool,
    on_cpu: Vec<u32>,
    on_gpu: DepthKeys,
}

impl DepthSort {
    pub(crate) fn aimed(&mut self, (revision, method): (u64, SortMethod), back: Vec3, near: DVec3) -> &mut Self {
        if self.aim != (revision, back, near) {
            (self.aim, self.is_sorted) = ((revision, back, near), false);
            self.on_gpu.forget();
        }
        self.sorter.set_method(method);
        self
    }
}

impl OrderSource<Spatial> for DepthSort {
    fn order(&mut self, frame: &mut Frame<'_>, slots: &mut BillboardSlots) -> Result<Option<DrawOrder>, DrawError> {
        let (gpu, count, back) = (frame.gpu(), slots.len(), self.aim.1);
        if !self.is_sorted || self.sorter.order(gpu).is_none() {
            match self.keys(frame, slots)? {
                Some(SortKeys { keys, .. }) => self.sorter.sort_buffer(frame, GpuSortInput::new(&keys, count))?,
                None => {
                    self.on_cpu.clear();
                    match slots.attributes::<Remainder>() {
                        [] => {
                            self.on_cpu.extend(slots.positions().iter().map(|position| float_key(position.dot(back))));
                        }
                        remainders => self.on_cpu.extend(slots.positions().iter().zip(remainders).map(
                            |(&position, remainder)| {
                                float_key((Remainder::of(position, Some(remainder)) - self.aim.2).as_vec3().dot(back))
                            },
                        )),
                    }
                    self.sorter.sort(frame, SortInput::new(&self.on_cpu))?;
                }
            }
            self.is_sorted = true;
        }
        Ok(self.sorter.order(gpu).map(|buffer| DrawOrder { buffer: buffer.clone(), count: count as u32 }))
    }

    fn keys(&mut self, frame: &mut Frame<'_>, slots: &mut BillboardSlots) -> Result<Option<SortKeys>, DrawError> {
        if !slots.attributes::<Remainder>().is_empty()
            || !self.sorter.chooses_gpu(frame.gpu(), slots.len(), slots.len())
        {
            return Ok(None);
        }
        let positions = upload_positions(frame, slots)?;
        Ok(Some(self.on_gpu.get(frame, &positions, slots.len() as u32, self.aim.1)?))
    }
}
