//! TexturePacker's JSON and its dialects: Pixi, Phaser, free-tex-packer, Adobe Animate and Aseprite.

#[cfg(feature = "aseprite-json")]
mod aseprite;
mod entry;
#[cfg(feature = "aseprite-json")]
mod timelines;
mod tokens;
mod value;

use std::{collections::HashMap, sync::Arc, time::Duration};

use spriggan_source_file::{Files, Text};
use spriggan_sprite_atlas::Clip;

use self::{
    entry::Entry,
    tokens::Tokens,
    value::{Read, Value},
};
use crate::{
    SheetFault, SheetFormat,
    description::{Description, PageRequest, number_repeats},
};

/// More than any exporter writes. Names that lead round in a circle through links would never end.
const MOST_RELATED: usize = 4096;

/// One or more JSON files, on their way to being one sheet.
struct Pack {
    description: Description,
    /// For each frame.
    times: Vec<Duration>,
    /// They may name the frames of files that are still to come.
    animations: Vec<(String, Vec<String>)>,
    /// The files to read after the first, repeats and all.
    related: Vec<String>,
}

pub(crate) fn parse(name: &str, text: &Text<'_>, files: &mut Files<'_>) -> Result<Description, SheetFault> {
    let description = Description::new(SheetFormat::TexturePacker);
    let mut pack = Pack { description, times: Vec::new(), animations: Vec::new(), related: Vec::new() };
    pack.add(text, None).map_err(|fault| *fault)?;
    // The files of a pack all name each other.
    let (mut seen, mut next) = (HashMap::<Arc<str>, usize>::new(), 0);
    seen.insert(folded(name), next);
    while let Some(related) = pack.related.get_mut(next).map(std::mem::take) {
        next += 1;
        if seen.insert(folded(&related), next).is_some() {
            continue;
        }
        if seen.len() > MOST_RELATED {
            return Err(SheetFault::Inconsistent(format!("it has over {MOST_RELATED} related sheets")));
        }
        let bytes = files.bytes(&related).map_err(|error| SheetFault::Unreadable(error.fault));
        let added = bytes.and_then(|bytes| pack.add(&Text::decode(&bytes)?, Some(&related)).map_err(|fault| *fault));
        added.map_err(|fault| SheetFault::Related(fault.in_file(related).into()))?;
    }
    pack.add_animations().map_err(SheetFault::Inconsistent)?;
    Ok(pack.description)
}

impl Pack {
    fn add(&mut self, text: &Text<'_>, referrer: Option<&str>) -> Read<()> {
        let tokens = Tokens::parse(text, None).map_err(SheetFault::malformed)?;
        // `textures` are Phaser's pages.
        let [frames, textures, animations, sprite_map, meta] =
            &Value::root(&tokens).fields(&["frames", "textures", "animations", "ATLAS", "meta"])?;
        let [app, image, size, scale, pma, related, tags, slices] = &meta
            .optional(|meta| {
                meta.fields(&["app", "image", "size", "scale", "pma", "related_multi_packs", "frameTags", "slices"])
            })?
            .unwrap_or([*meta; _]);
        let related = related.optional(|related| related.list(Value::string))?.unwrap_or_default();
        let is_premultiplied = pma.optional(Value::flag)? == Some(true);
        let is_sprite_map = sprite_map.given().is_some();
        let frames = match is_sprite_map {
            true if cfg!(feature = "sprite-map") => {
                self.description.format = SheetFormat::SpriteMap;
                Some(sprite_map.fields(&["SPRITES"])?[0])
            }
            true => return Err(SheetFault::MissingFeature(SheetFormat::SpriteMap).into()),
            false => frames.given().copied(),
        };
        #[cfg(feature = "companions")]
        let mut normal_maps = normal_maps(meta, textures)?.into_iter();
        let textures = match (frames, textures.given()) {
            (Some(frames), None) => vec![[*image, *size, *scale, frames]],
            (None, Some(textures)) => textures.list(|texture| texture.fields(&["image", "size", "scale", "frames"]))?,
            (None, None) => return Err(SheetFault::UnknownFormat.into()),
            _ => return Err(inconsistent("it has both `frames` and `textures`".to_owned())),
        };
        let mut has_times = false;
        for [image, size, scale, frames] in &textures {
            self.description.images.push(PageRequest {
                declared_size: size.optional(Value::size)?,
                scale: scale.optional(Value::real)?,
                name: image.optional(Value::string)?.unwrap_or_default(),
                referrer: referrer.map(str::to_owned),
                is_one_of_many: textures.len() > 1,
                is_premultiplied,
                #[cfg(feature = "companions")]
                normal_map: normal_maps.next().flatten(),
            });
            for (number, (key, entry)) in frames.named()?.enumerate() {
                let entry = if cfg!(feature = "sprite-map") && is_sprite_map {
                    Entry::read_sprite(&entry)
                } else {
                    Entry::read(&entry)
                }?;
                has_times |= entry.milliseconds.is_some();
                self.add_frame(number, key, entry)?;
            }
        }
        for (name, frames) in animations.optional(Value::named)?.into_iter().flatten() {
            let name = name.ok_or_else(|| inconsistent("`animations` is not an object".to_owned()))?;
            self.animations.push((name.to_owned(), frames.list(Value::text)?));
        }
        // The command writes durations too, for the clips of animated pictures.
        has_times &= app.optional(Value::text)?.as_deref() != Some("spriggan");
        if referrer.is_none() && (has_times || tags.given().or(slices.given()).is_some()) {
            #[cfg(feature = "aseprite-json")]
            aseprite::add(&mut self.description, &self.times, tags, slices)?;
            #[cfg(not(feature = "aseprite-json"))]
            return Err(SheetFault::MissingFeature(SheetFormat::AsepriteJson).into());
        }
        if text.is_damaged() {
            let mut names = self.animations.iter().map(|(name, _)| name).chain(&related);
            let checked = self.description.check_names(text).and_then(|()| names.try_for_each(|name| text.check(name)));
            checked.map_err(SheetFault::NotText)?;
        }
        related.iter().for_each(|name| self.related.push(Files::join(referrer.unwrap_or(""), name)));
        Ok(())
    }

    /// To the last page.
    fn add_frame(&mut self, number: usize, key: Option<&str>, entry: Entry) -> Read<()> {
        let name = key.map(str::to_owned).or(entry.name);
        let Some(frame) = entry.frame else {
            let named = name.map_or(format!("entry {number}"), |name| format!("{name:?}"));
            self.description.warn(format!("{named} has no `frame`, and is passed over"));
            return Ok(());
        };
        let name = name.ok_or_else(|| inconsistent(format!("frame {number} has no `filename`")))?;
        let time = entry.milliseconds.map(|time| Duration::from_nanos((f64::from(time) * 1e6).round() as u64));
        if let Some(polygon) = entry.polygon {
            self.description.polygons.push((self.times.len(), polygon));
        }
        self.times.push(time.unwrap_or(Clip::DEFAULT_FRAME_TIME));
        self.description.parts.frames.push((name, frame.page(self.description.images.len() - 1)));
        Ok(())
    }

    fn add_animations(&mut self) -> Result<(), String> {
        let parts = &mut self.description.parts;
        number_repeats("frame", &mut parts.frames, &mut parts.warnings);
        let (mut numbers, mut clips) = (HashMap::<Arc<str>, usize>::new(), HashMap::<Arc<str>, usize>::new());
        for (number, (name, _)) in parts.frames.iter().enumerate().filter(|_| !self.animations.is_empty()) {
            numbers.insert(name.as_str().into(), number);
        }
        for (name, frames) in &self.animations {
            let mut timed = Vec::new();
            for frame in frames {
                let number = numbers.get(frame.as_str()).or_else(|| numbers.get(format!("{frame}.png").as_str()));
                let missing = || format!("animation {name:?} has a frame {frame:?}, and the sheet does not");
                timed.push(number.map(|&number| (number, self.times[number])).ok_or_else(missing)?);
            }
            let clip = Clip::timed(timed);
            match clips.get(name.as_str()).map(|&earlier| &parts.clips[earlier].1) {
                // Each file of a pack may repeat it.
                Some(earlier) if *earlier == clip => {}
                Some(_) => return Err(format!("animation {name:?} is given twice, with different frames")),
                None if frames.is_empty() => {
                    parts.warnings.push(format!("animation {name:?} has no frames, and is passed over"));
                }
                None => {
                    clips.insert(name.as_str().into(), parts.clips.len());
                    parts.clips.push((name.clone(), clip));
                }
            }
        }
        Ok(())
    }
}

/// The name of each page's normal map. Phaser has it with the page, and the other dialects in `meta`.
#[cfg(feature = "companions")]
fn normal_maps(meta: &Value<'_>, textures: &Value<'_>) -> Read<Vec<Option<String>>> {
    let of = |holder: &Value<'_>| holder.fields(&["normalMap"])?[0].optional(Value::string);
    match textures.given() {
        Some(textures) => textures.list(of),
        None => Ok(vec![meta.optional(of)?.flatten()]),
    }
}

fn folded(name: &str) -> Arc<str> {
    let mut folded = String::new();
    for letter in name.chars().flat_map(char::to_lowercase) {
        folded.push(letter);
    }
    folded.into()
}

fn inconsistent(message: String) -> Box<SheetFault> {
    SheetFault::Inconsistent(message).into()
}
