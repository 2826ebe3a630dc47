//! Finds each tag's timeline, and its frames in that. A slice's keys count the frames of its own file too, and nothing
//! says which file that is.

use std::{collections::HashMap, ops::Range};

use spriggan_engine_core::{UVec2, Vec2};
use spriggan_sprite_atlas::{Slice, SliceKey};

use super::{Timelines, likely_apart, surely_apart};
use crate::tags::Tag;

/// A small sheet of many files could otherwise ask for any number.
const MOST_REPEATED_KEYS: usize = 1 << 20;

impl Timelines<'_> {
    /// Makes each tag count the sheet's frames, and drops those of which it has none.
    pub(crate) fn place(&mut self, tags: Vec<Tag>, warnings: &mut Vec<String>) -> Vec<Tag> {
        let timelines = self.assign(&tags, warnings);
        let place = |(tag, timeline): (Tag, usize)| {
            let span = self.spans.get(timeline).cloned().unwrap_or_default();
            let (from, end) = (self.place_in(&span, tag.from), self.place_in(&span, tag.to + 1));
            if from == end {
                warnings.push(format!("tag {:?} has none of its frames in the sheet, and is passed over", tag.name));
            } else if end == span.end && self.numbers[end - 1] < tag.to {
                warnings.push(format!("tag {:?} runs to frame {}, and the sheet stops before that", tag.name, tag.to));
            }
            (from < end).then(|| Tag { from, to: end - 1, ..tag })
        };
        tags.into_iter().zip(timelines).filter_map(place).collect()
    }

    /// Each tag's timeline.
    fn assign(&mut self, tags: &[Tag], warnings: &mut Vec<String>) -> Vec<usize> {
        let last_of = |timeline: usize| self.numbers[self.spans[timeline].end - 1];
        let pinned = |tag: usize| {
            self.named_frames[tag].map(|frame| self.spans.partition_point(|span| span.start <= frame).max(1) - 1)
        };
        if self.is_all_named {
            return beside_named(tags, (0..tags.len()).map(pinned).collect());
        }
        let files = 1 + tags.windows(2).filter(|pair| likely_apart(&pair[0], &pair[1])).count();
        let is_apart = if files <= self.spans.len() { likely_apart } else { surely_apart };
        let align = |suits: &dyn Fn(usize, usize) -> bool| {
            let suits = |tag, timeline| pinned(tag).map_or_else(|| suits(tag, timeline), |own| own == timeline);
            align(tags, self.spans.len(), is_apart, &suits)
        };
        let fits = |tag: usize, timeline| tags[tag].to <= last_of(timeline);
        let by_title = align(&|tag, timeline| self.names[self.spans[timeline].start].is_mentioned_by(&tags[tag]));
        let by_length = align(&fits);
        if let Some([first, _]) = [&by_title, &by_length].into_iter().flatten().find(|[first, last]| first == last) {
            return first.clone();
        }
        let is_named = self.named_frames.iter().any(Option::is_some);
        // Some other tool has made the sheet, or the names.
        let is_positional = by_length.is_none()
            && !is_named
            && tags.is_sorted_by(|a, b| !likely_apart(a, b))
            && tags.iter().all(|tag| tag.to < self.names.len());
        if is_positional {
            if self.names.iter().any(|name| name.number.is_some()) {
                warnings.push(
                    "its tags fit none of the files that its frames are named for, so they count the sheet's own"
                        .into(),
                );
            }
            self.count_by_position();
            return vec![0; tags.len()];
        }
        // A file's last tag usually ends with it.
        let ends_with = |tag: usize, timeline| match tags.get(tag + 1).is_none_or(|next| next.from <= tags[tag].from) {
            true => tags[tag].to == last_of(timeline),
            false => fits(tag, timeline),
        };
        let widest = by_length.or_else(|| align(&|_, _| true));
        let doubt = |[first, last]: &[Vec<usize>; 2]| (0..tags.len()).find(|&tag| first[tag] != last[tag]);
        let is_one_whole_file = self.spans.len() <= 1 && self.numbers.iter().copied().eq(0..self.numbers.len());
        if let Some(tag) = widest.as_ref().map_or(Some(0), doubt).filter(|_| !is_one_whole_file && !tags.is_empty()) {
            let name = &tags[tag].name;
            warnings.push(format!(
                "the frames' names do not say which file tag {name:?} is of, so that is guessed: export with `{{tag}}` in them"
            ));
        }
        let guess = by_title.or_else(|| align(&ends_with)).or(widest).map(|[first, _]| first);
        guess.unwrap_or_else(|| (0..tags.len()).map(|tag| pinned(tag).unwrap_or(0)).collect())
    }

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

/// Where frames are named after their tags, any other tag has frames only if it lies inside one of those, or around one.
/// The rest get a timeline that does not exist.
fn beside_named(tags: &[Tag], mut timelines: Vec<Option<usize>>) -> Vec<usize> {
    let holds = |outer: usize, inner: usize| tags[outer].from <= tags[inner].from && tags[inner].to <= tags[outer].to;
    let mut last_named = None;
    for tag in 0..tags.len() {
        match (timelines[tag], last_named) {
            (Some(_), _) => last_named = Some(tag),
            (None, Some(outer)) if holds(outer, tag) => timelines[tag] = timelines[outer],
            _ => last_named = None,
        }
    }
    for tag in (1..tags.len()).rev().filter(|&tag| holds(tag - 1, tag) || holds(tag, tag - 1)) {
        timelines[tag - 1] = timelines[tag - 1].or(timelines[tag]);
    }
    timelines.into_iter().map(|timeline| timeline.unwrap_or(usize::MAX)).collect()
}

/// The earliest and the latest timeline that each tag can have. Files come in the same order among the tags as among
/// the frames.
fn align(
    tags: &[Tag],
    timelines: usize,
    is_apart: fn(&Tag, &Tag) -> bool,
    suits: &dyn Fn(usize, usize) -> bool,
) -> Option<[Vec<usize>; 2]> {
    let gap_before = |tag: usize| usize::from(tag > 0 && is_apart(&tags[tag - 1], &tags[tag]));
    let (mut earliest, mut latest) = (vec![0; tags.len()], vec![0; tags.len()]);
    let (mut start, mut end) = (0, timelines);
    for (tag, from_last) in (0..tags.len()).zip((0..tags.len()).rev()) {
        start = (start + gap_before(tag)..timelines).find(|&timeline| suits(tag, timeline))?;
        (earliest[tag], latest[from_last]) = (start, (0..end).rfind(|&timeline| suits(from_last, timeline))?);
        end = latest[from_last] + 1 - gap_before(from_last);
    }
    Some([earliest, latest])
}

/// Whether it is the same in every frame, whichever file that is of.
fn is_constant(keys: &[SliceKey]) -> bool {
    let shape = |key: &SliceKey| (key.origin, key.size, key.pivot, key.borders);
    keys.first().is_none_or(|first| first.frame == 0 && keys.iter().all(|key| shape(key) == shape(first)))
}
