//! One pass of a filter: a shader that reads up to three pictures, and makes another.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use spriggan_engine_core::{
    Color, ColorSpace, DrawState, Frame, Pipeline, ShaderSource, UVec2, Uniforms, Vec2,
    glam::{Affine2, Vec4},
    wgpu,
};
use spriggan_shaders as wgsl;
use spriggan_sprite_pipeline::{DrawError, GpuAtlas};

use crate::{Area, ColorFormat, Picture, PictureUniform, Pool, Reused, picture::Grid, textures::Textures};

/// What a view keeps for its filters from frame to frame.
#[derive(Debug, Default)]
pub struct Passes {
    /// Their textures, and those of its groups.
    pub pool: Pool,
    draws: Reused<(Uniforms, Pipeline<PassShader>)>,
}

impl Passes {
    /// Ends a draw, and lets go of what it did not use. Returns whether it has no texture left.
    pub fn finish(&mut self) -> bool {
        self.draws.finish(|(_, pipeline)| pipeline.release());
        self.pool.age()
    }
}

/// One group's filters at work.
#[derive(Debug)]
pub struct Filtering<'a, 'f> {
    /// Where their passes go.
    pub frame: &'a mut Frame<'f>,
    /// What those need.
    pub passes: &'a mut Passes,
    /// Of the pictures that they make.
    pub format: ColorFormat,
    /// From the group's units to the view's pixels.
    pub to_pixels: Affine2,
    /// The viewport.
    pub view: Area,
    /// The pixels that they are to make.
    pub area: Area,
}

/// The start of `Uniforms` in `filter_pass.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    to_pixel: [Vec2; 2],
    inputs: [PictureUniform; 3],
}

/// What one pass runs.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    pub(crate) wgsl: &'static str,
    pub(crate) textures: Option<&'a Textures>,
    pub(crate) values: &'a [u8],
}

impl<'a> Pass<'a> {
    pub(crate) fn new(wgsl: &'static str, values: &'a [Vec4]) -> Self {
        Self { wgsl, textures: None, values: bytemuck::cast_slice(values) }
    }

    pub(crate) fn reading(self, textures: &'a Textures) -> Self {
        Self { textures: Some(textures), ..self }
    }
}

impl Filtering<'_, '_> {
    /// How many pixels a unit takes, on average over all directions.
    pub(crate) fn zoom(&self) -> f32 {
        self.to_pixels.matrix2.determinant().abs().sqrt()
    }

    /// The viewport's corner and size.
    pub(crate) fn viewport(&self) -> [Vec2; 2] {
        [self.view.min.as_vec2(), self.view.size().as_vec2()]
    }

    /// Its area of a picture, in a texture of its own.
    pub fn copy(&mut self, picture: &Picture) -> Result<Picture, DrawError> {
        self.run(Pass::new(wgsl::FILTER_COPY, &[]), &[picture])
    }

    /// Runs a pass for each pixel of its area.
    pub(crate) fn run(&mut self, pass: Pass<'_>, inputs: &[&Picture]) -> Result<Picture, DrawError> {
        self.run_on(Grid { area: self.area, scale: 1 }, pass, inputs)
    }

    pub(crate) fn run_on(&mut self, grid: Grid, pass: Pass<'_>, inputs: &[&Picture]) -> Result<Picture, DrawError> {
        let Self { frame, passes: Passes { pool, draws }, format, .. } = self;
        let (gpu, size) = (frame.gpu(), grid.texels());
        let texture = pool.take(gpu, size, format.texture())?;

        let (mut own, mut texture_kinds) = (ArrayVec::new(), 0);
        for named in pass.textures.iter().flat_map(|textures| &textures.named) {
            GpuAtlas::bind_shader_texture(frame, named, &mut own, &mut texture_kinds)?;
        }
        let added = pass.textures.map(|textures| Arc::clone(&textures.wgsl));
        let shader = PassShader { wgsl: pass.wgsl, added, space: format.space, texture_kinds };

        let draw = draws.take();
        let (uniforms, pipeline) = &mut draws.all[draw];
        let inputs = [0, 1, 2].map(|index| *inputs.get(index).unwrap_or(&inputs[0]));
        let to_pixel = [Vec2::splat(grid.scale as f32), grid.area.min.as_vec2()];
        let header = Header { to_pixel, inputs: inputs.map(Picture::uniform) };
        let uniforms = uniforms.write(frame, bytemuck::bytes_of(&header), pass.values)?;
        let [first, second, third] = inputs.map(Picture::bound);
        let shared = [uniforms.into(), Picture::sampler(gpu)?, first, second, third];
        pipeline.prepare(gpu, &format.pass(&texture), DrawState::default(), shader, [&shared, &own])?;

        let stats = frame.stats_mut();
        (stats.offscreen_passes, stats.draw_calls) = (stats.offscreen_passes + 1, stats.draw_calls + 1);
        let ops = wgpu::Operations { load: format.space.clear_to(Color::TRANSPARENT), store: wgpu::StoreOp::Store };
        let color =
            wgpu::RenderPassColorAttachment { view: &texture.view, depth_slice: None, resolve_target: None, ops };
        let mut pass = frame.render_pass(color, None);
        if pipeline.bind(&mut pass) {
            pass.set_scissor_rect(0, 0, size.x, size.y);
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        Ok(Picture { texture, origin: UVec2::ZERO, grid })
    }
}

/// Two values, for `mapped`.
pub(crate) fn mapping(Affine2 { matrix2, translation }: Affine2) -> [Vec4; 2] {
    [matrix2.to_cols_array().into(), translation.extend(0.0).extend(0.0)]
}

/// A value, for `from_srgb`.
pub(crate) fn srgb(color: Color) -> Vec4 {
    ColorSpace::Gamma.decode(color).into()
}

#[derive(Debug, PartialEq)]
struct PassShader {
    wgsl: &'static str,
    added: Option<Arc<str>>,
    space: ColorSpace,
    texture_kinds: u32,
}

impl ShaderSource for PassShader {
    fn wgsl(&self) -> String {
        let (is_linear, kinds) = (self.space == ColorSpace::Linear, self.texture_kinds);
        // naga does not apply this rule, and Chromium would refuse a custom filter that every other platform draws.
        let head = format!(
            "diagnostic(off,derivative_uniformity);const LINEAR_TARGET={is_linear};const TEXTURE_KINDS={kinds}u;\n"
        );
        let added = self.added.as_deref().unwrap_or("fn name_textures(){}");
        [&head, wgsl::COLOR, wgsl::PICTURE, wgsl::FILTER_PASS, self.wgsl, added].concat()
    }
}

#[cfg(test)]
mod tests {
    use spriggan_sprite_atlas::Atlas;
    use spriggan_test_kit::{Wgsl, assert_layout};

    use super::*;

    fn validate(wgsl: &'static str, textures: Option<&Textures>) -> Wgsl {
        let added = textures.map(|textures| Arc::clone(&textures.wgsl));
        Wgsl::validate(&PassShader { wgsl, added, space: ColorSpace::Linear, texture_kinds: 2 }.wgsl())
    }

    #[test]
    fn every_pass_translates_for_every_backend() {
        for plain in [
            wgsl::FILTER_BLUR,
            wgsl::FILTER_BRIGHT,
            wgsl::FILTER_BLOOM,
            wgsl::FILTER_SHADOW,
            wgsl::FILTER_MATRIX,
            wgsl::FILTER_PIXELATE,
            wgsl::FILTER_VIGNETTE,
            wgsl::FILTER_TONE_MAP,
        ] {
            validate(plain, None);
        }
        validate(wgsl::FILTER_LOOKUP, Some(&Textures::one("table", &Atlas::new())));
        validate(wgsl::FILTER_DISPLACE, Some(&Textures::one("map", &Atlas::new())));
        let copy = validate(wgsl::FILTER_COPY, None);
        assert_layout!(copy, "Picture", PictureUniform { map, bounds });
    }
}
