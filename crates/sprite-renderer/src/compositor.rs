//! Where a renderer hands over a draw that has groups in it. The compositor comes with the first group that a program makes.

use spriggan_engine_core::{Color, Frame, LendMut, PassInfo, Resource, wgpu};
use spriggan_sprite_2d::{LayerSlots, Screen};
use spriggan_sprite_pipeline::DrawError;

use crate::draw_list::DrawList;

/// Draws layers, and the groups among them, for one view.
pub trait Compositor: Resource {
    /// Does all the offscreen work. `background` is what the renderer clears to, if it is the first on its target.
    fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        view: (&Screen, Option<Color>),
        layers: &mut dyn LendMut<LayerSlots>,
    ) -> Result<(), DrawError>;

    /// Draws what was last prepared.
    fn render(&self, pass: &mut wgpu::RenderPass<'_>);

    /// Takes the place of `prepare` in a draw that has no group. Returns whether it has nothing left that is worth keeping.
    fn rest(&mut self) -> bool;
}

/// The extension of a layer that only a compositor can draw, with a way to make one.
#[derive(Debug, Default)]
pub struct Composited(pub Option<fn() -> Box<dyn Compositor>>);

/// What a renderer has prepared, with groups or without.
#[derive(Default)]
pub(crate) struct Prepared {
    plain: DrawList,
    compositor: Option<Box<dyn Compositor>>,
}

impl Prepared {
    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        view: (&Screen, Option<Color>),
        layers: &mut dyn LendMut<LayerSlots>,
    ) -> Result<(), DrawError> {
        let mut make = None;
        layers.lend(&mut |layer| make = make.or_else(|| layer.extension::<Composited>()?.0));
        let Some(make) = make else {
            self.compositor.take_if(|compositor| compositor.rest());
            return self.plain.prepare(frame, pass, view, layers);
        };
        self.plain.prepare(frame, pass, view, &mut ())?;
        self.compositor.get_or_insert_with(make).prepare(frame, pass, view, layers)
    }

    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.plain.render(pass);
        self.compositor.iter().for_each(|compositor| compositor.render(pass));
    }
}

impl std::fmt::Debug for Prepared {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.plain.fmt(f)
    }
}
