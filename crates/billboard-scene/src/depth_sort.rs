use spriggan_billboard::{BillboardSlots, Remainder};
use spriggan_engine_core::{
    Bindings, Capabilities, ComputeShader, Frame, Gpu, GpuError, Uniforms,
    glam::{DVec3, Vec3},
};
use spriggan_gpu_array::{ArrayStorage, GpuArray};
use spriggan_scene::Viewpoint;
use spriggan_sprite_sort::{GpuSortInput, SortInput, Sorter, float_key};
use spriggan_sprite_store::{Cursor, DrawOrder, SortKeys, Tracked};

const WORKGROUP_SIZE: u32 = 128;
/// A far system's sort keys are measured from the multiple of this that is nearest the camera.
const KEY_GRID: f64 = 1024.0;

/// One system's order in one view: far to near, and by index where they tie.
///
/// The key is the distance along the camera's axis, and not from the camera itself. That is the order in which facing
/// billboards really lie, and it does not change while the camera only moves.
#[derive(Debug, Default)]
pub(crate) struct DepthSort {
    sorter: Sorter,
    motion: Motion,
    /// The camera's back, and a point near the camera that keys are measured from.
    aim: (Vec3, DVec3),
    is_sorted: bool,
    /// Whether the positions come from the program's buffer, which may change in any frame.
    reads_buffer: bool,
    cpu_keys: Vec<u32>,
    /// For the billboards that the CPU has culled.
    #[cfg(all(feature = "cull", feature = "cpu-cull"))]
    on_cpu: spriggan_sprite_sort::CpuSorter,
    gpu_keys: GpuArray,
    has_gpu_keys: bool,
    job: Uniforms,
    bindings: Bindings,
}

struct KeyShader(ComputeShader);

impl DepthSort {
    pub(crate) fn aim(&mut self, gpu: &Gpu, slots: &BillboardSlots, viewpoint: &Viewpoint) {
        let near = match slots.attributes::<Remainder>() {
            [] => DVec3::ZERO,
            _ => ((viewpoint.position() - slots.family.origin()) / KEY_GRID).round() * KEY_GRID,
        };
        let aim = (viewpoint.axes().z_axis.as_vec3(), near);
        let read_buffer = std::mem::replace(&mut self.reads_buffer, slots.position_buffer(gpu).is_some());
        if self.motion.has_moved(slots) || self.aim != aim || read_buffer || self.reads_buffer {
            (self.aim, self.is_sorted, self.has_gpu_keys) = (aim, false, false);
        }
        self.sorter.set_method(slots.extension().copied().unwrap_or_default());
    }

    pub(crate) fn order(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &BillboardSlots,
        positions: &ArrayStorage,
    ) -> Result<Option<DrawOrder>, GpuError> {
        let (gpu, count, aim) = (frame.gpu(), slots.len(), self.aim);
        if !self.is_sorted || self.sorter.order(gpu).is_none() {
            if let Some(SortKeys { keys, .. }) = self.keys(frame, slots, positions)? {
                self.sorter.sort_buffer(frame, GpuSortInput::new(keys.as_buffer()?, count))?;
            } else {
                let positions = slots.positions().iter();
                self.cpu_keys.clear();
                match slots.attributes::<Remainder>() {
                    [] => self.cpu_keys.extend(positions.map(|&position| key_of(position, None, aim))),
                    remainders => self.cpu_keys.extend(
                        positions.zip(remainders).map(|(&position, remainder)| key_of(position, Some(remainder), aim)),
                    ),
                }
                self.sorter.sort(frame, SortInput::new(&self.cpu_keys))?;
            }
            self.is_sorted = true;
        }
        Ok(self.sorter.order(gpu).map(|array| DrawOrder { array: array.clone(), count: count as u32 }))
    }

    /// Works the keys out where the positions already are, so that a turning camera uploads none. `None` if it would not sort
    /// on the GPU.
    pub(crate) fn keys(
        &mut self,
        frame: &mut Frame<'_>,
        slots: &BillboardSlots,
        positions: &ArrayStorage,
    ) -> Result<Option<SortKeys>, GpuError> {
        let (gpu, count) = (frame.gpu(), slots.len() as u32);
        let is_chosen =
            slots.attributes::<Remainder>().is_empty() && self.sorter.chooses_gpu(gpu, slots.len(), slots.len());
        if !Capabilities::USES_COMPUTE || !(is_chosen || self.reads_buffer) {
            return Ok(None);
        }
        if !self.has_gpu_keys || self.gpu_keys.storage(gpu).is_none() {
            let job = self.job.write(frame, bytemuck::bytes_of(&self.aim.0), bytemuck::bytes_of(&count))?;
            let shader = gpu
                .cache_or_make(|| ComputeShader::new(gpu, "depth keys", spriggan_shaders::DEPTH_KEYS).map(KeyShader))?;
            let bound = [job.into(), positions.into(), self.gpu_keys.overwrite(frame, 4 * u64::from(count))?.into()];
            shader.0.run(frame, &mut self.bindings, &bound, count.div_ceil(WORKGROUP_SIZE))?;
            self.has_gpu_keys = true;
        }
        let revision = self.gpu_keys.revision();
        Ok(self.gpu_keys.storage(gpu).map(|keys| SortKeys { keys: keys.clone(), sequence: None, count, revision }))
    }
}

#[cfg(all(feature = "cull", feature = "cpu-cull"))]
impl spriggan_sprite_cull::Listed<spriggan_billboard::Spatial> for DepthSort {
    fn prepare(&mut self, _: &mut Frame<'_>, _: &mut BillboardSlots) -> Option<u64> {
        Some(u64::MAX)
    }

    fn sort(&mut self, frame: &mut Frame<'_>, slots: &mut BillboardSlots, listed: &mut [u32]) {
        let remainders = slots.attributes::<Remainder>();
        self.cpu_keys.resize(slots.len(), 0);
        for slot in listed.iter().map(|&slot| slot as usize) {
            self.cpu_keys[slot] = key_of(slots.positions()[slot], remainders.get(slot), self.aim);
        }
        let sorted = self.on_cpu.sort(SortInput::new(&self.cpu_keys).in_sequence(listed, 0));
        listed.copy_from_slice(sorted);
        frame.stats_mut().sorts += 1;
    }
}

#[inline]
fn key_of(position: Vec3, remainder: Option<&Remainder>, (back, near): (Vec3, DVec3)) -> u32 {
    float_key(remainder.map_or(position, |_| (Remainder::of(position, remainder) - near).as_vec3()).dot(back))
}

/// Follows the positions of a system's billboards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Motion([Cursor; 2]);

impl Motion {
    /// Whether any has moved, come or gone since it was last asked, or it was asked of another system.
    pub(crate) fn has_moved(&mut self, slots: &BillboardSlots) -> bool {
        let ([positions, remainders], fine) = (&mut self.0, slots.column::<Tracked<Remainder>>());
        !slots.positions().changes_since(positions).is_empty()
            | fine.is_some_and(|fine| !fine.changes_since(remainders).is_empty())
    }
}

#[derive(Clone, Copy, Default)]
struct Center {
    motion: Motion,
    looks: Cursor,
    point: Option<DVec3>,
}

/// The middle of the box around the positions of the billboards that are shown.
pub(crate) fn center(slots: &mut BillboardSlots) -> Option<DVec3> {
    let mut known: Center = *slots.extension_or_default();
    if known.motion.has_moved(slots) | !slots.looks().changes_since(&mut known.looks).is_empty() {
        let (remainders, sprites) =
            (slots.attributes::<Remainder>(), slots.positions().iter().zip(slots.looks().iter()).enumerate());
        let shown = sprites.filter(|(_, (position, look))| look.is_visible() && position.is_finite());
        let bounds = shown
            .map(|(slot, (&position, _))| Remainder::of(position, remainders.get(slot)))
            .map(|point| (point, point));
        known.point = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).map(|(min, max)| min.midpoint(max));
    }
    *slots.extension_or_default() = known;
    known.point.map(|center| slots.family.origin() + center)
}
