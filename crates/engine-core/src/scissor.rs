use crate::{PixelRect, UVec2};

/// The part of a target that a context keeps to. The default is none, which leaves a host's own scissor alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scissor {
    rect: Option<PixelRect>,
    target_size: UVec2,
}

impl Scissor {
    /// `rect` may reach past the target's edge.
    pub fn new(rect: Option<PixelRect>, target_size: UVec2) -> Self {
        Self { rect: rect.map(|rect| rect.intersection(PixelRect::new(UVec2::ZERO, target_size))), target_size }
    }

    /// Whether it leaves no pixel.
    pub fn is_empty(self) -> bool {
        self.rect.unwrap_or(PixelRect::new(UVec2::ZERO, self.target_size)).is_empty()
    }

    /// Applies it while `draw` runs, and then opens it to the whole target.
    pub fn around<'a>(self, pass: &mut wgpu::RenderPass<'a>, draw: impl FnOnce(&mut wgpu::RenderPass<'a>)) {
        if self.is_empty() {
            return;
        }
        if let Some(PixelRect { origin, size }) = self.rect {
            pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
        }
        draw(pass);
        if self.rect.is_some() {
            pass.set_scissor_rect(0, 0, self.target_size.x, self.target_size.y);
        }
    }
}
