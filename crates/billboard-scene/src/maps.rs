//! Lit billboards that have normal or emissive maps, or a shader that asks for the light.

use spriggan_billboard::{BillboardSlots, Mixing};
use spriggan_scene::ViewInfo;
use spriggan_shaders as wgsl;
use spriggan_sprite_pipeline::{DrawSpec, LightSpec, needs_light_hooks};

/// If a system is such, takes the light out of its draw's stages, and returns the hooks that apply it instead.
pub(crate) fn take_light(
    slots: &BillboardSlots,
    view: &ViewInfo,
    spec: &mut DrawSpec<'_>,
) -> Option<LightSpec<'static>> {
    let may_be_lit =
        (slots.family.lit || Mixing::of(slots).shading) && view.pass().has_color() && view.pick_id().is_none();
    (may_be_lit && needs_light_hooks(slots)).then(|| {
        spec.wgsl = spec.wgsl.stages(wgsl::STAGES_FOGGED);
        LightSpec { wgsl: [wgsl::LIGHT_BILLBOARD, "", ""], options: 0, uniforms: &[], data: None, pictures: None }
    })
}
