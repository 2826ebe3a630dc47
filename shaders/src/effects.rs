//! The hooks of the sprite effects.
