//! What a frame's name says of where it came from. Aseprite's default is `title (layer) #tag 7.aseprite`, with each part
//! but the title only where it is needed, and an artist may choose any other form.

use std::collections::HashMap;

use crate::tags::Tag;

/// Every start and end of a name is looked up, so a long one is not.
const LONGEST: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct FrameName<'a> {
    /// What comes before its number and what comes after. The frames of one file, layer and tag share it.
    pub(super) stem: [&'a str; 2],
    pub(super) number: Option<usize>,
    /// Whether it has Aseprite's own form, in which frames count from zero.
    pub(super) is_default: bool,
}

impl<'a> FrameName<'a> {
    pub(super) fn of_all(names: &[&'a str]) -> Vec<Self> {
        let parsed = || names.iter().copied().map(Self::of);
        // Among Aseprite's own names, any other number is part of the title of a file that has one frame.
        let has_own = parsed().any(|name| name.is_default && name.number.is_some());
        let unnumbered = |name: &'a str| {
            let title = name.strip_suffix(".aseprite").or(name.strip_suffix(".ase")).filter(|_| has_own)?;
            Some(Self { stem: [title, ""], number: None, is_default: true })
        };
        parsed().zip(names).map(|(own, name)| unnumbered(name).filter(|_| !own.is_default).unwrap_or(own)).collect()
    }

    fn of(name: &'a str) -> Self {
        let is_extension = |last: &str| !last.is_empty() && last.bytes().all(|letter| letter.is_ascii_alphabetic());
        let body = name.rsplit_once('.').filter(|(_, last)| is_extension(last)).map_or(name, |(body, _)| body);
        let up_to_number = body.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        let before = up_to_number.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (digits, after) = (&up_to_number[before.len()..], &body[up_to_number.len()..]);
        let has_extension = body.len() < name.len();
        match digits.parse::<i32>() {
            Ok(number) => {
                let is_plain = before.ends_with(' ') && after.is_empty() && (digits == "0" || !digits.starts_with('0'));
                Self { stem: [before, after], number: Some(number as usize), is_default: has_extension && is_plain }
            }
            Err(_) => Self { stem: [body, ""], number: None, is_default: has_extension },
        }
    }

    /// Its file's title, as far as that can be told.
    pub(super) fn title(&self) -> &'a str {
        let named = self.stem[0].trim_end_matches(is_separator);
        [" #", " ("].into_iter().fold(named, |rest, mark| rest.rsplit_once(mark).map_or(rest, |(title, _)| title))
    }

    /// The longest of `tags` that its stem starts or ends with, as whole words.
    pub(super) fn tag<'t>(&self, tags: &HashMap<&'t str, Vec<usize>>) -> Option<&'t str> {
        let parts = self.stem.map(|part| part.trim_matches(is_separator)).into_iter();
        let candidates = parts.filter(|part| part.len() <= LONGEST).flat_map(|part| {
            let splits = part.match_indices(is_separator).flat_map(move |(at, _)| [&part[..at], &part[at + 1..]]);
            splits.chain([part])
        });
        candidates.filter_map(|name| Some(*tags.get_key_value(name)?.0)).max_by_key(|name| name.len())
    }

    /// Whether a tag's name has this one's title in it, as `--tagname-format` can give.
    pub(super) fn is_mentioned_by(&self, tag: &Tag) -> bool {
        tag.name.strip_prefix(self.title()).is_some_and(|rest| rest.is_empty() || rest.starts_with(is_separator))
    }
}

fn is_separator(letter: char) -> bool {
    matches!(letter, ' ' | '-' | '_' | '/' | '#' | ':' | '.' | '|')
}
