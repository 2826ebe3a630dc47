use glam::UVec2;

use crate::{Color, Frame, GpuError, Lend, LendMut, PassInfo, RenderTexture};

/// One view of some content: it owns a camera and whatever it needs to draw, and borrows the content for a frame.
///
/// [`Frame::draw`] calls the three methods in order. A host that owns the render pass calls the last two itself.
pub trait RenderingContext {
    /// What it draws.
    type Item: ?Sized;
    /// Why it may fail to.
    type Error: From<GpuError>;

    /// The pass it wants on a target of `size`. If that has no area, nothing more is called.
    fn describe_pass(&mut self, size: UVec2, content: &dyn Lend<Self::Item>) -> PassOptions;

    /// Uploads what has changed and records any compute work, for a pass like `pass`. It never moves time.
    fn prepare(
        &mut self,
        frame: &mut Frame<'_>,
        pass: &PassInfo,
        content: impl LendMut<Self::Item>,
    ) -> Result<(), Self::Error>;

    /// Draws what was last prepared.
    fn render(&self, pass: &mut wgpu::RenderPass<'_>);
}

/// The pass that a context asks [`Frame::draw`] for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PassOptions {
    /// What the target is cleared to if this is the frame's first pass on it. `None` always draws on top.
    pub clear: Option<Color>,
    /// A depth buffer of the target's size. It is reversed, and cleared for each pass.
    pub depth: Option<RenderTexture>,
}

impl PassOptions {
    /// Sets [`clear`](field@Self::clear).
    #[must_use]
    pub fn clear(self, clear: impl Into<Option<Color>>) -> Self {
        Self { clear: clear.into(), ..self }
    }

    /// Sets [`depth`](field@Self::depth).
    #[must_use]
    pub fn depth(self, depth: impl Into<Option<RenderTexture>>) -> Self {
        Self { depth: depth.into(), ..self }
    }
}
