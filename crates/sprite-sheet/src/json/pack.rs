use std::{collections::HashMap, time::Duration};

use spriggan_source_file::{Text, json};
use spriggan_sprite_atlas::Clip;

use super::{File, Texture};
use crate::{
    SheetFault, SheetFormat,
    description::{Description, PageRequest},
    names::number_repeats,
};

/// One or more JSON files, on their way to being one sheet.
pub(super) struct Pack {
    description: Description,
    /// For each frame.
    times: Vec<Duration>,
    /// They may name the frames of files that are still to come.
    animations: Vec<(String, Vec<String>)>,
}

impl Default for Pack {
    fn default() -> Self {
        Self { description: Description::new(SheetFormat::TexturePacker), times: Vec::new(), animations: Vec::new() }
    }
}

impl Pack {
    /// Returns the files that this one is related to.
    pub(super) fn add(&mut self, text: &Text<'_>, referrer: Option<&str>) -> Result<Vec<String>, SheetFault> {
        let file: File = json::parse(text)?;
        let meta = file.meta.unwrap_or_default();
        let related = meta.related(referrer);
        let frames = match file.sprite_map {
            #[cfg(feature = "sprite-map")]
            Some(map) => {
                self.description.format = SheetFormat::SpriteMap;
                Some(map.frames())
            }
            #[cfg(not(feature = "sprite-map"))]
            Some(_) => return Err(SheetFault::MissingFeature(SheetFormat::SpriteMap)),
            None => file.frames,
        };
        let textures = match (frames, file.textures) {
            (Some(frames), None) => vec![Texture { image: meta.image, size: meta.size, scale: meta.scale, frames }],
            (None, Some(textures)) => textures,
            (None, None) => return Err(SheetFault::UnknownFormat),
            _ => return Err(SheetFault::Inconsistent("it has both `frames` and `textures`".to_owned())),
        };
        let (is_one_of_many, mut has_times) = (textures.len() > 1, false);
        for Texture { image, size, scale, frames } in textures {
            let page = self.description.images.len();
            self.description.images.push(PageRequest {
                name: image.unwrap_or_default(),
                referrer: referrer.map(str::to_owned),
                is_one_of_many,
                declared_size: size.map(super::Size::get),
                is_premultiplied: meta.pma.as_ref().is_some_and(|flag| flag.0),
                scale: scale.map(|scale| scale.0),
            });
            for (number, (key, entry)) in frames.0.into_iter().enumerate() {
                let name = key.or(entry.filename);
                let Some(frame) = entry.frame else {
                    let named = name.map_or(format!("entry {number}"), |name| format!("{name:?}"));
                    self.description.warn(format!("{named} has no `frame`, and is passed over"));
                    continue;
                };
                let name = name.ok_or_else(|| SheetFault::Inconsistent(format!("frame {number} has no `filename`")))?;
                let time = entry.milliseconds.map(|time| Duration::from_nanos((f64::from(time) * 1e6).round() as u64));
                has_times |= time.is_some();
                self.description.polygons.extend(entry.polygon.map(|polygon| (self.times.len(), polygon)));
                self.times.push(time.unwrap_or(Clip::DEFAULT_FRAME_TIME));
                self.description.parts.frames.push((name, frame.page(page)));
            }
        }
        for (name, frames) in file.animations.into_iter().flat_map(|animations| animations.0) {
            let name = name.ok_or_else(|| SheetFault::Inconsistent("`animations` is not an object".to_owned()))?;
            self.animations.push((name, frames.into_iter().map(|frame| frame.0).collect()));
        }
        // The command writes durations too, for the clips of animated pictures.
        let has_times = has_times && meta.app.is_none_or(|app| app.0 != "spriggan");
        if referrer.is_none() && (has_times || meta.frame_tags.is_some() || meta.slices.is_some()) {
            #[cfg(feature = "aseprite-json")]
            super::aseprite::add(&mut self.description, &self.times, meta.frame_tags, meta.slices)?;
            #[cfg(not(feature = "aseprite-json"))]
            return Err(SheetFault::MissingFeature(SheetFormat::AsepriteJson));
        }
        if text.is_damaged() {
            self.description.check_names(text)?;
            self.animations.iter().try_for_each(|(name, _)| text.check(name))?;
            related.iter().try_for_each(|name| text.check(name))?;
        }
        Ok(related)
    }

    pub(super) fn finish(mut self) -> Result<Description, SheetFault> {
        let parts = &mut self.description.parts;
        number_repeats("frame", &mut parts.frames, &mut parts.warnings);
        let numbers: HashMap<_, _> = parts.frames.iter().map(|(name, _)| name.as_str()).zip(0..).collect();
        let mut clips = HashMap::new();
        for (name, frames) in self.animations {
            let timed = |frame: &String| {
                let number = numbers.get(frame.as_str()).or_else(|| numbers.get(format!("{frame}.png").as_str()));
                let missing = || {
                    SheetFault::Inconsistent(format!(
                        "animation {name:?} has a frame {frame:?}, and the sheet does not"
                    ))
                };
                number.map(|&number: &usize| (number, self.times[number])).ok_or_else(missing)
            };
            let clip = Clip::timed(frames.iter().map(timed).collect::<Result<Vec<_>, _>>()?);
            match clips.get(&name).map(|&earlier: &usize| &parts.clips[earlier].1) {
                // Each file of a pack may repeat it.
                Some(earlier) if *earlier == clip => {}
                Some(_) => {
                    return Err(SheetFault::Inconsistent(format!(
                        "animation {name:?} is given twice, with different frames"
                    )));
                }
                None if frames.is_empty() => {
                    parts.warnings.push(format!("animation {name:?} has no frames, and is passed over"));
                }
                None => {
                    clips.insert(name.clone(), parts.clips.len());
                    parts.clips.push((name, clip));
                }
            }
        }
        Ok(self.description)
    }
}
