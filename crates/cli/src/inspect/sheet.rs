use serde_json::{Value, json};
use spriggan::{AtlasFrame, Borders, Clip, Direction, FrameId, Repeat, Result, Slice, Turn};

use crate::{
    output::{counted, inert, number_of, section},
    source::Loaded,
};

/// All that is listed.
struct Listing<'a> {
    loaded: &'a Loaded,
    /// A page that was made while reading has no image.
    pages: Vec<(Option<&'a str>, [u32; 2])>,
    frames: Vec<(&'a str, AtlasFrame)>,
    clips: Vec<(&'a str, Clip)>,
}

pub(super) fn list(loaded: &Loaded, as_json: bool) -> Result<String> {
    let (Loaded { atlas, sheet, images, .. }, contents) = (loaded, loaded.atlas.contents());
    let names = images.iter().map(|image| Some(image.name.as_str())).chain(std::iter::repeat(None));
    let listing = Listing {
        loaded,
        pages: names.zip(contents.pages().iter().map(|page| page.size().to_array())).collect(),
        frames: sheet.named_frames().map(|(name, frame)| (name, contents.frames()[frame.index() as usize])).collect(),
        clips: sheet.clips().map(|(name, clip)| Ok((name, atlas.clip(clip)?))).collect::<Result<_>>()?,
    };
    Ok(if as_json { serde_json::to_string_pretty(&listing.json())? } else { listing.text() })
}

impl Listing<'_> {
    fn name_of(&self, frame: FrameId) -> &str {
        let first = self.loaded.sheet.frames().next().map_or(0, FrameId::index);
        self.frames[(frame.index() - first) as usize].0
    }

    fn json(&self) -> Value {
        let page = |(number, (image, [width, height])): (usize, &(Option<&str>, [u32; 2]))| {
            let scale = self.loaded.images.get(number).and_then(|image| image.scale).map(number_of);
            json!({ "image": image, "width": width, "height": height, "scale": scale })
        };
        let frame = |(name, frame): &(&str, AtlasFrame)| {
            json!({
                "name": name,
                "page": frame.page,
                "rect": { "x": frame.rect.origin.x, "y": frame.rect.origin.y, "w": frame.rect.size.x, "h": frame.rect.size.y },
                "turn": turn_name(frame.turn),
                "size": frame.source_size.to_array(),
                "offset": frame.offset.to_array().map(number_of),
                "pivot": frame.pivot.to_array().map(number_of),
                "borders": frame.borders.map(borders_json),
            })
        };
        let clip = |(name, clip): &(&str, Clip)| {
            let frames: Vec<_> = clip.frames.iter().map(|&(frame, _)| self.name_of(frame)).collect();
            let times: Vec<_> = clip.frames.iter().map(|(_, time)| time.as_nanos() as f64 / 1e6).collect();
            let (direction, repeat) = (direction_name(clip.direction), passes(clip.repeat));
            json!({ "name": name, "frames": frames, "durations_ms": times, "direction": direction, "repeat": repeat })
        };
        json!({
            "format": self.loaded.format.feature(),
            "pages": self.pages.iter().enumerate().map(page).collect::<Value>(),
            "frames": self.frames.iter().map(frame).collect::<Value>(),
            "clips": self.clips.iter().map(clip).collect::<Value>(),
            "slices": self.loaded.sheet.slices().iter().map(slice_json).collect::<Value>(),
            "warnings": self.loaded.sheet.warnings(),
        })
    }

    fn text(&self) -> String {
        let (mut text, sheet) = (self.loaded.format.to_string(), &self.loaded.sheet);
        let mut section = |noun, rows| text += &section(noun, rows);
        let page = |(image, [width, height]): &(Option<&str>, [u32; 2])| {
            (inert(image.unwrap_or("(made while reading)")), format!("{width}x{height}"))
        };
        section("page", self.pages.iter().map(page).collect());
        section("frame", self.frames.iter().map(|(name, frame)| (inert(name), frame_text(frame))).collect());
        section("clip", self.clips.iter().map(|(name, clip)| (inert(name), clip_text(clip))).collect());
        if !sheet.slices().is_empty() {
            section(
                "slice",
                sheet.slices().iter().map(|slice| (inert(&slice.name), counted(slice.keys.len(), "key"))).collect(),
            );
        }
        section("warning", sheet.warnings().iter().map(|warning| (inert(warning), String::new())).collect());
        text
    }
}

fn frame_text(frame: &AtlasFrame) -> String {
    let AtlasFrame { source_size: size, rect, page, pivot, .. } = *frame;
    let notes = [
        Some(format!("{}x{}", size.x, size.y)),
        Some(if rect.is_empty() { "empty".to_owned() } else { format!("{rect} on page {page}") }),
        (frame.turn != Turn::Upright).then(|| format!("turned {}", turn_name(frame.turn))),
        (frame.kept_size() != size && !rect.is_empty()).then(|| "trimmed".to_owned()),
        (pivot != [0.5; 2].into()).then(|| format!("pivot ({}, {})", pivot.x, pivot.y)),
        frame.borders.map(|Borders { left, top, right, bottom }| format!("borders {left} {top} {right} {bottom}")),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn clip_text(clip: &Clip) -> String {
    let repeat = passes(clip.repeat).map_or("endless".to_owned(), |passes| counted(passes as usize, "time"));
    let (frames, milliseconds) = (counted(clip.frames.len(), "frame"), clip.duration().as_millis());
    format!("{frames}, {milliseconds} ms, {}, {repeat}", direction_name(clip.direction))
}

fn slice_json(slice: &Slice) -> Value {
    let keys = slice.keys.iter().map(|key| {
        let rect =
            json!({ "x": number_of(key.origin.x), "y": number_of(key.origin.y), "w": key.size.x, "h": key.size.y });
        let pivot = key.pivot.map(|pivot| pivot.to_array().map(number_of));
        json!({ "frame": key.frame, "rect": rect, "pivot": pivot, "borders": key.borders.map(borders_json) })
    });
    json!({ "name": slice.name, "keys": keys.collect::<Value>() })
}

fn borders_json(Borders { left, top, right, bottom }: Borders) -> Value {
    json!({ "left": left, "top": top, "right": right, "bottom": bottom })
}

fn passes(repeat: Repeat) -> Option<u32> {
    if let Repeat::Times(passes) = repeat { Some(passes.get()) } else { None }
}

fn turn_name(turn: Turn) -> &'static str {
    match turn {
        Turn::Upright => "upright",
        Turn::Clockwise => "clockwise",
        Turn::Half => "half",
        Turn::Anticlockwise => "anticlockwise",
    }
}

fn direction_name(direction: Direction) -> &'static str {
    match direction {
        Direction::Reverse => "reverse",
        Direction::PingPong => "pingpong",
        Direction::PingPongReverse => "pingpong_reverse",
        _ => "forward",
    }
}
