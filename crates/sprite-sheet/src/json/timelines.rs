//! Aseprite writes each file's tags as they are in that file. They count its frames and not the sheet's, which may hold
//! several files, one tag, or no empty frames. Only the frames' names say which is which.

use std::{collections::HashMap, ops::Range};

use super::frame_name::FrameName;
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
        if last_tagged.is_none_or(|last| this.is_whole(tags, last)) {
            this.count_by_position();
            return this;
        }
        let is_tagged = this.number_by_tags(&runs, tags);
        this.is_all_named = !is_tagged.contains(&false);
        // An artist's own form may have anything in it, such as the names of tags that are nested.
        let is_one_file =
            !this.names.iter().all(|name| name.is_default) && tags.is_sorted_by(|a, b| !likely_apart(a, b));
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
        let (is_default, ends_with_a_tag) = (self.names.iter().all(|name| name.is_default), last_tagged + 1 == last);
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

    /// Whether the tags span the sheet, and so count its own frames whatever the artist has named those.
    fn is_whole(&self, tags: &[Tag], last_tagged: usize) -> bool {
        let before = |number: usize| self.numbers.partition_point(|&own| own < number);
        let has_only_gaps =
            self.numbers.is_sorted_by(|a, b| a < b) && tags.iter().any(|tag| before(tag.from) < before(tag.to + 1));
        last_tagged + 1 == self.names.len()
            && tags.is_sorted_by(|a, b| !likely_apart(a, b))
            && !has_only_gaps
            && !self.names.iter().all(|name| name.is_default)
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

    /// Where in the sheet the first file's frame `number` is, or else the next that it has.
    pub(super) fn place_of(&self, number: usize) -> usize {
        self.spans.first().map_or(number, |span| self.numbers[span.clone()].partition_point(|&own| own < number))
    }

    /// Makes each tag count the sheet's frames, and drops those of which it has none.
    pub(super) fn place(mut self, tags: Vec<Tag>, warnings: &mut Vec<String>) -> Vec<Tag> {
        let timelines = self.assign(&tags, warnings);
        let place = |(tag, timeline): (Tag, usize)| {
            let span = self.spans.get(timeline).cloned().unwrap_or_default();
            let before = |number: usize| span.start + self.numbers[span.clone()].partition_point(|&own| own < number);
            let (from, end) = (before(tag.from), before(tag.to + 1));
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
    for tag in (1..tags.len()).rev().filter(|&tag| holds(tag - 1, tag)) {
        timelines[tag - 1] = timelines[tag - 1].or(timelines[tag]);
    }
    timelines.into_iter().map(|timeline| timeline.unwrap_or(usize::MAX)).collect()
}

/// Whether two tags that follow each other are of different files. Each file's are in the order of their first frames.
fn surely_apart(a: &Tag, b: &Tag) -> bool {
    a.from > b.from
}

/// Two tags of one file seldom have the same frames, or the same start and name.
fn likely_apart(a: &Tag, b: &Tag) -> bool {
    surely_apart(a, b) || (a.from == b.from && (a.to <= b.to || a.name == b.name))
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
