//! The pictures of glyphs in the atlas.
//!
//! A small glyph's is hinted, and is what shows wherever a label's pixels are the screen's. Anywhere else the shader
//! draws the curves, and the picture is only what effects and picks take the sprite to be.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use foldhash::fast::FixedState;
use smallvec::SmallVec;
use spriggan_engine_core::{Color, Image, Vec2};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_atlas::{Atlas, FrameId, PackOptions, Packer};
use zeno::{Command, Mask, Transform};

use super::{
    artwork::{Artwork, MOST_PIXELS, hinted_path},
    sources::Source,
};
use crate::{
    TextError,
    character::Glyph,
    ink::{Picture, Pictures, Shape},
};

const LARGEST_HINTED: f32 = 24.0;
const LARGEST_PICTURE: f32 = 64.0;
/// A hinted glyph has a picture for each of so many places across a pixel.
const PHASES: f32 = 4.0;
/// What even a blank glyph is charged, so that their number is bounded too.
const LEAST_BYTES: usize = 64;
/// Up to here, glyphs that nothing shows are kept.
const SPARE_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    source: u32,
    glyph: u32,
    /// The bits of the size of its pictures, or zero for a glyph that has its own.
    size: u32,
    phase: u8,
}

struct Entry {
    artwork: Arc<Artwork>,
    /// One for each layer, with where it is from the pen.
    frames: SmallVec<[(FrameId, Rect); 1]>,
    bytes: usize,
    last_used: u64,
    lease: Arc<()>,
}

pub(super) struct GlyphCache {
    entries: HashMap<Key, Entry, FixedState>,
    /// By source and glyph. All the sizes of one share it.
    artworks: HashMap<(u32, u32), Weak<Artwork>, FixedState>,
    packer: Packer,
    /// A frame stays for as long as its page, so those of evicted glyphs are used again.
    spare_frames: Vec<FrameId>,
    spare_leases: Vec<Arc<()>>,
    bytes: usize,
    /// Past this, unused glyphs are looked for.
    tidy_bytes: usize,
    most_bytes: usize,
    clock: u64,
}

impl GlyphCache {
    pub(super) fn new(atlas: &Atlas, most_bytes: usize) -> Self {
        Self {
            entries: HashMap::default(),
            artworks: HashMap::default(),
            packer: Packer::leased(&atlas.lease(), PackOptions::default().trim(false)),
            spare_frames: Vec::new(),
            spare_leases: Vec::new(),
            bytes: 0,
            tidy_bytes: SPARE_BYTES.min(most_bytes),
            most_bytes,
            clock: 0,
        }
    }

    pub(super) fn draw(
        &mut self,
        source: &mut Source,
        glyph: Glyph,
        pen: Vec2,
        size: f32,
        pictures: &mut Pictures,
    ) -> Result<(), TextError> {
        let known = self.artworks.entry((glyph.source, glyph.id)).or_default();
        let artwork = known.upgrade().unwrap_or_else(|| Arc::new(Artwork::of(source, glyph.id)));
        *known = Arc::downgrade(&artwork);
        let is_hinted = size <= LARGEST_HINTED && artwork.is_plain();
        let drawn_size = if matches!(*artwork, Artwork::Picture(..)) { 0.0 } else { size.min(LARGEST_PICTURE) };
        let x = if is_hinted { (pen.x * PHASES).round() / PHASES } else { pen.x.round() };
        let (origin, phase) = (Vec2::new(x.floor(), pen.y.round()), ((x - x.floor()) * PHASES) as u8);
        let key = Key { source: glyph.source, glyph: glyph.id, size: drawn_size.to_bits(), phase };
        if !self.entries.contains_key(&key) {
            let images = paint(source, &artwork, key, is_hinted)?;
            self.add(key, artwork, images)?;
        }
        let Some(entry) = self.entries.get_mut(&key) else { return Ok(()) };
        self.clock += 1;
        entry.last_used = self.clock;
        pictures.leases.push(Arc::clone(&entry.lease));

        match &*entry.artwork {
            Artwork::Picture(_, place) => pictures.list.extend(entry.frames.iter().map(|&(frame, _)| Picture {
                color: Some(Color::WHITE),
                ..Picture::new(frame, pen + place.min * size, place.size() * size, Shape::Reduced)
            })),
            Artwork::Layers(layers) => {
                for (layer, &(frame, place)) in layers.iter().zip(&entry.frames) {
                    // On whole pixels, so that a layer which snaps its sprites bends no letter.
                    let scale = size / drawn_size;
                    let (corner, end) = (origin + (place.min * scale).floor(), origin + (place.max * scale).ceil());
                    let ems = layer.curves.bounds();
                    let bounds = Rect::new(pen - corner + ems.min * size, ems.size() * size);
                    let mut picture =
                        Picture::new(frame, corner, end - corner, Shape::Curves(Arc::clone(&layer.curves), bounds));
                    (picture.color, picture.ink.is_hinted, picture.ink.spread) =
                        (layer.color, is_hinted, source.thickening * size);
                    pictures.list.push(picture);
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, key: Key, artwork: Arc<Artwork>, images: Vec<(Image, Vec2)>) -> Result<(), TextError> {
        let bytes = images.iter().map(|(image, _)| image.as_rgba().len()).sum::<usize>().max(LEAST_BYTES);
        self.make_room(bytes)?;
        let mut frames = SmallVec::new();
        for (image, corner) in images {
            let frame = match self.spare_frames.last() {
                Some(&spare) => {
                    self.packer.replace(spare, &image).map(|()| self.spare_frames.pop().unwrap_or(spare))?
                }
                None => self.packer.add(&image)?,
            };
            frames.push((frame, Rect::new(corner, image.size().as_vec2())));
        }
        self.entries.insert(
            key,
            Entry { artwork, frames, bytes, last_used: 0, lease: self.spare_leases.pop().unwrap_or_default() },
        );
        self.bytes += bytes;
        // So that evicting never allocates.
        self.spare_leases.reserve(self.entries.len());
        self.spare_frames.reserve(self.entries.len());
        Ok(())
    }

    /// It frees a quarter more than it must, and lets the glyphs in use double, so that the search is made only now and then.
    fn make_room(&mut self, bytes: usize) -> Result<(), TextError> {
        if self.bytes + bytes > self.tidy_bytes {
            let unused = self.entries.iter().filter(|(_, entry)| Arc::strong_count(&entry.lease) == 1);
            let mut unused: Vec<_> = unused.map(|(key, entry)| (entry.last_used, entry.bytes, *key)).collect();
            unused.sort_unstable_by_key(|&(last_used, ..)| last_used);
            let in_use = self.bytes + bytes - unused.iter().map(|&(_, bytes, _)| bytes).sum::<usize>();
            self.tidy_bytes = (2 * in_use).max(SPARE_BYTES).min(self.most_bytes);
            for (.., key) in unused {
                if self.bytes + bytes <= self.tidy_bytes / 4 * 3 {
                    break;
                }
                self.evict(key)?;
            }
            self.artworks.retain(|_, artwork| artwork.strong_count() > 0);
        }
        if self.bytes + bytes > self.most_bytes { Err(TextError::CacheFull(self.most_bytes)) } else { Ok(()) }
    }

    fn evict(&mut self, key: Key) -> Result<(), TextError> {
        let Some(entry) = self.entries.remove(&key) else { return Ok(()) };
        self.bytes -= entry.bytes;
        self.spare_leases.push(entry.lease);
        for (frame, _) in entry.frames {
            self.packer.replace(frame, &Image::default())?;
            self.spare_frames.push(frame);
        }
        Ok(())
    }
}

/// A picture of each layer, with where its top left is from the pen.
fn paint(source: &mut Source, artwork: &Artwork, key: Key, is_hinted: bool) -> Result<Vec<(Image, Vec2)>, TextError> {
    let layers = match artwork {
        Artwork::Picture(image, _) => return Ok(vec![(image.clone(), Vec2::ZERO)]),
        Artwork::Layers(layers) => layers,
    };
    let (size, shift) = (f32::from_bits(key.size), f32::from(key.phase) / PHASES);
    let painted = layers.iter().map(|layer| {
        let hinted = is_hinted.then(|| hinted_path(source, key.glyph, size)).flatten();
        let (path, scale) = hinted.as_ref().map_or((&layer.path, size), |path| (path, 1.0));
        let ems = layer.curves.bounds();
        let unhinted = Rect::new(ems.min * size, ems.size() * size);
        rasterize(path, Transform::scale(scale, scale).then_translate(shift, 0.0), unhinted)
    });
    painted
        .collect::<Option<_>>()
        .ok_or_else(|| TextError::BadFont(format!("glyph {} is many times its font's size", key.glyph)))
}

/// The picture holds `unhinted` too, and has a clear border, so that its edge is filtered and not cut off.
fn rasterize(path: &[Command], transform: Transform, unhinted: Rect) -> Option<(Image, Vec2)> {
    let own = zeno::bounds(path, zeno::Fill::NonZero, Some(transform));
    let bounds = Rect::from_corners([own.min.x, own.min.y], [own.max.x, own.max.y]).union(unhinted);
    let corner = bounds.min.floor() - 1.0;
    let size =
        Some(bounds.max.ceil() + 1.0 - corner).filter(|size| size.max_element() <= MOST_PIXELS as f32)?.as_uvec2();
    let moved = transform.then_translate(-corner.x, -corner.y);
    let (mask, _) = Mask::new(path).transform(Some(moved)).size(size.x, size.y).render();
    Some((Image::from_fn(size, |x, y| Color { a: mask[(y * size.x + x) as usize], ..Color::WHITE }).ok()?, corner))
}
