use std::time::Duration;

use spriggan_sprite_store::{Family, SpriteError, SpriteKey, Store, Table, Tracked, Twin};

use crate::{
    SpriteShader,
    inputs::{InputRow, Inputs, Value, update_table},
    shader::HOOK,
};

const NO_SHADER: SpriteError = SpriteError::NotEnabled("a custom shader");

/// The methods that custom shaders add to a layer. All but the first two fail while it has no shader, and the setters
/// refuse numbers that are not finite.
pub trait Shaded {
    /// Draws with `shader`. In place of another, it keeps the time, the params and the sprites' values.
    fn set_shader(&mut self, shader: &SpriteShader);

    /// Goes back to plain drawing, and forgets those. Returns whether there was a shader.
    fn remove_shader(&mut self) -> bool;

    /// The layer's `in.params`.
    fn shader_params(&self) -> Result<[f32; 4], SpriteError>;

    /// Sets the layer's `in.params`.
    fn set_shader_params(&mut self, params: impl Into<[f32; 4]>) -> Result<(), SpriteError>;

    /// The layer's `in.time`, which its `advance` moves on the game's clock.
    fn shader_time(&self) -> Result<Duration, SpriteError>;

    /// Sets the layer's `in.time`.
    fn set_shader_time(&mut self, time: Duration) -> Result<(), SpriteError>;

    /// A sprite's `in.value`.
    fn shader_value(&self, sprite: impl SpriteKey) -> Result<[f32; 4], SpriteError>;

    /// Sets a sprite's `in.value`.
    fn set_shader_value(&mut self, sprite: impl SpriteKey, value: impl Into<[f32; 4]>) -> Result<(), SpriteError>;
}

impl<F: Family, T> Shaded for Store<F, T> {
    fn set_shader(&mut self, shader: &SpriteShader) {
        let slots = self.slots_mut();
        if slots.extension::<Inputs>().is_none() {
            slots.extension_or_default::<Inputs>().time_set.1 = slots.elapsed();
            update_table(slots);
        }
        if shader.reads_values {
            slots.column_or_default::<Tracked<Value>>();
        }
        slots.set_hook(shader.hook.clone().twin(&const { Twin::<F> { prepare: Some(update_table), ..Twin::NONE } }));
    }

    fn remove_shader(&mut self) -> bool {
        let slots = self.slots_mut();
        slots.remove_extension::<Inputs>();
        slots.remove_column::<Table<InputRow>>();
        slots.remove_column::<Tracked<Value>>();
        slots.remove_hook(HOOK)
    }

    fn shader_params(&self) -> Result<[f32; 4], SpriteError> {
        self.slots().extension::<Inputs>().map(|inputs| inputs.params).ok_or(NO_SHADER)
    }

    fn set_shader_params(&mut self, params: impl Into<[f32; 4]>) -> Result<(), SpriteError> {
        let params = finite(params.into())?;
        self.slots_mut().extension_mut::<Inputs>().map(|inputs| inputs.params = params).ok_or(NO_SHADER)
    }

    fn shader_time(&self) -> Result<Duration, SpriteError> {
        self.slots().extension::<Inputs>().map(|inputs| inputs.time(self.slots())).ok_or(NO_SHADER)
    }

    fn set_shader_time(&mut self, time: Duration) -> Result<(), SpriteError> {
        let time_set = (time, self.slots().elapsed());
        self.slots_mut().extension_mut::<Inputs>().map(|inputs| inputs.time_set = time_set).ok_or(NO_SHADER)
    }

    fn shader_value(&self, sprite: impl SpriteKey) -> Result<[f32; 4], SpriteError> {
        self.slots().extension::<Inputs>().ok_or(NO_SHADER)?;
        Ok(self.slots().attribute::<Value>(self.index_of(sprite)?).0)
    }

    fn set_shader_value(&mut self, sprite: impl SpriteKey, value: impl Into<[f32; 4]>) -> Result<(), SpriteError> {
        self.slots().extension::<Inputs>().ok_or(NO_SHADER)?;
        let (index, value) = (self.index_of(sprite)?, finite(value.into())?);
        self.slots_mut().set_attribute(index, Value(value));
        Ok(())
    }
}

fn finite(numbers: [f32; 4]) -> Result<[f32; 4], SpriteError> {
    numbers.iter().all(|number| number.is_finite()).then_some(numbers).ok_or(SpriteError::NotFinite("shader's input"))
}
