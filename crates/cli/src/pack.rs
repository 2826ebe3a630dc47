use std::{
    collections::BTreeMap,
    fs,
    path::{Component, Path, PathBuf},
};

use clap::{Args, value_parser};
use serde_json::{Value, json};
use spriggan::{AtlasError, AtlasFrame, Image, PackOptions, Packer, Result};

use crate::output::{self, counted, inert};

#[derive(Args)]
pub(crate) struct Pack {
    /// PNG, JPEG or WebP files, or folders of them. Frames are named by their paths from the folder that holds them all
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
}

impl Pack {
    pub(crate) fn run(self) -> Result {
        let named = self.named_inputs()?;
        let images = named.values().map(Image::open).collect::<Result<Vec<_>, _>>()?;
        let (pages, frames) = self.pack(&images).map_err(|error| {
            let culprit =
                named.values().zip(&images).find(|(_, image)| self.pack(std::slice::from_ref(image)).is_err());
            culprit.map_or(error.to_string(), |(path, _)| format!("{}: {error}; raise --max-size", path.display()))
        })?;

        let sheets: Vec<_> = (0..pages.len()).map(|page| self.sheet_path(page)).collect();
        let pictures: Vec<_> = sheets.iter().map(|sheet| sheet.with_extension("png")).collect();
        if sheets == pictures {
            return Err(
                format!("{}: that is its page's name, so end the sheet's in .json", self.output.display()).into()
            );
        }
        output::check_inputs_survive(sheets.iter().chain(&pictures), &named.values().cloned().collect::<Vec<_>>())?;
        for (number, page) in pages.iter().enumerate() {
            let on_page = named.keys().zip(&frames).filter(|(_, frame)| frame.page == number);
            let mut meta = json!({
                "app": "spriggan",
                "image": file_name(&pictures[number]),
                "format": "RGBA8888",
                "size": { "w": page.size().x, "h": page.size().y },
                "scale": "1",
            });
            if pages.len() > 1 {
                let others = sheets.iter().filter(|other| **other != sheets[number]);
                meta["related_multi_packs"] = others.map(|other| file_name(other)).collect();
            }
            let sheet = json!({ "frames": on_page.map(|(name, frame)| (name.clone(), entry(frame))).collect::<Value>(), "meta": meta });
            output::write(&pictures[number], &page.encode_png()?)?;
            output::write(&sheets[number], (serde_json::to_string_pretty(&sheet)? + "\n").as_bytes())?;
        }
        let (frames, pages) = (counted(frames.len(), "frame"), counted(pages.len(), "page"));
        output::print(&inert(format!("Packed {frames} on {pages} into {}", self.output.display())))
    }

    /// On the smallest square page that takes them all, or else on as many of the largest as they need.
    fn pack(&self, images: &[Image]) -> Result<(Vec<Image>, Vec<AtlasFrame>), AtlasError> {
        let options = PackOptions::default().padding(self.padding).extrude(self.extrude).trim(!self.no_trim);
        let on_pages_of = |side: u32| Packer::pack(images, options.page_size([side; 2]));
        let smaller = (5..14).map(|power| 1 << power).take_while(|&side| side < self.max_size);
        let on_one = smaller.filter_map(|side| on_pages_of(side).ok()).find(|(pages, _)| pages.len() == 1);
        on_one.map_or_else(|| on_pages_of(self.max_size), Ok)
    }

    fn sheet_path(&self, page: usize) -> PathBuf {
        let stem = self.output.file_stem().unwrap_or_default().to_string_lossy();
        if page == 0 { self.output.clone() } else { self.output.with_file_name(format!("{stem}-{page}.json")) }
    }

    /// Each file once, by its frame's name.
    fn named_inputs(&self) -> Result<BTreeMap<String, PathBuf>> {
        let (mut files, mut root) = (Vec::new(), None::<PathBuf>);
        for given in &self.images {
            let whole = tidied(given)?;
            let folder = if given.is_dir() { &whole } else { whole.parent().unwrap_or(&whole) };
            let shared = root.as_deref().unwrap_or(folder).ancestors().find(|ancestor| folder.starts_with(ancestor));
            root = Some(shared.map(Path::to_owned).unwrap_or_default());
            if given.is_dir() { list_images(given, &mut files)? } else { files.push(given.clone()) }
        }
        let mut named = BTreeMap::new();
        for file in files {
            let whole = tidied(&file)?;
            let parts = whole
                .strip_prefix(root.as_deref().unwrap_or(&whole))
                .unwrap_or(&whole)
                .iter()
                .map(|part| part.to_str());
            let name = parts
                .collect::<Option<Vec<_>>>()
                .ok_or_else(|| format!("{}: its name is not Unicode", file.display()))?;
            named.insert(name.join("/"), file);
        }
        if named.is_empty() { Err("there is no PNG, JPEG or WebP file in those folders".into()) } else { Ok(named) }
    }
}

/// Absolute and with no `..`, but with its links as they are, since a frame is named for the link.
fn tidied(path: &Path) -> Result<PathBuf> {
    let mut tidy = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir { _ = tidy.pop() } else { tidy.push(part) }
    }
    Ok(tidy)
}

/// It follows no link to a folder, and passes over hidden files.
fn list_images(folder: &Path, files: &mut Vec<PathBuf>) -> Result {
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        let entry = entry?;
        let (path, is_hidden) = (entry.path(), entry.file_name().as_encoded_bytes().starts_with(b"."));
        let is_image = path
            .extension()
            .is_some_and(|last| ["png", "jpg", "jpeg", "webp"].iter().any(|known| last.eq_ignore_ascii_case(known)));
        match entry.file_type()?.is_dir() {
            true if !is_hidden => list_images(&path, files)?,
            false if !is_hidden && is_image => files.push(path),
            _ => {}
        }
    }
    Ok(())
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
