use spriggan_engine_core::ShaderSource;
use spriggan_sprite_pipeline::{ContextWgsl, QuadShader};
use spriggan_sprite_store::{Family, ShaderHook, Slots};

use crate::{ShaderError, check::validate, matrix_stores};

/// The method that this crate adds to a [`ShaderHook`].
pub trait CheckHook: Sized {
    /// Checks its WGSL, with no GPU, for the columns that `slots` has. Unchecked, a mistake fails the first draw, and is
    /// reported in the terms of the whole module.
    ///
    /// # Errors
    ///
    /// The WGSL is wrong, at this line and column of the hook's own text, or DirectX 12 would get it wrong.
    fn checked<F: Family>(self, slots: &Slots<F>) -> Result<Self, ShaderError>;
}

impl CheckHook for ShaderHook {
    fn checked<F: Family>(self, slots: &Slots<F>) -> Result<Self, ShaderError> {
        let mut context =
            ContextWgsl::new(spriggan_shaders::PLACE_NOWHERE).stages(spriggan_shaders::HOOKED_PATH.no_stages);
        let is_flat = size_of::<F::Position>() == size_of::<[f32; 2]>();
        context.library[0] = if is_flat { "alias Position = vec2f;" } else { "alias Position = vec3f;" };
        let columns: Vec<_> = slots.gpu_columns().map(|column| (column.name, column.stride)).collect();
        let module = QuadShader::sample(context, &columns, std::slice::from_ref(&self)).wgsl();

        let start = module.find('\n').map_or(0, |first_line| first_line + 1);
        let own = start..start + self.source.len();
        let (parsed, info) = validate(&module, own.clone()).map_err(|(offset, message)| {
            ShaderError::at(&self.source, offset.unwrap_or(self.source.trim_end().len()), message)
        })?;
        let text = matrix_stores::rewrite(&module[..own.end], &parsed, &info)
            .map_err(|offset| ShaderError::at(&self.source, offset - start, matrix_stores::CANNOT_REWRITE))?;
        let mut hook = self;
        hook.source = text[start..].into();
        Ok(hook)
    }
}
