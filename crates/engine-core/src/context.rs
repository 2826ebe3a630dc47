use glam::UVec2;

use crate::{Color, ColorSpace, Frame, GpuError, Lend, LendMut, RenderTexture};

/// One view of some content: it owns a camera and whatever it needs to draw, and borrows the content for a frame.
///
/// [`Frame::draw`] calls the three methods in order. A host that owns the render pass calls the last two itself.
pub trait RenderingContext {
    /// What it draws.
    type Item: ?Sized;
    /// Why it may fail to.
    type Error: From<GpuError>;

    /// The pass it wants on a target of `size`.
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

/// The render pass that a context will draw in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PassInfo {
    /// The pixels drawn to: the attachment's size, or that of the viewport if the host has set one.
    pub size: UVec2,
    /// The format of the colour attachment's view.
    pub format: wgpu::TextureFormat,
    /// Samples per pixel.
    pub samples: u32,
    /// The depth attachment, if there is one.
    pub depth: Option<DepthInfo>,
}

impl PassInfo {
    /// A pass with one sample and no depth.
    pub fn new(size: impl Into<UVec2>, format: wgpu::TextureFormat) -> Self {
        Self { size: size.into(), format, samples: 1, depth: None }
    }

    /// Sets [`samples`](field@Self::samples).
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Sets [`depth`](field@Self::depth).
    #[must_use]
    pub fn depth(self, depth: impl Into<Option<DepthInfo>>) -> Self {
        Self { depth: depth.into(), ..self }
    }

    /// The space that this pass blends in.
    pub fn color_space(&self) -> ColorSpace {
        ColorSpace::of(self.format)
    }
}

/// A pass's depth attachment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DepthInfo {
    /// Its format.
    pub format: wgpu::TextureFormat,
    /// Whether greater values are nearer.
    pub reversed: bool,
}

impl DepthInfo {
    /// Depth that is cleared to 1, with 0 nearest.
    pub const fn standard(format: wgpu::TextureFormat) -> Self {
        Self { format, reversed: false }
    }

    /// Depth that is cleared to 0, with 1 nearest.
    pub const fn reversed(format: wgpu::TextureFormat) -> Self {
        Self { format, reversed: true }
    }
}
