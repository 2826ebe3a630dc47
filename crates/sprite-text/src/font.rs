use std::{fmt, sync::Arc};

use spriggan_engine_core::Resource;

use crate::{TextError, layout::Layout};

/// One kind of font.
pub(crate) trait Face: Resource {
    fn size(&self) -> f32;

    fn line_height(&self, size: f32) -> f32;

    fn warnings(&self) -> &[String] {
        &[]
    }

    /// Adds the lines of `text`, each from its own top left. Unless the layout `wants_glyphs`, only their widths.
    fn lay_out(&self, text: &str, size: f32, wrap: Option<f32>, layout: &mut Layout) -> Result<(), TextError>;
}

/// Glyphs in an atlas, and how to set them. Clones are cheap and are the same font.
#[derive(Clone)]
pub struct Font(pub(crate) Arc<dyn Face>);

impl Font {
    /// The size in pixels that labels have unless they say otherwise.
    pub fn size(&self) -> f32 {
        self.0.size()
    }

    /// From one line to the next, at that size.
    pub fn line_height(&self) -> f32 {
        self.0.line_height(self.size())
    }

    /// What its reader had to guess, as sentences.
    pub fn warnings(&self) -> &[String] {
        self.0.warnings()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Font({} px)", self.size())
    }
}
