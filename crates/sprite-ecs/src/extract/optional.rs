//! Components whose features may be off. No entity has a stand-in.

#[cfg(feature = "animation")]
pub(super) use spriggan_sprite_animation::Animation;
#[cfg(feature = "shader")]
pub(super) use {crate::ShaderValue, spriggan_sprite_batch::ShaderId};

#[cfg(not(feature = "animation"))]
pub(super) struct Animation<F>(F);

#[cfg(not(feature = "animation"))]
impl<F> Animation<F> {
    pub(super) fn frame(&self) -> &F {
        &self.0
    }
}

#[cfg(not(feature = "shader"))]
pub(super) enum ShaderId {}
#[cfg(not(feature = "shader"))]
pub(super) enum ShaderValue {}
