use std::{any::Any, fmt};

use crate::Resource;

/// One item, ready to be drawn in one view.
pub trait Draw: Resource {
    /// Sets its own pipeline and bindings, and draws. It leaves the viewport and the scissor alone.
    fn render(&self, pass: &mut wgpu::RenderPass<'_>);

    /// The same, for the parts that a scene draws later, among the transparent things.
    fn render_blended(&self, pass: &mut wgpu::RenderPass<'_>) {
        let _ = pass;
    }
}

/// Where a view keeps an item's [`Draw`] from frame to frame. Slots go by the order that items are lent in, so one may
/// come back holding another item's.
#[derive(Default)]
pub struct DrawSlot(Option<Box<dyn Draw>>);

impl DrawSlot {
    /// The draw that it holds, which is made now unless it has one of this type.
    pub fn get<D: Draw + Default>(&mut self) -> &mut D {
        self.0.take_if(|held| !(&**held as &dyn Any).is::<D>());
        let held: &mut dyn Any = &mut **self.0.get_or_insert_with(|| Box::<D>::default());
        held.downcast_mut().unwrap_or_else(|| unreachable!("any other type was just replaced"))
    }

    /// Drops it, so that nothing is drawn.
    pub fn clear(&mut self) {
        self.0 = None;
    }

    /// What it holds, if anything.
    pub fn draw(&self) -> Option<&dyn Draw> {
        self.0.as_deref()
    }
}

impl fmt::Debug for DrawSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DrawSlot").field(&self.0.is_some()).finish()
    }
}
