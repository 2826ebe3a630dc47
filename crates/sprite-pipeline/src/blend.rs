use spriggan_engine_core::{
    Alpha,
    wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState},
};
use spriggan_sprite_store::Blend;

/// A blend mode in the pipeline's terms.
pub(crate) struct Blending {
    pub(crate) state: Option<BlendState>,
    /// What the shader must output.
    pub(crate) source: Alpha,
    /// Whether alpha has no say in the colour drawn, so that opacity must scale the colour itself.
    fades_color: bool,
}

impl Blending {
    pub(crate) fn of(blend: Blend) -> Self {
        use BlendFactor::{Dst, One, OneMinusSrcAlpha, Zero};
        let sum = |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
        // Light covers nothing, so it leaves the alpha alone. That makes it the same through a clear texture.
        let add = BlendState { color: sum(One, One), alpha: sum(Zero, One) };
        let (state, source) = match blend {
            Blend::Additive => (Some(add), Alpha::Premultiplied),
            Blend::OneOne => (Some(add), Alpha::Straight),
            Blend::Multiply => {
                (Some(BlendState { color: sum(Dst, Zero), alpha: sum(One, OneMinusSrcAlpha) }), Alpha::Premultiplied)
            }
            Blend::Opaque => (None, Alpha::Straight),
            Blend::Custom { state, source } => (Some(state), source),
            _ => (Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING), Alpha::Premultiplied),
        };
        Self { state, source, fades_color: source == Alpha::Premultiplied || blend == Blend::OneOne }
    }

    /// What the shader's output is multiplied by at this opacity.
    pub(crate) fn fade(&self, opacity: f32) -> [f32; 4] {
        let color = if self.fades_color { opacity } else { 1.0 };
        [color, color, color, opacity]
    }
}
