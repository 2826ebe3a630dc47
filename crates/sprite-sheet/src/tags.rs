//! What Aseprite's own files and its JSON have in common.

use std::time::Duration;

use spriggan_engine_core::{PixelRect, UVec2, Vec2};
use spriggan_sprite_atlas::{Borders, Clip, Direction, Repeat, SheetParts, SliceKey};

use crate::{SheetFault, description::number_repeats};

/// The name of the one clip of a file that has no tags.
pub(crate) const UNTAGGED: &str = "all";
/// Tags may overlap, so a small file could otherwise ask for any number.
const MOST_TAGGED_FRAMES: usize = 1 << 22;

#[derive(Clone)]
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
