//! The frames that the input files hold.

use std::{
    collections::{BTreeMap, HashSet},
    path::{Path, PathBuf},
    time::Duration,
};

use spriggan::{
    AtlasFrame, Color, Files, Image, PixelRect, Repeat, Result, SheetParts, UVec2,
    sheet::{SheetFault, SheetFile},
};

use crate::output;

pub(super) struct Picture<'a> {
    pub(super) name: String,
    pub(super) file: &'a Path,
    pub(super) image: Image,
    /// That of its frame. The frames of an animated file stay trimmed, since each may be a dot on a large canvas.
    pub(super) size: UVec2,
    /// Where in that the image lies.
    pub(super) corner: UVec2,
    /// For a frame of an animated file, the name of its clip and how long it shows.
    pub(super) step: Option<(&'a str, Duration)>,
}

/// The frames of `walk.gif` are `walk_0`, `walk_1` and so on, and its clip is `walk`.
pub(super) fn read(named: &BTreeMap<String, PathBuf>, is_trimmed: bool) -> Result<Vec<Picture<'_>>> {
    let (mut pictures, mut clips) = (Vec::new(), HashSet::new());
    for (name, file) in named {
        let in_file = |error: &dyn std::fmt::Display| format!("{}: {error}", file.display());
        let bytes = Files::read_path(file).map_err(|error| in_file(&error))?;
        let Some(parts) = animation(file, &bytes)? else {
            let image = Image::decode(&bytes).map_err(|error| in_file(&error))?;
            pictures.push(Picture {
                name: name.clone(),
                file,
                size: image.size(),
                corner: UVec2::ZERO,
                image,
                step: None,
            });
            continue;
        };
        // It keeps its extension where it would otherwise meet another's names.
        let stem = name.rsplit_once('.').filter(|(_, last)| !last.contains('/')).map_or(&**name, |(stem, _)| stem);
        let is_free = (0..parts.frames.len()).all(|number| !named.contains_key(&format!("{stem}_{number}.png")));
        let clip_name = if is_free && clips.insert(stem) { stem } else { name };
        if clip_name != stem {
            output::report(
                "warning",
                in_file(&format_args!("the name {stem:?} is taken, so its clip is {clip_name:?}")),
            );
        }
        for (_, clip) in &parts.clips {
            if clip.repeat != Repeat::Forever {
                output::report("warning", in_file(&"it stops, and its clip in the sheet plays for ever"));
            }
            for &(number, time) in &clip.frames {
                let frame = parts.frames[number].1;
                let kept = PixelRect::new(frame.offset.as_uvec2(), frame.kept_size());
                let part = if is_trimmed { kept } else { PixelRect::new(UVec2::ZERO, frame.source_size) };
                let (name, image) = (format!("{clip_name}_{number}"), part_of(&parts, &frame, part)?);
                let (size, step) = (frame.source_size, Some((clip_name, time)));
                pictures.push(Picture { name, file, image, size, corner: part.origin, step });
            }
        }
    }
    Ok(pictures)
}

/// `None` for a still picture.
fn animation(file: &Path, bytes: &[u8]) -> Result<Option<SheetParts>> {
    if !(Image::is_encoded_in(bytes) && [b"\x89PNG", b"GIF8", b"RIFF"].iter().any(|start| bytes.starts_with(*start))) {
        return Ok(None);
    }
    match SheetFile::read(&file.display().to_string(), bytes, &mut Files::embedded(&[])) {
        Ok(sheet) => Ok(Some(sheet.parts).filter(|parts| parts.frames.len() > 1)),
        Err(error) if matches!(error.fault, SheetFault::UnknownFormat) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn part_of(parts: &SheetParts, frame: &AtlasFrame, part: PixelRect) -> Result<Image> {
    let color_at = |x, y| {
        let kept = (part.origin + UVec2::new(x, y))
            .checked_sub(frame.offset.as_uvec2())
            .filter(|at| at.cmplt(frame.kept_size()).all())?;
        parts.pages[frame.page].image()?.pixel(frame.page_pixel(kept))
    };
    Ok(Image::from_fn(part.size, |x, y| color_at(x, y).unwrap_or(Color::TRANSPARENT))?)
}
