//! A slice's keys count the frames of its own file, and nothing says which file that is.

use std::{collections::HashMap, ops::Range};

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_atlas::{Slice, SliceKey};

use super::Timelines;
use crate::SheetFault;

/// Keys are repeated for each file, so a small sheet could otherwise ask for any number.
const MOST_KEYS: usize = 1 << 20;

impl Timelines<'_> {
    /// Makes each key count the sheet's frames. A name that every file has becomes one slice, with each file's own
    /// keys. Any other slice holds in every file, and so is right in its own.
    pub(crate) fn place_slices(&self, slices: &[Slice], warnings: &mut Vec<String>) -> Result<Vec<Slice>, SheetFault> {
        let mut by_name = HashMap::<&str, Vec<usize>>::new();
        slices.iter().enumerate().for_each(|(number, slice)| by_name.entry(&slice.name).or_default().push(number));
        let (mut placed, mut total) = (Vec::new(), 0);
        for (number, slice) in slices.iter().enumerate() {
            let Slice { name, keys: own, .. } = slice;
            let namesakes = &by_name[name.as_str()];
            let (is_first, is_in_each) = (namesakes[0] == number, namesakes.len() == self.spans.len());
            if is_in_each && !is_first {
                continue;
            }
            if is_first && !is_in_each && namesakes.len() > 1 && self.spans.len() > 1 {
                warnings.push(format!("some of its files have a slice named {name:?}, and it does not say which"));
            }
            let never_changes = !is_in_each && matches!(own[..], [SliceKey { frame: 0, .. }]);
            let mut keys = Vec::new();
            for (file, span) in self.spans.iter().enumerate().take(if never_changes { 1 } else { usize::MAX }) {
                let own = if is_in_each { &slices[namesakes[file]].keys } else { own };
                total += 1 + own.len();
                if total > MOST_KEYS {
                    return Err(SheetFault::Inconsistent(format!(
                        "slice {name:?} takes the slices past {MOST_KEYS} keys in all"
                    )));
                }
                self.add_keys(&mut keys, own, span);
            }
            let mut slice = Slice::new(name, []);
            slice.keys = keys;
            placed.push(slice);
        }
        Ok(placed)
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
