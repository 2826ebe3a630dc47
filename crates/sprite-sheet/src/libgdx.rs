//! The `.atlas` of libGDX and Spine, with the old keys or the new. A turned region is stored anticlockwise, its size is
//! that before the turn, and its offset is from the bottom.

use std::collections::BTreeMap;

use spriggan_engine_core::{PixelRect, UVec2, Vec2};
use spriggan_source_file::Text;
use spriggan_sprite_atlas::{AtlasFrame, Borders, Clip, Turn};

use crate::{
    SheetFault, SheetFormat,
    description::{Description, PageRequest},
    number,
};

const PAGE_KEYS: [&str; 6] = ["size", "format", "filter", "repeat", "pma", "scale"];
const REGION_KEYS: [&str; 10] =
    ["bounds", "offsets", "xy", "size", "orig", "offset", "rotate", "index", "split", "pad"];

#[derive(Clone, Copy)]
struct Line<'a> {
    offset: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// What is before and after its colon, if it has the shape of a key and a value. A drive letter is no key.
    fn entry(self) -> Option<(&'a str, &'a str)> {
        let (key, value) = self.text.split_once(':').map(|(key, value)| (key.trim(), value))?;
        (key.len() > 1 && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')).then_some((key, value))
    }
}

/// A name, and the entries under it.
struct Block<'a> {
    file: &'a Text<'a>,
    name: Line<'a>,
    is_page: bool,
    entries: Vec<(&'a str, &'a str, usize)>,
}

pub(crate) fn parse(text: &Text<'_>) -> Result<Description, SheetFault> {
    let mut description = Description::new(SheetFormat::Libgdx);
    let mut runs = BTreeMap::<&str, Vec<(u32, usize)>>::new();
    for block in blocks(text)? {
        if block.is_page {
            description.images.push(block.page()?);
            continue;
        }
        let (name, frames) = (block.name.text, &mut description.parts.frames);
        let index = block.numbers::<1>("index")?.filter(|&[index]| index >= 0.0).map(|[index]| index as u32);
        runs.entry(name).or_default().extend(index.map(|index| (index, frames.len())));
        let name = index.map_or(name.to_owned(), |index| format!("{name}_{index}"));
        frames.push((name, block.region()?.page(description.images.len().saturating_sub(1))));
    }
    let is_one_of_many = description.images.len() > 1;
    description.images.iter_mut().for_each(|page| page.is_one_of_many = is_one_of_many);
    for (name, mut run) in runs {
        run.sort_unstable();
        description.parts.aliases.extend(run.first().map(|&(_, first)| (name.to_owned(), first)));
        if run.len() > 1 {
            description.parts.clips.push((name.to_owned(), Clip::new(run.into_iter().map(|(_, number)| number))));
        }
    }
    Ok(description)
}

/// Indentation means nothing. A name is a page's if it comes first or after a blank line, and has no key that only a
/// region would.
fn blocks<'a>(file: &'a Text<'a>) -> Result<Vec<Block<'a>>, SheetFault> {
    let ends =
        file.split_inclusive(['\n', '\r']).scan(0, |end, line| Some((std::mem::replace(end, *end + line.len()), line)));
    let without_crlf = ends.filter(|&(offset, line)| !(line == "\n" && file[..offset].ends_with('\r')));
    let lines: Vec<_> = without_crlf.map(|(offset, line)| Line { offset, text: line.trim() }).collect();

    let (mut blocks, mut follows_blank) = (Vec::<Block<'_>>::new(), true);
    for (number, &line) in lines.iter().enumerate() {
        if line.text.is_empty() {
            follows_blank = true;
            continue;
        }
        let is_known = |key| PAGE_KEYS.contains(&key) || REGION_KEYS.contains(&key);
        // A region may have keys of the artist's own, and a name may have a colon. What comes next tells them apart.
        let next_key = lines.get(number + 1).and_then(|next| next.entry()).map(|(key, _)| key);
        let next_starts_block = next_key.zip(blocks.last()).is_some_and(|(key, block)| {
            REGION_KEYS.contains(&key) && (block.has(key) || (block.is_page && key != "size"))
        });
        match (line.entry().filter(|&(key, _)| is_known(key) || !next_starts_block), blocks.last_mut()) {
            (Some((key, _)), Some(block)) if is_known(key) && block.has(key) => {
                return Err(SheetFault::at(file, line.offset, format!("{:?} has `{key}` twice", block.name.text)));
            }
            (Some((key, value)), Some(block)) => {
                block.is_page &= !REGION_KEYS.contains(&key) || key == "size";
                block.entries.extend(is_known(key).then_some((key, value, line.offset)));
            }
            (Some((key, value)), None) if is_known(key) => {
                let (name, entries) = (Line { text: "", ..line }, vec![(key, value, line.offset)]);
                blocks.push(Block { file, name, is_page: true, entries });
            }
            // A header of the exporter's own.
            (Some(_), None) => continue,
            (None, _) => blocks.push(Block { file, name: line, is_page: follows_blank, entries: Vec::new() }),
        }
        follows_blank = false;
    }
    match blocks.first() {
        Some(first) if !first.is_page => Err(SheetFault::at(file, first.name.offset, "a region comes before any page")),
        _ => Ok(blocks),
    }
}

impl Block<'_> {
    fn page(&self) -> Result<PageRequest, SheetFault> {
        Ok(PageRequest {
            name: self.name.text.to_owned(),
            declared_size: self.counts("size")?.map(UVec2::from),
            is_premultiplied: self.get("pma", number::flag)? == Some(true),
            scale: self.numbers("scale")?.map(|[scale]| scale as f32),
            ..PageRequest::default()
        })
    }

    fn region(&self) -> Result<AtlasFrame, SheetFault> {
        let old_bounds = self.counts("xy")?.zip(self.counts("size")?).map(|([x, y], [w, h])| [x, y, w, h]);
        let missing = || {
            SheetFault::at(
                self.file,
                self.name.offset,
                format!("{:?} has neither `bounds` nor `xy` and `size`", self.name.text),
            )
        };
        let [x, y, width, height] = self.counts("bounds")?.or(old_bounds).ok_or_else(missing)?;
        let (size, turn) = (UVec2::new(width, height), self.get("rotate", turn)?.unwrap_or_default());

        let (from_bottom_left, source_size) = match self.numbers("offsets")? {
            Some([x, y, width, height]) => ([x, y], UVec2::new(width as u32, height as u32)),
            None => (self.numbers("offset")?.unwrap_or_default(), self.counts("orig")?.map_or(size, UVec2::from)),
        };
        let source_size = if source_size == UVec2::ZERO { size } else { source_size };
        let top = f64::from(source_size.y) - f64::from(height) - from_bottom_left[1];
        let borders = self.counts("split")?.map(|[left, right, top, bottom]| Borders { left, top, right, bottom });
        let frame = AtlasFrame::new(PixelRect::new([x, y], turn.apply(size))).turned(turn).borders(borders);
        Ok(frame.trimmed(source_size, Vec2::new(from_bottom_left[0] as f32, top as f32)))
    }

    fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.0 == key)
    }

    fn counts<const N: usize>(&self, key: &str) -> Result<Option<[u32; N]>, SheetFault> {
        self.get(key, |value| list(value, |text| number::real(text).and_then(number::count)))
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f64; N]>, SheetFault> {
        self.get(key, |value| list(value, number::real))
    }

    fn get<T>(&self, key: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, SheetFault> {
        let Some(&(_, value, offset)) = self.entries.iter().find(|entry| entry.0 == key) else { return Ok(None) };
        let placed = |message| SheetFault::at(self.file, offset, format!("`{key}` of {:?}: {message}", self.name.text));
        read(value.trim()).map(Some).map_err(placed)
    }
}

fn list<T, const N: usize>(value: &str, read: fn(&str) -> Result<T, String>) -> Result<[T; N], String> {
    let values = value.split(',').map(|value| read(value.trim())).collect::<Result<Vec<_>, _>>()?;
    values.try_into().map_err(|values: Vec<_>| format!("it has {} numbers, and needs {N}", values.len()))
}

fn turn(value: &str) -> Result<Turn, String> {
    match number::real(value).or_else(|_| number::flag(value).map(|is_turned| if is_turned { 90.0 } else { 0.0 }))? {
        0.0 => Ok(Turn::Upright),
        90.0 => Ok(Turn::Anticlockwise),
        180.0 => Ok(Turn::Half),
        270.0 => Ok(Turn::Clockwise),
        other => Err(format!("{other} is not a quarter turn")),
    }
}
