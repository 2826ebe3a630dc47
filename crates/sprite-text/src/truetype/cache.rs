use std::{collections::BTreeMap, sync::Arc};

use cosmic_text::{CacheKey, FontSystem, SwashCache, SwashContent, SwashImage};
use spriggan_engine_core::{Color, Image, Vec2};
use spriggan_sprite_atlas::{Atlas, FrameId, PackOptions, Packer};

use crate::{TextError, font::Glyph};

/// What even a blank glyph is charged, so that their number is bounded too.
const LEAST_BYTES: usize = 64;

struct Entry {
    /// `None` for one with no pixels.
    glyph: Option<Glyph>,
    bytes: usize,
    last_used: u64,
    lease: Arc<()>,
}

pub(super) struct GlyphCache {
    entries: BTreeMap<CacheKey, Entry>,
    painter: SwashCache,
    packer: Packer,
    /// A frame stays for as long as its page, so those of evicted glyphs are used again.
    spare_frames: Vec<FrameId>,
    bytes: usize,
    most_bytes: usize,
    clock: u64,
}

impl GlyphCache {
    pub(super) fn new(atlas: &Atlas, most_bytes: usize) -> Self {
        let packer = Packer::leased(&atlas.lease(), PackOptions::default().trim(false));
        Self {
            entries: BTreeMap::new(),
            painter: SwashCache::new(),
            packer,
            spare_frames: Vec::new(),
            bytes: 0,
            most_bytes,
            clock: 0,
        }
    }

    /// A glyph from its pen, and what keeps it here.
    pub(super) fn get(
        &mut self,
        system: &mut FontSystem,
        key: CacheKey,
    ) -> Result<Option<(Glyph, Arc<()>)>, TextError> {
        if !self.entries.contains_key(&key) {
            self.add(system, key)?;
        }
        self.clock += 1;
        Ok(self.entries.get_mut(&key).and_then(|entry| {
            entry.last_used = self.clock;
            Some((entry.glyph?, Arc::clone(&entry.lease)))
        }))
    }

    fn add(&mut self, system: &mut FontSystem, key: CacheKey) -> Result<(), TextError> {
        let painted = self.painter.get_image_uncached(system, key).and_then(|painted| picture(&painted));
        let bytes = painted.as_ref().map_or(0, |(image, _)| image.as_rgba().len()).max(LEAST_BYTES);
        self.make_room(bytes)?;
        let glyph = painted.map(|(image, position)| {
            let frame = match self.spare_frames.last() {
                Some(&spare) => {
                    self.packer.replace(spare, &image).map(|()| self.spare_frames.pop().unwrap_or(spare))?
                }
                None => self.packer.add(&image)?,
            };
            Ok::<_, TextError>(Glyph { frame, position, size: image.size().as_vec2() })
        });
        self.entries.insert(key, Entry { glyph: glyph.transpose()?, bytes, last_used: 0, lease: Arc::default() });
        self.bytes += bytes;
        Ok(())
    }

    /// It frees a quarter more than it must, so that the search is made only now and then.
    fn make_room(&mut self, bytes: usize) -> Result<(), TextError> {
        if self.bytes + bytes > self.most_bytes {
            let unused = self.entries.iter().filter(|(_, entry)| Arc::strong_count(&entry.lease) == 1);
            let mut unused: Vec<_> = unused.map(|(key, entry)| (entry.last_used, *key)).collect();
            unused.sort_unstable();
            for (_, key) in unused {
                if self.bytes + bytes <= self.most_bytes / 4 * 3 {
                    break;
                }
                self.evict(key)?;
            }
        }
        if self.bytes + bytes > self.most_bytes { Err(TextError::CacheFull(self.most_bytes)) } else { Ok(()) }
    }

    fn evict(&mut self, key: CacheKey) -> Result<(), TextError> {
        let Some(entry) = self.entries.remove(&key) else { return Ok(()) };
        self.bytes -= entry.bytes;
        if let Some(glyph) = entry.glyph {
            self.packer.replace(glyph.frame, &Image::default())?;
            self.spare_frames.push(glyph.frame);
        }
        Ok(())
    }
}

/// With a clear border, so that its edge is filtered and not cut off, and with where its top left is from the pen.
fn picture(painted: &SwashImage) -> Option<(Image, Vec2)> {
    let (place, data) = (painted.placement, &painted.data);
    let color_at = |x: u32, y: u32| {
        let at = (x < place.width && y < place.height).then(|| (y * place.width + x) as usize)?;
        match painted.content {
            SwashContent::Mask => Some(Color { a: *data.get(at)?, ..Color::WHITE }),
            _ => data.as_chunks::<4>().0.get(at).copied().map(Color::from),
        }
    };
    let size = (!data.is_empty()).then_some([place.width + 2, place.height + 2])?;
    let image = Image::from_fn(size, |x, y| color_at(x.wrapping_sub(1), y.wrapping_sub(1)).unwrap_or_default()).ok()?;
    Some((image, Vec2::new(place.left as f32, -place.top as f32) - 1.0))
}
