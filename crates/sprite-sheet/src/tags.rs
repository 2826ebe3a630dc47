//! What Aseprite's own files and its JSON have in common.

use std::{collections::HashMap, time::Duration};

use spriggan_engine_core::{PixelRect, UVec2, Vec2};
use spriggan_sprite_atlas::{Borders, Clip, Direction, Repeat, SheetParts, SliceKey};

use crate::SheetFault;

/// The name of the one clip of a file that has no tags.
const UNTAGGED: &str = "all";
/// Tags may overlap, so a small file could otherwise ask for any number.
const MOST_TAGGED_FRAMES: usize = 1 << 22;

pub(crate) struct Tag {
    pub(crate) name: String,
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) direction: Direction,
    pub(crate) passes: u32,
}

/// `times` has one for each frame, in the file's order.
pub(crate) fn add_clips(parts: &mut SheetParts, times: &[Duration], tags: Vec<Tag>) -> Result<(), SheetFault> {
    if tags.is_empty() && times.len() > 1 {
        parts.clips.push((UNTAGGED.to_owned(), Clip::timed(times.iter().copied().enumerate())));
    }
    let mut tagged = 0;
    for Tag { name, from, to, direction, passes } in tags {
        let fault = |what: String| SheetFault::Inconsistent(format!("tag {name:?} {what}"));
        let own = times.get(from..=to).filter(|own| !own.is_empty());
        let own = own.ok_or_else(|| fault(format!("runs from frame {from} to {to}, and there are {}", times.len())))?;
        tagged += own.len();
        if tagged > MOST_TAGGED_FRAMES {
            return Err(fault(format!("takes the tags past {MOST_TAGGED_FRAMES} frames in all")));
        }
        let clip = Clip::timed((from..).zip(own.iter().copied())).direction(direction).repeat(Repeat::times(passes));
        parts.clips.push((name, clip));
    }
    number_repeats("tag", &mut parts.clips, &mut parts.warnings);
    Ok(())
}

/// Aseprite goes by position, so its names may repeat. The second `fall` becomes `fall (2)`.
pub(crate) fn number_repeats<T>(what: &str, named: &mut [(String, T)], warnings: &mut Vec<String>) {
    let mut uses: HashMap<String, u32> = named.iter().map(|(name, _)| (name.clone(), 0)).collect();
    for (name, _) in named {
        let mut number = uses.get(name).copied().unwrap_or(0) + 1;
        let numbered = |number: u32| format!("{name} ({number})");
        while number > 1 && uses.contains_key(&numbered(number)) {
            number += 1;
        }
        uses.insert(name.clone(), number);
        if number > 1 {
            warnings.push(format!("more than one {what} is named {name:?}, so a later one is {:?}", numbered(number)));
            *name = numbered(number);
        }
    }
}

/// `center` and `pivot` are in pixels from `origin`.
pub(crate) fn slice_key(
    frame: usize,
    (origin, size): (Vec2, UVec2),
    center: Option<(Vec2, UVec2)>,
    pivot: Option<Vec2>,
) -> SliceKey {
    // Aseprite lets a slice be made smaller than its centre.
    let inside = |(origin, center): (Vec2, UVec2)| {
        PixelRect::new(origin.as_uvec2().min(size), center).intersection(PixelRect::new(UVec2::ZERO, size))
    };
    let mut key = SliceKey::new(frame, origin, size);
    (key.borders, key.pivot) = (center.and_then(|center| Borders::around(inside(center), size)), pivot);
    key
}
