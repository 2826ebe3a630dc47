//! Where one node is drawn. A viewport puts it in its place on a sheet, so its layers see the same pass and the same view wherever
//! that is: a group that moves uploads nothing for them, and the groups of one layer share a pipeline and its uniforms.

use spriggan_engine_core::{
    Frame, PassInfo, PixelRect, UVec2,
    glam::{Affine2, IVec2},
};
use spriggan_sprite_2d::{LayerSlots, Screen, View};
use spriggan_sprite_filter::Area;
use spriggan_sprite_pipeline::DrawError;
use spriggan_sprite_renderer::{FlatView, LayerDraw};

use crate::{
    plan::{Outer, Plan},
    sheet::Sheet,
    steps::Step,
};

pub(crate) struct Cell {
    pub(crate) node: usize,
    pub(crate) area: Area,
    /// It has the size of `spanned`.
    pub(crate) pass: PassInfo,
    /// The pixels that clip space stands for: the target's, unless the area reaches past those.
    spanned: Area,
    /// The area's first texel on its sheet, unless it is drawn in the renderer's own pass.
    pub(crate) origin: Option<UVec2>,
    used_depths: usize,
}

impl Cell {
    /// The root, in the renderer's own pass.
    pub(crate) fn outermost(plan: &Plan, outer: Outer<'_>) -> Self {
        Self {
            node: 0,
            area: plan.nodes[0].area,
            pass: *outer.pass,
            spanned: outer.target().into(),
            origin: None,
            used_depths: 0,
        }
    }

    pub(crate) fn on_sheet(plan: &Plan, outer: Outer<'_>, node: usize, (sheet, origin): (&Sheet, UVec2)) -> Self {
        let (area, target, mut pass) = (plan.nodes[node].area, Area::from(outer.target()), sheet.pass);
        let spanned = if area.union(target) == target { target } else { area };
        (pass.size, pass.stands_for) = (spanned.size(), Some((area.min - origin.as_ivec2(), outer.pass.size)));
        Self { node, area, pass, spanned, origin: Some(origin), used_depths: 0 }
    }

    /// What a pass on its sheet must do before it draws here.
    pub(crate) fn entry(&self) -> Option<Step> {
        let origin = self.origin?;
        let corner = origin.as_ivec2() + self.spanned.min - self.area.min;
        Some(Step::Enter {
            viewport: (corner.as_vec2(), self.spanned.size().as_vec2()),
            scissor: PixelRect::new(origin, self.area.size()),
        })
    }

    /// From the view's pixels to the pass's.
    pub(crate) fn shift(&self) -> IVec2 {
        -self.spanned.min
    }

    /// Only a hook that runs for each pixel can tell where on the sheet that is.
    pub(crate) fn pass_for(&self, layer: &LayerSlots) -> PassInfo {
        let mut pass = self.pass;
        if !layer.hooks().iter().any(|hook| hook.texel || hook.color) {
            pass.stands_for = pass.stands_for.map(|(_, size)| (IVec2::ZERO, size));
        }
        pass
    }

    /// What a layer is drawn through, and what then moves it into place.
    pub(crate) fn lens(&self, (camera, moved): (View, Affine2)) -> (Screen, Affine2) {
        let mut screen = Screen::from(camera);
        screen.clip = Some(PixelRect::new((self.area.min + self.shift()).as_uvec2(), self.area.size()));
        (screen, Affine2::from_translation(self.shift().as_vec2()) * moved)
    }

    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        draw: &mut LayerDraw,
        layer: &mut LayerSlots,
        lens: (View, Affine2),
    ) -> Result<(), DrawError> {
        let (screen, moved) = self.lens(lens);
        draw.take_depths(layer, &mut self.used_depths)?;
        draw.prepare(frame, &self.pass_for(layer), (&screen, |view: FlatView| view.moved(moved)), layer)
    }
}
