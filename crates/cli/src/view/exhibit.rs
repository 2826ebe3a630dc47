use std::path::PathBuf;

use spriggan::{Result, prelude::*};

use crate::source::Source;

pub(super) const BACKGROUND: Color = Color::hex(0x1e2029);

/// One kind of file in the window.
pub(super) trait Exhibit: Sized + 'static {
    /// Adds every file that it reads to `paths`, even if it fails. `last` is what it is to replace.
    fn load(source: &Source, paths: &mut Vec<PathBuf>, last: Option<&Self>) -> Result<Self>;

    fn show(&mut self, frame: &mut WindowFrame<'_, '_>) -> Result;

    fn name_at(&self, _pointer: Vec2) -> Option<String> {
        None
    }
}
