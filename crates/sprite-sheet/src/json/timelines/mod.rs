//! Aseprite writes each file's tags as they are in that file. They count its frames and not the sheet's, which may hold
//! several files, one tag, or no empty frames. Only the frames' names say which is which.

mod frame_name;
mod placing;

use std::{collections::HashMap, ops::Range};

use self::frame_name::FrameName;
use crate::tags::Tag;

/// The files, or the layers of one, that a sheet's frames came from.
pub(super) struct Timelines<'a> {
    names: Vec<FrameName<'a>>,
    /// Each frame's number in its own file.
    numbers: Vec<usize>,
    /// The frames of each timeline, in which those numbers rise.
    spans: Vec<Range<usize>>,
    /// For each tag that frames are named after, the first of those.
    named_frames: Vec<Option<usize>>,
    /// Whether every frame is named after a tag.
    is_all_named: bool,
}

impl<'a> Timelines<'a> {
    pub(super) fn of(names: &[&'a str], tags: &[Tag], warnings: &mut Vec<String>) -> Self {
        let names = FrameName::of_all(names);
        let mut this = Self {
            numbers: Vec::new(),
            spans: Vec::new(),
            named_frames: vec![None; tags.len()],
            is_all_named: false,
            names,
        };
        let runs = this.runs();
        for run in &runs {
            this.numbers.extend(this.names[run.clone()].iter().zip(0..).map(|(name, at)| name.number.unwrap_or(at)));
        }
        let last_tagged = tags.iter().map(|tag| tag.to).max();
        last_tagged.into_iter().for_each(|last| this.count_from_zero(last, warnings));
        if last_tagged.map_or(!this.has_default_names(), |last| this.is_whole(tags, last)) {
            this.count_by_position();
            return this;
        }
        let is_tagged = this.number_by_tags(&runs, tags);
        this.is_all_named = !is_tagged.contains(&false);
        // An artist's own form may have anything in it, such as the names of tags that are nested.
        let is_one_file = !this.has_default_names() && tags.is_sorted_by(|a, b| !likely_apart(a, b));
        for (run, number) in runs.into_iter().zip(0..) {
            let follows = |last: &&mut Range<usize>| {
                let [before, first] = [last.end - 1, run.start].map(|frame| this.numbers[frame]);
                (is_one_file && before + 1 == first) || (before < first && (is_tagged[number] || is_tagged[number - 1]))
            };
            match this.spans.last_mut().filter(follows) {
                Some(last) => last.end = run.end,
                None => this.spans.push(run),
            }
        }
        this.keep_first_layers(tags, warnings);
        this
    }

    /// Where in the sheet a timeline's frame `number` is, or else the next that it has.
    fn place_in(&self, span: &Range<usize>, number: usize) -> usize {
        span.start + self.numbers[span.clone()].partition_point(|&own| own < number)
    }

    fn has_default_names(&self) -> bool {
        self.names.iter().all(|name| name.is_default)
    }

    /// The frames, split wherever a name's stem changes or its number does not rise.
    fn runs(&self) -> Vec<Range<usize>> {
        let goes_on =
            |a: &FrameName<'_>, b: &FrameName<'_>| a.stem == b.stem && (a.number < b.number || b.number.is_none());
        let ends = |start: &mut usize, run: &[_]| Some(std::mem::replace(start, *start + run.len())..*start);
        self.names.chunk_by(goes_on).scan(0, ends).collect()
    }

    /// Names may count from 1, and tags never do.
    fn count_from_zero(&mut self, last_tagged: usize, warnings: &mut Vec<String>) {
        let numbers = || self.names.iter().filter_map(|name| name.number);
        let (Some(1), Some(last)) = (numbers().min(), numbers().max()) else { return };
        let (is_default, ends_with_a_tag) = (self.has_default_names(), last_tagged + 1 == last);
        if last_tagged >= last || (is_default && !ends_with_a_tag) {
            return;
        }
        if numbers().filter(|&number| number == 1).count() == 1 || is_default || !ends_with_a_tag {
            warnings
                .push("its frames are taken to count from 1, though an empty frame 0 may have been left out".into());
        }
        for (number, name) in self.numbers.iter_mut().zip(&self.names) {
            *number -= usize::from(name.number.is_some());
        }
    }

    /// Whether the tags count the sheet's own frames, whatever the artist has named those.
    fn is_whole(&self, tags: &[Tag], last_tagged: usize) -> bool {
        let before = |number: usize| self.numbers.partition_point(|&own| own < number);
        let has_frames = |tag: &Tag| before(tag.from) < before(tag.to + 1);
        // Where a tag's name ends in a digit and runs into the number, the gap is too wide to be empty frames.
        let is_dense = self.numbers.last().is_some_and(|&last| last < 2 * self.names.len());
        let has_only_gaps = self.numbers.is_sorted_by(|a, b| a < b) && (is_dense || tags.iter().all(has_frames));
        // Some names have been edited, and the rest are numbered as they lie.
        let is_in_place = last_tagged < self.names.len()
            && self.names.iter().enumerate().all(|(at, name)| name.number.is_none_or(|number| number == at));
        (is_in_place || (last_tagged + 1 == self.names.len() && !has_only_gaps))
            && tags.is_sorted_by(|a, b| !likely_apart(a, b))
            && !self.has_default_names()
    }

    fn count_by_position(&mut self) {
        self.numbers = (0..self.names.len()).collect();
        self.spans = std::iter::once(0..self.names.len()).filter(|span| !span.is_empty()).collect();
    }

    /// Frames that are named after their tag may count from its start. Returns which runs are so named.
    fn number_by_tags(&mut self, runs: &[Range<usize>], tags: &[Tag]) -> Vec<bool> {
        // The tags of each name, from the last to the first.
        let mut by_name = HashMap::<&str, Vec<usize>>::new();
        tags.iter().enumerate().rev().for_each(|(number, tag)| by_name.entry(&tag.name).or_default().push(number));
        let claim = |run: &Range<usize>| {
            let waiting = by_name.get_mut(self.names[run.start].tag(&by_name)?)?;
            let (tag, numbers) = (*waiting.last()?, &self.numbers[run.clone()]);
            let (Tag { from, to, .. }, [first, last]) = (&tags[tag], [numbers[0], numbers[numbers.len() - 1]]);
            let renumbered = match () {
                () if numbers.len() == to + 1 - from => (*from..=*to).collect(),
                () if first >= *from && last <= *to => numbers.to_vec(),
                () if last <= to - from => numbers.iter().map(|number| from + number).collect(),
                () => return None,
            };
            // The last of a name stays, for the rest of its frames after a tag inside it.
            waiting.truncate((waiting.len() - 1).max(1));
            Some((tag, renumbered))
        };
        let mut claims: Vec<Option<(usize, Vec<usize>)>> = runs.iter().map(claim).collect();

        // A file may just have the name of another's tag.
        let claimed: usize = claims.iter().flatten().map(|(_, numbers)| numbers.len()).sum();
        let is_chance = 2 * claimed <= self.names.len() && claims.iter().flatten().count() == 1;
        for (run, claim) in runs.iter().zip(&mut claims) {
            claim.take_if(|_| is_chance && !self.names[run.start].stem[0].contains('#'));
            if let Some((tag, numbers)) = claim {
                self.numbers[run.clone()].copy_from_slice(numbers);
                self.named_frames[*tag].get_or_insert(run.start);
            }
        }
        claims.iter().map(Option::is_some).collect()
    }

    /// Each layer of a file that was split has all of its frames, and a clip can show only one.
    fn keep_first_layers(&mut self, tags: &[Tag], warnings: &mut Vec<String>) {
        let (names, count) = (&self.names, self.spans.len());
        let layer_of = |span: &Range<usize>| Some(names[span.start].stem[0].rsplit_once(" (")?.1.rsplit_once(')')?.0);
        self.spans.dedup_by(|next, first| {
            names[next.start].title() == names[first.start].title()
                && layer_of(next).zip(layer_of(first)).is_some_and(|(next, first)| next != first)
        });
        if self.spans.len() < count && !tags.is_empty() {
            warnings.push("its layers are split, and each tag plays only the first".to_owned());
        }
    }
}

/// Whether two tags that follow each other are of different files. Each file's are in the order of their first frames.
fn surely_apart(a: &Tag, b: &Tag) -> bool {
    a.from > b.from
}

/// Two tags of one file seldom have the same frames, or the same start and name.
fn likely_apart(a: &Tag, b: &Tag) -> bool {
    surely_apart(a, b) || (a.from == b.from && (a.to <= b.to || a.name == b.name))
}
