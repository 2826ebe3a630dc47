use bytemuck::{Pod, Zeroable};
use spriggan::{
    Color, DepthUse, DrawError, DrawState, Frame, FrameId, LayerSlots, Vec2,
    extend::{
        AtlasWgsl, Draw, DrawSlot, Drawable, Element, GpuArray, GpuAtlas, LayerView, Pipeline, ShaderSource, Uniforms,
    },
    wgpu,
};

/// A drawable: one picture, stretched along the path through its layer's sprites.
#[derive(Debug)]
pub struct Ribbon {
    /// A frame of the layer's atlas. Its left edge is at the first sprite.
    pub frame: FrameId,
    /// How wide the ribbon is, in the layer's units.
    pub width: f32,
    /// What the picture is multiplied by.
    pub tint: Color,
    /// Every view reads the same copy of the path.
    points: GpuArray,
}

impl Ribbon {
    /// A ribbon with these settings.
    pub fn new(frame: FrameId, width: f32, tint: Color) -> Self {
        Self { frame, width, tint, points: GpuArray::default() }
    }
}

/// `Ribbon` in `ribbon.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct RibbonUniform {
    origin: Vec2,
    to_clip: [f32; 6],
    tint: Color,
    frame: u32,
    last_point: u32,
    width: f32,
    opacity: f32,
}

/// Only the way that the device keeps the atlas and its arrays changes the shader's text.
#[derive(PartialEq)]
struct RibbonShader(AtlasWgsl);

impl ShaderSource for RibbonShader {
    fn wgsl(&self) -> String {
        // Group 0 is the atlas, which supplies `atlas_color` and `from_srgb`. The array supplies `points`.
        self.0.text() + &self.0.array([1, 1], "points", Element::Vec2) + include_str!("ribbon.wgsl")
    }
}

/// One ribbon in one view.
#[derive(Default)]
struct RibbonDraw {
    uniforms: Uniforms,
    pipeline: Pipeline<RibbonShader>,
    segments: u32,
}

impl Drawable for Ribbon {
    fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        view: &LayerView<'_>,
        layer: &mut LayerSlots,
        slot: &mut DrawSlot,
    ) -> Result<(), DrawError> {
        if layer.len() < 2 {
            slot.clear();
            return Ok(());
        }

        let draw = slot.get::<RibbonDraw>();
        draw.segments = layer.len() as u32 - 1;
        let uniform = RibbonUniform {
            origin: view.origin(),
            to_clip: view.to_clip().to_cols_array(),
            tint: self.tint,
            frame: layer.atlas().index_of(self.frame)?,
            last_point: draw.segments,
            width: self.width,
            opacity: layer.opacity,
        };
        let atlas = GpuAtlas::new(frame, view.pass(), layer.atlas(), layer.sampling())?;
        atlas.check([uniform.frame])?;
        let own = [
            draw.uniforms.write(frame, bytemuck::bytes_of(&uniform), &[])?.into(),
            self.points.update(frame, &[layer.positions().for_gpu("points")])?.into(),
        ];
        let state = DrawState::new(Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING), DepthUse::Ignore);
        draw.pipeline.prepare(
            frame.gpu(),
            view.pass(),
            state,
            RibbonShader(atlas.wgsl()),
            [&atlas.bindings(), &own],
        )?;
        frame.stats_mut().draw_calls += 1;
        Ok(())
    }
}

impl Draw for RibbonDraw {
    fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        if self.pipeline.bind(pass) {
            pass.draw(0..6 * self.segments, 0..1);
        }
    }
}
