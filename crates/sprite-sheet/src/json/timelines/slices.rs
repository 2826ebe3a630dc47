//! A slice's keys count the frames of its own file, and nothing says which file that is.

use std::{collections::HashMap, ops::Range};

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_atlas::{Slice, SliceKey};

use super::Timelines;

/// A small sheet of many files could otherwise ask for any number.
const MOST_REPEATED_KEYS: usize = 1 << 20;

impl Timelines<'_> {
    /// Makes each key count the sheet's frames. A name that every file has becomes one slice, with each file's own
    /// keys. Any other slice holds in every file, and so is right in its own.
    pub(crate) fn place_slices(&self, slices: &[Slice], warnings: &mut Vec<String>) -> Vec<Slice> {
        let mut by_name = HashMap::<&str, Vec<usize>>::new();
        slices.iter().enumerate().for_each(|(number, slice)| by_name.entry(&slice.name).or_default().push(number));
        let (mut placed, mut repeated, files) = (Vec::new(), 0, self.spans.len());
        for (number, Slice { name, keys, .. }) in slices.iter().enumerate() {
            let namesakes = &by_name[name.as_str()];
            let is_in_each = namesakes.len() == files;
            if is_in_each && number != namesakes[0] {
                continue;
            }
            let mut others = files.saturating_sub(1);
            if !is_in_each {
                if files > 1 && namesakes.get(1) == Some(&number) {
                    warnings.push(format!("more than one slice is named {name:?}, and nothing says of which files"));
                }
                if is_constant(keys) {
                    others = 0;
                }
                repeated = others.saturating_mul(1 + keys.len()).saturating_add(repeated);
                if others > 0 && repeated > MOST_REPEATED_KEYS {
                    warnings
                        .push(format!("its slices have too many keys, so {name:?} is taken to be of the first file"));
                    others = 0;
                }
            }
            let mut all = Vec::new();
            for (file, span) in self.spans.iter().enumerate().take(1 + others) {
                self.add_keys(&mut all, if is_in_each { &slices[namesakes[file]].keys } else { keys }, span);
            }
            placed.push(Slice::new(name.clone(), all));
        }
        placed
    }

    fn add_keys(&self, placed: &mut Vec<SliceKey>, keys: &[SliceKey], span: &Range<usize>) {
        let starts_late = keys.first().is_none_or(|key| self.place_in(span, key.frame) > span.start);
        // The last key of the file before would go on holding.
        if starts_late && !placed.is_empty() {
            placed.push(SliceKey::new(span.start, Vec2::ZERO, UVec2::ZERO));
        }
        for mut key in keys.iter().copied() {
            key.frame = self.place_in(span, key.frame);
            placed.push(key);
        }
    }
}

/// Whether it is the same in every frame, whichever file that is of.
fn is_constant(keys: &[SliceKey]) -> bool {
    let shape = |key: &SliceKey| (key.origin, key.size, key.pivot, key.borders);
    keys.first().is_none_or(|first| first.frame == 0 && keys.iter().all(|key| shape(key) == shape(first)))
}
