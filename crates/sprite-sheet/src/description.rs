use std::{collections::HashMap, sync::Arc};

use spriggan_engine_core::UVec2;
use spriggan_source_file::{NotText, Text};
use spriggan_sprite_atlas::SheetParts;

use crate::{SheetFormat, polygon::Polygon};

/// A sheet in no format: what every reader produces.
pub(crate) struct Description {
    pub(crate) format: SheetFormat,
    /// The pages that are still to be fetched.
    pub(crate) images: Vec<PageRequest>,
    pub(crate) parts: SheetParts,
    /// Frames, by number, that have only part of their rectangle.
    pub(crate) polygons: Vec<(usize, Polygon)>,
}

#[derive(Default)]
pub(crate) struct PageRequest {
    /// As the file gives it, which may be not at all.
    pub(crate) name: String,
    /// The file of a pack that names it, if that is not the first.
    pub(crate) referrer: Option<String>,
    /// Whether that file has other pages, so that its own name is no clue to this one's.
    pub(crate) is_one_of_many: bool,
    pub(crate) declared_size: Option<UVec2>,
    pub(crate) is_premultiplied: bool,
    pub(crate) scale: Option<f32>,
    #[cfg(feature = "companions")]
    pub(crate) normal_map: Option<String>,
}

impl Description {
    pub(crate) fn new(format: SheetFormat) -> Self {
        Self { format, images: Vec::new(), parts: SheetParts::default(), polygons: Vec::new() }
    }

    /// Refuses the first of its names that has bytes of `text` that could not be decoded.
    pub(crate) fn check_names(&self, text: &Text<'_>) -> Result<(), NotText> {
        let SheetParts { frames, aliases, clips, slices, .. } = &self.parts;
        self.images.iter().try_for_each(|page| text.check(&page.name))?;
        frames.iter().try_for_each(|(name, _)| text.check(name))?;
        aliases.iter().try_for_each(|(name, _)| text.check(name))?;
        clips.iter().try_for_each(|(name, _)| text.check(name))?;
        slices.iter().try_for_each(|slice| text.check(&slice.name))
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.parts.warnings.push(warning);
    }
}

/// Exporters let names repeat. The second `fall` becomes `fall (2)`.
pub(crate) fn number_repeats<T>(what: &str, named: &mut [(String, T)], warnings: &mut Vec<String>) {
    // Every map of names has the type that the atlas uses, so that a program links only one.
    let mut uses = HashMap::<Arc<str>, usize>::new();
    for (name, _) in &*named {
        uses.insert(name.as_str().into(), 0);
    }
    for (name, _) in named {
        let mut number = uses.get(name.as_str()).copied().unwrap_or(0) + 1;
        let numbered = |number: usize| format!("{name} ({number})");
        while number > 1 && uses.contains_key(numbered(number).as_str()) {
            number += 1;
        }
        uses.insert(name.as_str().into(), number);
        if number > 1 {
            warnings.push(format!("more than one {what} is named {name:?}, so a later one is {:?}", numbered(number)));
            *name = numbered(number);
        }
    }
}
