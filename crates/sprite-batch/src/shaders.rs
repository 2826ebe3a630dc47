//! Custom shaders in a batch.

use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::Duration,
};

use spriggan_engine_core::Tick;
use spriggan_sprite_2d::Layer;
use spriggan_sprite_shader::{Shaded, SpriteShader};
use spriggan_sprite_store::SpriteError;

use crate::{Batch, state::State};

/// Names one shader of one [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShaderId {
    batch: u32,
    number: u16,
}

#[derive(Debug)]
struct Added {
    shader: SpriteShader,
    params: [f32; 4],
    /// Changes with the shader, and is never the same in two batches.
    version: u32,
}

#[derive(Debug)]
pub(crate) struct Shaders {
    batch: u32,
    added: Vec<Added>,
    time: Duration,
}

fn unique() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Relaxed)
}

impl Shaders {
    pub(crate) fn new() -> Self {
        Self { batch: unique(), added: Vec::new(), time: Duration::ZERO }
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
        layer.set_shader_params(added.params)?;
        layer.set_shader_time(self.time)
    }
}

#[inline]
fn check_finite(numbers: [f32; 4]) -> Result<(), SpriteError> {
    SpriteError::check_finite(numbers.iter().all(|number| number.is_finite()), "shader's input")
}

/// # Custom shaders
impl Batch {
    /// Adds a shader for [sprites](crate::Batched::shader) to use. Among sprites that tie, those with none are drawn
    /// first, and the others as their shaders were added.
    pub fn add_shader(&mut self, shader: &SpriteShader) -> Result<ShaderId, SpriteError> {
        let Shaders { batch, added, .. } = &mut self.shaders;
        if added.len() == State::MAX_SHADERS {
            return Err(SpriteError::OutOfRange("number of shaders"));
        }
        added.push(Added { shader: shader.clone(), params: [0.0; 4], version: unique() });
        Ok(ShaderId { batch: *batch, number: added.len() as u16 - 1 })
    }

    /// Puts another shader in the place of one, and keeps its params.
    pub fn replace_shader(&mut self, shader: ShaderId, with: &SpriteShader) -> Result<(), SpriteError> {
        let added = self.shaders.get_mut(shader)?;
        (added.shader, added.version) = (with.clone(), unique());
        Ok(())
    }

    /// Sets a shader's `in.params`.
    pub fn set_shader_params(&mut self, shader: ShaderId, params: impl Into<[f32; 4]>) -> Result<(), SpriteError> {
        let params = params.into();
        check_finite(params)?;
        self.shaders.get_mut(shader).map(|added| added.params = params)
    }

    /// Moves its shaders' `in.time` on, on the game's clock.
    pub fn advance(&mut self, tick: impl Into<Tick>) {
        self.shaders.time = self.shaders.time.saturating_add(tick.into().delta);
    }
}
