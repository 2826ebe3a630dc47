use spriggan_engine_core::{Frame, PassInfo, PixelRect};
use spriggan_sprite_store::{DrawOrder, Family, Slots, SortKeys};

use crate::{DrawError, DrawSpec};

/// Where the order of a view comes from. Both methods are called before the store's changes are cleared.
pub trait OrderSource<F: Family> {
    /// The order of every sprite. `None` is by index.
    fn order(&mut self, frame: &mut Frame<'_>, slots: &mut Slots<F>) -> Result<Option<DrawOrder>, DrawError>;

    /// What it would sort by, if it would do that on the GPU. A view that culls asks this first.
    fn keys(&mut self, frame: &mut Frame<'_>, slots: &mut Slots<F>) -> Result<Option<SortKeys>, DrawError> {
        let _ = (frame, slots);
        Ok(None)
    }
}

/// The store's own order: its provider's, or by index.
#[derive(Clone, Copy, Debug)]
pub struct Provided;

impl<F: Family> OrderSource<F> for Provided {
    fn order(&mut self, frame: &mut Frame<'_>, slots: &mut Slots<F>) -> Result<Option<DrawOrder>, DrawError> {
        Ok(slots.prepare_order(frame)?)
    }

    fn keys(&mut self, frame: &mut Frame<'_>, slots: &mut Slots<F>) -> Result<Option<SortKeys>, DrawError> {
        Ok(slots.prepare_keys(frame)?)
    }
}

/// What a view can see.
#[derive(Clone, Copy, Debug)]
pub struct Sight<'a, S> {
    /// The pass that it draws in.
    pub pass: &'a PassInfo,
    /// The only pixels of the pass that it draws to, if it scissors the rest away.
    pub scissor: Option<PixelRect>,
    /// Guesses whether a slot is in view. A few guesses decide whether to cull, and never what is culled.
    pub shows: S,
}

/// Which sprites of one store one view draws, and in what order.
#[derive(Debug, Default)]
pub struct ViewOrder {
    order: Option<DrawOrder>,
    /// Only while it culls.
    #[cfg(feature = "cull")]
    culler: Option<Box<crate::cull::Culler>>,
}

impl ViewOrder {
    /// Gives `spec` its order, less whatever is culled.
    #[cfg_attr(not(feature = "cull"), expect(unused_variables, reason = "only culling asks what is in sight"))]
    pub fn prepare<'a, F: Family>(
        &'a mut self,
        frame: &mut Frame<'_>,
        slots: &mut Slots<F>,
        source: &mut impl OrderSource<F>,
        sight: Sight<'_, impl Fn(&Slots<F>, usize) -> bool>,
        spec: DrawSpec<'a>,
    ) -> Result<DrawSpec<'a>, DrawError> {
        slots.prepare_hooks();
        #[cfg(feature = "cull")]
        if crate::cull::is_wanted(frame.gpu(), slots, &sight.shows, self.culler.is_some()) {
            let sight = Sight { pass: sight.pass, scissor: sight.scissor, shows: () };
            let (order, tally) = self.culler.get_or_insert_default().cull(frame, slots, source, sight, &spec)?;
            return Ok(DrawSpec { tally: Some(tally), ..spec.order(Some(self.order.insert(order))) });
        } else {
            self.culler = None;
        }
        self.order = source.order(frame, slots)?;
        Ok(spec.order(self.order.as_ref()))
    }
}
