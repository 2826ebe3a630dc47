use bytemuck::NoUninit;
use spriggan_billboard::{BillboardSlots, Leaderless, Remainder, Spatial, ViewAxes};
use spriggan_engine_core::{
    Frame,
    glam::{DVec3, Vec3, Vec4},
    wgpu,
};
use spriggan_scene::{Draw, ViewInfo, Viewpoint};
use spriggan_sprite_pipeline::{DrawError, Provided, QuadDraw, Sight, ViewOrder};
use spriggan_sprite_store::{Family, ShaderHook};

use crate::{depth_sort::DepthSort, motion::Motion, shading};

const FOLLOWED_HOOK: &str = "followed";
/// A far system's sort keys are measured from the multiple of this that is nearest the camera.
const KEY_GRID: f64 = 1024.0;

/// `System` in `place_billboard.wgsl`.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
pub(crate) struct SystemUniform {
    pub(crate) view_from_world: [Vec4; 3],
    pub(crate) eye: Vec3,
    pub(crate) depth_bias: f32,
    pub(crate) world_eye: Vec3,
    pub(crate) mirror: f32,
    pub(crate) eye_remainder: Vec4,
    pub(crate) basis: [Vec4; 2],
}

impl SystemUniform {
    fn new(system: &Spatial, viewpoint: &Viewpoint) -> Self {
        let view @ ViewAxes { from_world: to_view, mirror, .. } =
            ViewAxes::new(viewpoint.axes().transpose().as_mat3(), viewpoint.is_upside_down());
        // The one subtraction of two large numbers, done in f64. It is all that a moving camera changes.
        let eye = viewpoint.position() - system.origin();
        Self {
            view_from_world: [to_view.x_axis, to_view.y_axis, to_view.z_axis].map(|column| column.extend(0.0)),
            eye: eye.as_vec3(),
            depth_bias: system.depth_bias,
            world_eye: viewpoint.position().as_vec3(),
            mirror,
            eye_remainder: (eye - eye.as_vec3().as_dvec3()).as_vec3().extend(0.0),
            basis: system.orientation.basis(view).map(|side| side.extend(0.0)),
        }
    }
}

/// One system in one view.
#[derive(Debug, Default)]
pub(crate) struct BillboardDraw {
    order: ViewOrder,
    quads: QuadDraw,
    /// Of the cut-outs that are partly faded.
    faded: QuadDraw,
    /// Only while it is blended.
    sort: Option<Box<DepthSort>>,
    view_bytes: Vec<u8>,
}

impl BillboardDraw {
    pub(crate) fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        view: &ViewInfo,
        slots: &mut BillboardSlots,
    ) -> Result<(), DrawError> {
        if !slots.attributes::<Leaderless>().is_empty() && slots.hooks().iter().all(|hook| hook.name != FOLLOWED_HOOK) {
            slots.set_hook(ShaderHook::new(FOLLOWED_HOOK, spriggan_shaders::HOOK_FOLLOWED).vertex());
        }
        let (motion, viewpoint) = (Motion::observe(slots), view.viewpoint());
        bytemuck::bytes_of(&SystemUniform::new(&slots.family, viewpoint)).clone_into(&mut self.view_bytes);
        self.view_bytes.extend_from_slice(view.scene_uniform());
        let spec = shading::spec(slots, view, &self.view_bytes);

        let shows = |slots: &BillboardSlots, slot: usize| {
            let projected = viewpoint.project(slots.family.to_point(slots.positions()[slot]));
            projected.is_some_and(|projected| viewpoint.shows(projected.pixel))
        };
        let sight = Sight { pass: view.pass(), scissor: None, shows };
        let fades =
            slots.family.cutoff.is_some() && view.pass().has_color() && view.pick_id().is_none() && slots.has_faded();
        let spec = if slots.has_order_provider() || (slots.family.cutoff.is_some() && !fades) {
            self.sort = None;
            self.order.prepare(frame, slots, &mut Provided, sight, spec)?
        } else {
            let near = match slots.attributes::<Remainder>() {
                [] => DVec3::ZERO,
                _ => ((viewpoint.position() - slots.family.origin()) / KEY_GRID).round() * KEY_GRID,
            };
            let sort = self.sort.get_or_insert_default().aimed(motion, viewpoint.axes().z_axis.as_vec3(), near);
            self.order.prepare(frame, slots, sort, sight, spec)?
        };
        if !fades {
            self.faded.release();
            return self.quads.prepare(frame, view.pass(), slots, &spec);
        }
        let (solid, faded) = shading::split(spec);
        self.faded.prepare(frame, view.pass(), slots, &faded)?;
        self.quads.prepare(frame, view.pass(), slots, &solid)
    }
}

impl Draw for BillboardDraw {
    fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.quads.render(pass);
    }

    fn render_blended(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.faded.render(pass);
    }
}
