//! Custom shaders in a batch.

use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::Duration,
};

use spriggan_sprite_2d::Layer;
#[cfg(feature = "shader-params")]
use spriggan_sprite_shader::{ParamValue, Params, ShaderError};
use spriggan_sprite_shader::{Shaded, SpriteShader};
use spriggan_sprite_store::SpriteError;

use crate::state::State;

/// Names one shader of one [`Batch`](crate::Batch).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShaderId {
    batch: u32,
    number: u16,
}

#[derive(Debug)]
struct Added {
    shader: SpriteShader,
    params: [f32; 4],
    #[cfg(feature = "shader-params")]
    named: Params,
    /// Changes with the shader, and is never the same in two batches.
    version: u32,
}

#[derive(Debug)]
pub(crate) struct Shaders {
    batch: u32,
    added: Vec<Added>,
    pub(crate) time: Duration,
}

fn unique() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Relaxed)
}

impl Shaders {
    pub(crate) fn new() -> Self {
        Self { batch: unique(), added: Vec::new(), time: Duration::ZERO }
    }

    pub(crate) fn add(&mut self, shader: &SpriteShader) -> Result<ShaderId, SpriteError> {
        if self.added.len() == State::MAX_SHADERS {
            return Err(SpriteError::OutOfRange("number of shaders"));
        }
        self.added.push(Added {
            shader: shader.clone(),
            params: [0.0; 4],
            #[cfg(feature = "shader-params")]
            named: shader.params().clone(),
            version: unique(),
        });
        Ok(ShaderId { batch: self.batch, number: self.added.len() as u16 - 1 })
    }

    pub(crate) fn replace(&mut self, shader: ShaderId, with: &SpriteShader) -> Result<(), SpriteError> {
        let added = self.get_mut(shader)?;
        #[cfg(feature = "shader-params")]
        {
            added.named = with.params().carried_over_from(&added.named);
        }
        (added.shader, added.version) = (with.clone(), unique());
        Ok(())
    }

    pub(crate) fn set_params(&mut self, shader: ShaderId, params: [f32; 4]) -> Result<(), SpriteError> {
        check_finite(params)?;
        self.get_mut(shader).map(|added| added.params = params)
    }

    #[cfg(feature = "shader-params")]
    pub(crate) fn set_param(
        &mut self,
        shader: ShaderId,
        name: &str,
        value: &dyn ParamValue,
    ) -> Result<(), ShaderError> {
        let foreign = |_| ShaderError::Param { name: name.into(), problem: "is of another batch's shader".into() };
        self.get_mut(shader).map_err(foreign)?.named.set(name, value)
    }

    /// The number of a sprite's shader.
    #[inline]
    pub(crate) fn check(&self, shader: Option<ShaderId>, value: [f32; 4]) -> Result<Option<u16>, SpriteError> {
        check_finite(value)?;
        shader.map(|shader| self.number(shader)).transpose()
    }

    #[inline]
    fn number(&self, shader: ShaderId) -> Result<u16, SpriteError> {
        if shader.batch == self.batch { Ok(shader.number) } else { Err(SpriteError::ForeignShader) }
    }

    fn get_mut(&mut self, shader: ShaderId) -> Result<&mut Added, SpriteError> {
        self.number(shader).map(|number| &mut self.added[usize::from(number)])
    }

    /// Brings a layer that has `version` of a shader up to date.
    pub(crate) fn apply(&self, number: usize, layer: &mut Layer, version: &mut Option<u32>) -> Result<(), SpriteError> {
        let added = &self.added[number];
        if version.replace(added.version) != Some(added.version) {
            layer.set_shader(&added.shader);
        }
        #[cfg(feature = "shader-params")]
        spriggan_sprite_shader::set_params(layer.slots_mut(), &added.named);
        layer.set_shader_params(added.params)?;
        layer.set_shader_time(self.time)
    }
}

#[inline]
fn check_finite(numbers: [f32; 4]) -> Result<(), SpriteError> {
    SpriteError::check_finite(numbers.iter().all(|number| number.is_finite()), "shader's input")
}
