use spriggan_engine_core::{Frame, Gpu, GpuError, Vec2, glam::Vec3};
use spriggan_gpu_array::{ArrayStorage, GpuArray, Tracked};
use spriggan_sprite_pipeline::QuadSource;
use spriggan_sprite_store::{DrawOrder, Family, Growth, Quad, Quads, Slots};

use crate::{Window, choice, kernels};

/// A reach is worked out in another way than a shader's corners are.
pub(crate) const REACH_SLACK: f32 = 1.01;

/// Culls one store in one view, for a device that cannot. It cannot run a draw's vertex code, so it keeps every sprite
/// that could reach the window from its position. It holds nothing while it is not wanted.
#[derive(Debug, Default)]
pub struct CpuCuller(Option<Box<State>>);

/// An order that can sort only the slots that a view has kept.
pub trait Listed<F: Family> {
    /// Gets ready to sort, and returns a number that changes with anything but the arrays and the view that the order depends
    /// on. With `None`, it cannot. It is `u64::MAX` for an order by the positions and the view alone.
    fn prepare(&mut self, frame: &mut Frame<'_>, slots: &mut Slots<F>) -> Option<u64>;

    /// Sorts `listed`, which come by index.
    fn sort(&mut self, frame: &mut Frame<'_>, slots: &mut Slots<F>, listed: &mut [u32]);
}

/// The store's own order.
impl<F: Family> Listed<F> for () {
    fn prepare(&mut self, frame: &mut Frame<'_>, slots: &mut Slots<F>) -> Option<u64> {
        slots.prepare_listed(frame)
    }

    fn sort(&mut self, frame: &mut Frame<'_>, slots: &mut Slots<F>, listed: &mut [u32]) {
        slots.sort_listed(listed);
        frame.stats_mut().sorts += u32::from(slots.has_order_provider());
    }
}

#[derive(Debug, Default)]
struct State {
    listed: Vec<u32>,
    /// The same, with a log by which a list that has come out as before is not uploaded.
    survivors: Tracked<u32>,
    array: GpuArray,
    /// What they were found from. While it stays the same, so do they.
    inputs: Option<Inputs>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Inputs {
    /// A revision starts again in a new array, as for another store, device or set of columns.
    arrays: (ArrayStorage, Option<ArrayStorage>),
    /// Of the arrays and of the order.
    revisions: [u64; 2],
    len: usize,
    pivot: Option<Vec2>,
    growth: Growth,
    window: Window,
}

impl Inputs {
    pub(crate) fn new<F: Family>(slots: &Slots<F>, source: &QuadSource, order_revision: u64, window: Window) -> Self {
        Self {
            arrays: (source.positions.clone(), source.extras.clone()),
            revisions: [source.revision, order_revision],
            len: slots.len(),
            pivot: slots.pivot,
            growth: slots.growth(),
            window,
        }
    }
}

impl CpuCuller {
    /// As [`Culler::is_wanted`](crate::Culler::is_wanted), and never where that can be.
    pub fn is_wanted<F: Family>(&mut self, gpu: &Gpu, slots: &Slots<F>, scale: impl Fn(usize) -> Option<f32>) -> bool {
        let is_wanted = (kernels::capacity(gpu) == 0 || !gpu.capabilities().draws_indirectly())
            && choice::is_wanted(slots, |slot| scale(slot).is_some(), self.0.is_some())
            && slots.has_known_reaches()
            && slots.position_buffer(gpu).is_none();
        self.0.take_if(|_| !is_wanted);
        is_wanted
    }

    /// Leaves `source` with the quads of `slots` that may show in `window`, sorted by `order`. `in_space` gives a position as the
    /// window measures it. Returns `false`, and changes nothing, if the order cannot sort them.
    ///
    /// # Errors
    ///
    /// The device is lost or out of memory.
    pub fn cull<F: Family>(
        &mut self,
        frame: &mut Frame<'_>,
        (window, in_space): (Window, impl Fn(F::Position) -> Vec3),
        (slots, order): (&mut Slots<F>, &mut dyn Listed<F>),
        source: &mut QuadSource,
    ) -> Result<bool, GpuError> {
        let Some(order_revision) = order.prepare(frame, slots) else { return Ok(false) };
        let this = &mut **self.0.get_or_insert_default();
        let inputs = Some(Inputs::new(slots, source, order_revision, window));
        if this.inputs != inputs {
            list_in_view(slots, &window, in_space, &mut this.listed);
            order.sort(frame, slots, &mut this.listed);
            this.survivors.reserve(this.listed.len().next_power_of_two());
            this.survivors.assign(&this.listed);
            this.inputs = inputs;
            frame.stats_mut().culls += 1;
        }
        let array = this.array.update(frame, &[this.survivors.for_gpu("survivors")])?.clone();
        source.set_order(Some(DrawOrder { array, count: this.survivors.len() as u32 }));
        Ok(true)
    }
}

pub(crate) fn list_in_view<F: Family>(
    slots: &Slots<F>,
    window: &Window,
    in_space: impl Fn(F::Position) -> Vec3,
    listed: &mut Vec<u32>,
) {
    let (positions, looks, links) = (slots.positions(), slots.looks(), slots.links());
    let (quads, shake) = (Quads::of(slots), 2.0 * slots.growth().absolute);
    // Siblings mostly lie side by side.
    let mut last = None;
    let mut inside = |container: usize| match last {
        Some((known, inside)) if known == container => inside,
        _ => last.insert((container, Inside::of(&quads, container))).1,
    };

    listed.clear();
    let widening_of = slots.widenings();
    for (block, reach) in slots.reaches() {
        let widening = widening_of(&block, reach);
        let (reach, positions) = (reach * REACH_SLACK, &positions[block.clone()]);
        let misses = |position: F::Position| window.misses(in_space(position), reach);
        let mut kept = match links.get(block.clone()) {
            // Where a container has put a sprite then depends on the view, so all that is in one is kept.
            _ if let Some(widening) = widening => bits_of(block.clone().zip(positions).map(|(slot, &position)| {
                let (at, is_held) = (in_space(position), links.get(slot).is_some_and(|link| link.parent().is_some()));
                is_held || !window.misses(at, widening.apply(reach, window.pixel_at(at) * REACH_SLACK))
            })),
            Some(links) if links.iter().any(|link| link.parent().is_some()) => {
                bits_of(links.iter().zip(positions).map(|(link, &position)| match link.parent().map(&mut inside) {
                    None => !misses(position),
                    Some(Inside::Placed { space, scale }) => {
                        let at = if F::HAS_PLANE {
                            space.point_at(F::in_plane(position)).extend(0.0)
                        } else {
                            in_space(position)
                        };
                        // A shake is not scaled down with its containers.
                        !window.misses(at, reach * scale + shake)
                    }
                    Some(Inside::Hidden) => false,
                    Some(Inside::Unknown) => true,
                }))
            }
            _ => bits_of(positions.iter().map(|&position| !misses(position))),
        };
        while kept != 0 {
            let slot = block.start + kept.trailing_zeros() as usize;
            listed.extend(looks[slot].is_visible().then_some(slot as u32));
            kept &= kept - 1;
        }
    }
}

/// A block's answers, from the lowest bit. No branch could be predicted, where sprites lie in no order.
#[inline]
fn bits_of(answers: impl DoubleEndedIterator<Item = bool>) -> u64 {
    answers.rfold(0, |later, answer| later << 1 | u64::from(answer))
}

/// The space inside a container.
#[derive(Clone, Copy)]
enum Inside {
    /// With the most that it can stretch a length.
    Placed {
        space: Quad,
        scale: f32,
    },
    Hidden,
    Unknown,
}

impl Inside {
    fn of<F: Family>(quads: &Quads<'_, F>, container: usize) -> Self {
        let is_shown = |slot: usize| quads.slots().looks()[slot].is_visible();
        match quads.of_container(container, [Vec2::ZERO, Vec2::ONE]) {
            Some(space) => Self::Placed { space, scale: space.axes.x_axis.length().hypot(space.axes.y_axis.length()) },
            // An effect has hidden it, and what is inside may have one of its own.
            None if is_shown(container) && quads.ancestors(container).all(is_shown) => Self::Unknown,
            None => Self::Hidden,
        }
    }
}
