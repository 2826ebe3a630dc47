mod inputs;
mod old_sheet;
mod pictures;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use clap::{Args, value_parser};
use serde_json::{Map, Value, json};
use spriggan::{AtlasError, AtlasFrame, Image, PackOptions, Packer, Result};

use self::pictures::Picture;
use crate::{
    output::{self, counted, inert},
    writes::Writes,
};

/// A sheet with more could not be read again.
const MOST_PAGES: usize = 4096;

#[derive(Args)]
pub(crate) struct Pack {
    /// PNG, JPEG, WebP, GIF or BMP files, or folders of them. Frames are named by their paths from the folder that holds
    /// them all, and an animated file becomes a clip
    #[arg(required = true)]
    images: Vec<PathBuf>,
    /// The sheet to write. Its page goes beside it, and if it needs more pages, each gets a numbered sheet
    #[arg(short, long, value_name = "SHEET.json")]
    output: PathBuf,
    /// The longest that a page's side may be
    #[arg(long, value_name = "PIXELS", default_value_t = 2048, value_parser = value_parser!(u32).range(1..=16_384))]
    max_size: u32,
    /// The clear pixels between frames
    #[arg(long, value_name = "PIXELS", default_value_t = 2, value_parser = value_parser!(u32).range(..=256))]
    padding: u32,
    /// How far to repeat each frame's edge outwards
    #[arg(long, value_name = "PIXELS", default_value_t = 0, value_parser = value_parser!(u32).range(..=256))]
    extrude: u32,
    /// Keep clear margins
    #[arg(long)]
    no_trim: bool,
    /// Replace files that are there already and are no part of the old sheet
    #[arg(long)]
    force: bool,
}

impl Pack {
    pub(crate) fn run(self) -> Result {
        if self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            return Err(
                format!("{}: that is its page's name, so end the sheet's in .json", self.output.display()).into()
            );
        }
        let old = old_sheet::files_of(&self.output, (1..MOST_PAGES).map(|page| self.sheet_path(page)));
        if old.is_empty() && fs::metadata(&self.output).is_ok_and(|file| file.len() > 0) {
            output::report(
                "warning",
                format_args!("{} cannot be read as a sheet, so it has no pages of its own", self.output.display()),
            );
        }
        let named = inputs::named(&self.images, &old)?;
        let pictures = pictures::read(&named, !self.no_trim)?;
        let (pages, frames) = self.pack(&pictures).map_err(|error| {
            let culprit = pictures.iter().find(|picture| self.on_pages_of(self.max_size, [*picture]).is_err());
            culprit
                .map_or(error.to_string(), |picture| format!("{}: {error}; raise --max-size", picture.file.display()))
        })?;
        if pages.len() > MOST_PAGES {
            return Err(
                format!("it needs {} pages, and the limit is {MOST_PAGES}: raise --max-size", pages.len()).into()
            );
        }

        let mut writes = Writes::default();
        let is_old = |path: &Path| fs::canonicalize(path).is_ok_and(|real| old.contains(&real));
        for (number, (page, sheet)) in pages.iter().zip(self.sheets(&pictures, &frames, &pages)).enumerate() {
            let (path, page_path) = (self.sheet_path(number), self.page_path(number));
            let (may_replace_page, may_replace) =
                (self.force || is_old(&page_path), self.force || is_old(&path) || number == 0);
            writes.add_picture(page_path, page, may_replace_page)?;
            writes.add_text(path, serde_json::to_string_pretty(&sheet)? + "\n", may_replace);
        }
        writes.commit(&named.values().cloned().collect::<Vec<_>>())?;
        let left_over = (pages.len()..MOST_PAGES).flat_map(|page| [self.sheet_path(page), self.page_path(page)]);
        for path in left_over.take_while(|path| is_old(path)) {
            output::report(
                "warning",
                format_args!("{} is no longer part of the sheet, and is left as it is", path.display()),
            );
        }
        let (frames, pages) = (counted(frames.len(), "frame"), counted(pages.len(), "page"));
        output::print(&inert(format!("Packed {frames} on {pages} into {}", self.output.display())))
    }

    /// On the smallest square page that takes them all, or else on as many of the largest as they need.
    fn pack(&self, pictures: &[Picture<'_>]) -> Result<(Vec<Image>, Vec<AtlasFrame>), AtlasError> {
        let largest = self.on_pages_of(self.max_size, pictures)?;
        let area: u64 = largest.1.iter().map(|frame| u64::from(frame.rect.size.element_product())).sum();
        let could_do = |&side: &u32| side < self.max_size && u64::from(side).pow(2) >= area && largest.0.len() == 1;
        let mut smaller =
            (5..14).map(|power| 1 << power).filter(could_do).flat_map(|side| self.on_pages_of(side, pictures));
        Ok(smaller.find(|(pages, _)| pages.len() == 1).unwrap_or(largest))
    }

    fn on_pages_of<'a>(
        &self,
        side: u32,
        pictures: impl IntoIterator<Item = &'a Picture<'a>>,
    ) -> Result<(Vec<Image>, Vec<AtlasFrame>), AtlasError> {
        let options = PackOptions::default().padding(self.padding).extrude(self.extrude).trim(!self.no_trim);
        Packer::pack(pictures.into_iter().map(|picture| &picture.image), options.page_size([side; 2]))
    }

    /// One for each page. The first has the clips and names the others, which name it.
    fn sheets(&self, pictures: &[Picture<'_>], frames: &[AtlasFrame], pages: &[Image]) -> Vec<Value> {
        let (mut entries, mut clips) = (vec![Map::new(); pages.len()], BTreeMap::<_, Vec<_>>::new());
        for (Picture { name, step, size, corner, .. }, frame) in pictures.iter().zip(frames) {
            let frame = frame.trimmed(*size, corner.as_vec2() + frame.offset);
            let entry = entries[frame.page].entry(name).or_insert(entry(&frame));
            if let Some((clip, time)) = step {
                entry["duration"] = json!(time.as_micros() as f64 / 1e3);
                clips.entry(*clip).or_default().push(name);
            }
        }
        let sheet = |(number, (entries, page)): (usize, (_, &Image))| {
            let mut meta = json!({
                "app": "spriggan",
                "image": file_name(&self.page_path(number)),
                "format": "RGBA8888",
                "size": { "w": page.size().x, "h": page.size().y },
                "scale": "1",
            });
            if pages.len() > 1 {
                let others = if number == 0 { 1..pages.len() } else { 0..1 };
                meta["related_multi_packs"] = others.map(|other| file_name(&self.sheet_path(other))).collect();
            }
            let mut sheet = json!({ "meta": meta });
            sheet["frames"] = Value::Object(entries);
            if number == 0 && !clips.is_empty() {
                sheet["animations"] = json!(clips);
            }
            sheet
        };
        entries.into_iter().zip(pages).enumerate().map(sheet).collect()
    }

    fn page_path(&self, page: usize) -> PathBuf {
        self.sheet_path(page).with_extension("png")
    }

    fn sheet_path(&self, page: usize) -> PathBuf {
        let stem = self.output.file_stem().unwrap_or_default().to_string_lossy();
        if page == 0 { self.output.clone() } else { self.output.with_file_name(format!("{stem}-{page}.json")) }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn entry(frame: &AtlasFrame) -> Value {
    let (AtlasFrame { rect, source_size, .. }, offset) = (*frame, frame.offset.as_uvec2());
    json!({
        "frame": { "x": rect.origin.x, "y": rect.origin.y, "w": rect.size.x, "h": rect.size.y },
        "rotated": false,
        "trimmed": rect.size != source_size,
        "spriteSourceSize": { "x": offset.x, "y": offset.y, "w": rect.size.x, "h": rect.size.y },
        "sourceSize": { "w": source_size.x, "h": source_size.y },
    })
}
