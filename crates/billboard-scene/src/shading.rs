//! Which shader and pipeline a system needs in a view. One that is unlit, unfogged and all alike takes the same plain
//! path as a 2D layer.

use spriggan_billboard::{BillboardSlots, Mixing, Remainder};
use spriggan_engine_core::{
    Alpha, DepthUse,
    wgpu::{BlendComponent, BlendState},
};
use spriggan_scene::ViewInfo;
use spriggan_shaders as wgsl;
use spriggan_sprite_atlas::Filter;
use spriggan_sprite_pipeline::{ContextWgsl, DrawSpec};
use spriggan_sprite_store::Blend;

/// A covered sample takes the colour whole. Its alpha is laid over the target's, to leave no hole in that.
const COVERING: Blend = Blend::Custom {
    state: BlendState { color: BlendComponent::REPLACE, alpha: BlendComponent::OVER },
    source: Alpha::Straight,
};

/// Bits of `OPTIONS`.
const SOLID_ONLY: u32 = 64;
const FADED_ONLY: u32 = 128;

/// The first six are the bits of `OPTIONS` in `place_billboard.wgsl`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) biased: bool,
    pub(crate) upright_depth: bool,
    pub(crate) lit: bool,
    pub(crate) fogged: bool,
    pub(crate) nearest: bool,
    pub(crate) covers: bool,
    pub(crate) cuts: bool,
    pub(crate) picks: bool,
    pub(crate) own_orientations: bool,
    pub(crate) own_styles: bool,
    pub(crate) is_far: bool,
}

impl Options {
    pub(crate) fn wgsl(self) -> ContextWgsl {
        let mut context = ContextWgsl::new(wgsl::PLACE_BILLBOARD);
        let bits = [self.biased, self.upright_depth, self.lit, self.fogged, self.nearest, self.covers];
        context.options = bits.into_iter().rfold(0, |higher, bit| higher << 1 | u32::from(bit));
        context.library = [
            wgsl::SCENE,
            if self.own_orientations { wgsl::BASIS_OWN } else { wgsl::BASIS_SHARED },
            if self.own_styles { wgsl::STYLE_OWN } else { wgsl::STYLE_SHARED },
            if self.is_far { wgsl::ANCHOR_FAR } else { wgsl::ANCHOR_NEAR },
        ];
        if self.cuts || self.own_styles {
            context.keep = wgsl::KEEP_CUTOUT;
        }
        match self.picks {
            true => context.stages(wgsl::STAGES_PICKED),
            false if self.lit || self.fogged || self.own_styles => context.stages(wgsl::STAGES_LIT),
            false => context,
        }
    }
}

pub(crate) fn spec<'a>(slots: &BillboardSlots, view: &ViewInfo, view_bytes: &'a [u8]) -> DrawSpec<'a> {
    let (system, mixing, sampling) = (&slots.family, Mixing::of(slots), slots.sampling());
    let (picks, is_cutout) = (view.pick_id().is_some(), system.cutoff.is_some());
    let shows_color = view.pass().has_color() && !picks;
    let by_coverage = is_cutout && system.alpha_to_coverage && shows_color && view.pass().samples > 1;
    let cutoff = system.cutoff.filter(|_| !by_coverage);
    let options = Options {
        biased: system.depth_bias != 0.0 || system.upright_depth || view.depth_nudge(1.0) != 0.0,
        upright_depth: system.upright_depth,
        lit: system.lit && shows_color,
        fogged: system.fogged && view.has_fog() && shows_color,
        nearest: mixing.shading && sampling.filter == Filter::Nearest,
        covers: by_coverage || !matches!(slots.blend, Blend::Additive | Blend::OneOne | Blend::Multiply),
        cuts: cutoff.is_some(),
        picks,
        own_orientations: mixing.orientation,
        own_styles: mixing.shading,
        is_far: !slots.attributes::<Remainder>().is_empty(),
    };

    let depth = if is_cutout { DepthUse::TestAndWrite } else { DepthUse::Test };
    let mut spec = DrawSpec::new(wgsl::PLACE_BILLBOARD, view_bytes).depth(depth);
    spec.wgsl = options.wgsl();
    spec.kept_alpha.start = cutoff.unwrap_or(-1.0);
    spec.blend = if picks { Some(Blend::Opaque) } else { by_coverage.then_some(COVERING) };
    spec.alpha_to_coverage = by_coverage;
    spec.sampling = Some(if mixing.shading { sampling.filter(Filter::Linear) } else { sampling });
    spec.keeps_coverage = is_cutout;
    spec
}

/// Parts a draw of cut-outs into one of those that are solid, and one that blends those that are faded.
pub(crate) fn split(whole: DrawSpec<'_>) -> (DrawSpec<'_>, DrawSpec<'_>) {
    let (mut solid, mut faded) = (whole.clone(), whole.depth(DepthUse::Test));
    solid.wgsl.options |= SOLID_ONLY;
    faded.wgsl.options |= FADED_ONLY;
    // A pixel has too few samples to fade by.
    (faded.alpha_to_coverage, faded.blend) = (false, None);
    (solid, faded)
}
