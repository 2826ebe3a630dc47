//! A font's files, and which of them a character comes from.

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut, RangeInclusive},
    sync::Arc,
};

use harfrust::ShapePlan;
use skrifa::{
    FontRef, MetadataProvider, Tag,
    instance::{Location, LocationRef, Size},
    outline::HintingInstance,
    raw::TableProvider,
    string::StringId,
};

use crate::{TextError, character::is_ignorable, font::Metrics};

pub(super) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

const WEIGHT: Tag = Tag::new(b"wght");
/// The blocks whose characters are meant to be in colour.
const EMOJI: RangeInclusive<char> = '\u{1f300}'..='\u{1faff}';
const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';

struct File {
    bytes: Bytes,
    font: harfrust::Font,
    /// The first file that differs from it only in weight.
    family: usize,
    weight: f32,
    /// The lightest and the heaviest that it can be.
    weights: [f32; 2],
    has_colors: bool,
}

impl File {
    fn nearest_weight(&self, wanted: f32) -> f32 {
        wanted.max(self.weights[0]).min(self.weights[1])
    }
}

/// One file at one weight.
pub(super) struct Source {
    pub(super) bytes: Bytes,
    pub(super) font: harfrust::Font,
    pub(super) location: Location,
    /// How far its edges are moved out, in ems, to stand in for a bold that it lacks.
    pub(super) thickening: f32,
    pub(super) plans: Vec<ShapePlan>,
    /// For the size that it last drew.
    pub(super) hinter: Option<HintingInstance>,
    file: usize,
    weight: f32,
}

pub(super) struct Sources {
    files: Vec<File>,
    sources: Vec<Source>,
    /// For each weight that has been asked for, its sources in the order they are tried.
    chains: BTreeMap<Option<u16>, Vec<u32>>,
    metrics: Metrics,
}

impl Sources {
    pub(super) fn new(given: Vec<Bytes>) -> Result<Self, TextError> {
        let (mut files, mut families, mut metrics) = (Vec::new(), Vec::new(), None);
        for (number, bytes) in given.into_iter().enumerate() {
            let is_whole = |read: &FontRef<'_>| {
                read.head().is_ok_and(|head| head.units_per_em() > 0) && read.hhea().is_ok() && read.cmap().is_ok()
            };
            let read = FontRef::from_index((*bytes).as_ref(), 0).ok().filter(is_whole);
            let (read, font) = read
                .zip(harfrust::Font::new(Arc::clone(&bytes), 0))
                .ok_or_else(|| TextError::BadFont(format!("file {} is no TrueType or OpenType font", number + 1)))?;
            let name = [StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME]
                .into_iter()
                .find_map(|id| Some(read.localized_strings(id).english_or_first()?.to_string()));
            let attributes = read.attributes();
            families.push((name, attributes.style, attributes.stretch));
            let family =
                families.iter().position(|other| other.0.is_some() && *other == families[number]).unwrap_or(number);
            let weight = attributes.weight.value();
            let weights =
                read.axes().get_by_tag(WEIGHT).map_or([weight; 2], |axis| [axis.min_value(), axis.max_value()]);
            let has_colors = [b"COLR", b"CBDT", b"sbix"].iter().any(|tag| read.table_data(Tag::new(tag)).is_some());
            metrics.get_or_insert_with(|| metrics_of(&read));
            files.push(File { bytes: Arc::clone(&bytes), font, family, weight, weights, has_colors });
        }
        let metrics = metrics.ok_or_else(|| TextError::BadFont("no font file was given".into()))?;
        Ok(Self { files, sources: Vec::new(), chains: BTreeMap::new(), metrics })
    }

    /// The first file's, in ems.
    pub(super) fn metrics(&self) -> Metrics {
        self.metrics
    }

    pub(super) fn has(&self, letter: char) -> bool {
        self.files.iter().any(|file| has(&file.font, letter))
    }

    /// The first source that has all of a character, or failing that its first letter. An emoji goes to one
    /// with colours first.
    pub(super) fn choose(&mut self, letters: impl Iterator<Item = char> + Clone, weight: Option<u16>) -> u32 {
        if !self.chains.contains_key(&weight) {
            let chain = self.chain(weight);
            self.chains.insert(weight, chain);
        }
        let chain = &self.chains[&weight];
        if let [only] = chain[..] {
            return only;
        }
        let wants_colors = letters.clone().any(|letter| letter == AS_EMOJI || EMOJI.contains(&letter))
            && letters.clone().all(|letter| letter != AS_TEXT);
        let find = |count: usize, in_color: bool| {
            chain.iter().copied().find(|&source| {
                let file = &self.files[self[source].file];
                let mut needed = letters.clone().filter(|&letter| !is_ignorable(letter)).take(count);
                (file.has_colors || !in_color) && needed.all(|letter| has(&file.font, letter))
            })
        };
        let in_color = wants_colors.then(|| find(usize::MAX, true)).flatten();
        in_color.or_else(|| find(usize::MAX, false)).or_else(|| find(1, false)).unwrap_or(chain[0])
    }

    /// Family by family, and within each from the nearest weight.
    fn chain(&mut self, weight: Option<u16>) -> Vec<u32> {
        let wanted = weight.map_or(self.files[0].weight, f32::from);
        let mut files: Vec<_> = (0..self.files.len()).collect();
        files.sort_by_key(|&at| (self.files[at].family, (self.files[at].nearest_weight(wanted) - wanted).abs() as u32));
        files.into_iter().map(|file| self.source(file, wanted, weight.is_some())).collect()
    }

    fn source(&mut self, number: usize, wanted: f32, may_thicken: bool) -> u32 {
        let file = &self.files[number];
        let weight = file.nearest_weight(wanted);
        let is_too_light = may_thicken && !file.has_colors && wanted >= 600.0 && wanted - weight >= 200.0;
        let thickening = if is_too_light { 1.0 / 48.0 } else { 0.0 };
        let is_same = |known: &Source| (known.file, known.weight, known.thickening) == (number, weight, thickening);
        self.sources.iter().position(is_same).unwrap_or_else(|| {
            let read = FontRef::from_index((*file.bytes).as_ref(), 0);
            let location = read.map(|read| read.axes().location([(WEIGHT, weight)])).unwrap_or_default();
            let font = file.font.instance_builder().normalized_coords(location.coords().iter().copied()).build();
            let (bytes, plans) = (Arc::clone(&file.bytes), Vec::new());
            self.sources.push(Source { bytes, font, location, thickening, plans, hinter: None, file: number, weight });
            self.sources.len() - 1
        }) as u32
    }
}

impl Index<u32> for Sources {
    type Output = Source;

    fn index(&self, source: u32) -> &Source {
        &self.sources[source as usize]
    }
}

impl IndexMut<u32> for Sources {
    fn index_mut(&mut self, source: u32) -> &mut Source {
        &mut self.sources[source as usize]
    }
}

fn has(font: &harfrust::Font, letter: char) -> bool {
    font.charmap().map_unicode(letter).is_some_and(|glyph| glyph.to_u32() != 0)
}

fn metrics_of(font: &FontRef<'_>) -> Metrics {
    let own = font.metrics(Size::unscaled(), LocationRef::default());
    let em = f32::from(own.units_per_em);
    Metrics {
        baseline: (own.ascent + own.leading / 2.0) / em,
        line_height: (own.ascent - own.descent + own.leading) / em,
        underline_offset: own.underline.map_or(0.1, |line| -line.offset / em).max(0.06),
        underline_thickness: own.underline.map_or(0.05, |line| line.thickness / em),
    }
}
