//! Turns a layout into sprites, from back to front: every shadow, glow and outline comes before any letter.

use std::sync::Arc;

use spriggan_engine_core::{Color, Vec2};
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_store::Sprite;

use crate::{
    Halo, Label, Motion, TextError, TextLayout,
    character::{Character, Kind},
    ink::{FAR, Ink, Picture, Pictures, Shape},
    layout::{Resolved, Shaped},
};

/// One sprite of a label.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) picture: Picture,
    /// With the number and the size of its character.
    pub(crate) motion: Option<(Motion, usize, f32)>,
}

impl Part {
    /// Its top left, after so many seconds.
    pub(crate) fn corner_at(&self, seconds: f64) -> Vec2 {
        let offset = self.motion.map(|(motion, character, size)| motion.offset(character, seconds) * size);
        self.picture.corner + offset.unwrap_or_default()
    }

    /// All of it but its place.
    pub(crate) fn sprite<P: Default>(&self) -> Sprite<P> {
        Sprite::new(self.picture.frame).size(self.picture.size).tint(self.picture.color.unwrap_or_default())
    }

    pub(crate) fn flat_sprite(&self, seconds: f64) -> Sprite {
        self.sprite().at(self.corner_at(seconds)).pivot(Vec2::ZERO)
    }

    /// `base` is what lies between it and the letter. One that `is_hollow` does not show through its letter.
    fn behind(&self, halo: Halo, base: f32, is_hollow: bool) -> Self {
        let (own, ink) = (&self.picture, &self.picture.ink);
        let (spread, blur) = (ink.spread + base + halo.width, halo.blur);
        let fitting = (own.most_reach / (spread + blur)).min(1.0);
        let letter_alpha = own.color.map_or(0.0, |color| f32::from(color.a));
        let ink = Ink {
            shape: if own.frame == FrameId::SOLID { Shape::Rectangle } else { ink.shape.clone() },
            is_flat: true,
            hollow: (is_hollow && halo.offset == Vec2::ZERO).then(|| letter_alpha / f32::from(halo.color.a.max(1))),
            spread: spread * fitting,
            blur: blur * fitting,
            ..*ink
        };
        Self { picture: Picture { corner: own.corner + halo.offset, color: Some(halo.color), ink, ..*own }, ..*self }
    }
}

/// It is kept between labels, so that changing one does not allocate.
#[derive(Debug, Default)]
pub(crate) struct Painter {
    pub(crate) layout: TextLayout,
    pub(crate) parts: Vec<Part>,
    pictures: Pictures,
}

impl Painter {
    pub(crate) fn paint(&mut self, label: &Label) -> Result<(), TextError> {
        self.parts.clear();
        self.pictures.list.clear();
        self.pictures.leases.clear();
        self.layout.fill(label)?;
        Letters { parts: &mut self.parts, pictures: &mut self.pictures }.add(label, &self.layout)?;

        let letters = self.parts.len();
        let outline = label.outline.filter(|outline| outline.color.a > 0 && outline.width + outline.blur > 0.0);
        let base = outline.map_or(0.0, |outline| outline.width);
        for (halo, base, is_hollow) in [(label.shadow, base, false), (label.glow, base, true), (outline, 0.0, true)] {
            if let Some(halo) = halo {
                (0..letters).for_each(|at| self.parts.push(self.parts[at].behind(halo, base, is_hollow)));
            }
        }
        self.parts.rotate_left(letters);
        Ok(())
    }

    /// What keeps the glyphs of the last label in their fonts' caches.
    pub(crate) fn leases(&mut self) -> &mut Vec<Arc<()>> {
        &mut self.pictures.leases
    }
}

/// Adds the parts that are in front.
struct Letters<'a> {
    parts: &'a mut Vec<Part>,
    pictures: &'a mut Pictures,
}

impl Letters<'_> {
    fn add(&mut self, label: &Label, layout: &TextLayout) -> Result<(), TextError> {
        let (shaped, revealed) = (&layout.shaped, label.revealed.unwrap_or(usize::MAX));
        let has_underlines = shaped.styles.iter().any(|style| style.underline);
        for line in &layout.lines {
            let origin = line.corner + Vec2::Y * line.baseline;
            let ellipsis = if revealed >= line.characters.end { line.ellipsis.clone() } else { 0..0 };
            let shown = line.characters.start..line.characters.end.min(revealed).max(line.characters.start);
            for number in shown.clone().chain(ellipsis).filter(|&number| shaped.characters[number].starts_cluster()) {
                self.add_cluster(label, shaped, number, origin)?;
            }
            if has_underlines {
                let inked = layout.characters_of(line).iter().rposition(Character::has_ink).map_or(0, |last| last + 1);
                let characters = &shaped.characters[shown.start..shown.end.min(shown.start + inked)];
                self.add_underlines(label, characters, &shaped.styles, origin);
            }
        }
        Ok(())
    }

    /// Adds a character, with any that are joined to it. A ligature whose characters differ is drawn a share at a time.
    fn add_cluster(&mut self, label: &Label, shaped: &Shaped, number: usize, origin: Vec2) -> Result<(), TextError> {
        let (first, later) = (&shaped.characters[number], &shaped.characters[number + 1..]);
        let joined = later.iter().take_while(|next| next.is_joined || next.kind == Kind::Invisible).count();
        let cluster = &shaped.characters[number..=number + joined];
        let (style, pen) = (&shaped.styles[first.style], origin + Vec2::X * first.x);
        let revealed = label.revealed.map_or(usize::MAX, |revealed| revealed.saturating_sub(number));
        let is_apart = |(at, next): (usize, &Character)| {
            next.is_joined && (at >= revealed || shaped.styles[next.style].color != style.color)
        };
        let shares = if cluster.iter().enumerate().any(is_apart) { cluster.len().min(revealed.max(1)) } else { 0 };

        for (at, character) in
            cluster.iter().enumerate().take(shares.max(1)).filter(|&(at, next)| at == 0 || next.is_joined)
        {
            match (first.kind, style.icon) {
                (Kind::Icon, Some(frame)) => self.pictures.list.push(icon(frame, first, style, pen)),
                (Kind::Letter | Kind::Space, _) => {
                    for &glyph in &shaped.glyphs[first.glyphs.clone()] {
                        style.face(label).draw(glyph, pen + glyph.offset, style.setting, self.pictures)?;
                    }
                }
                _ => {}
            }
            for picture in self.pictures.list.iter_mut().filter(|_| shares > 0) {
                let (is_first, is_last) = (at == 0, !cluster[at + 1..].iter().any(|next| next.is_joined));
                let [is_leftmost, is_rightmost] =
                    if first.is_right_to_left() { [is_last, is_first] } else { [is_first, is_last] };
                let left = origin.x + character.x - picture.corner.x;
                picture.ink.share = Some([
                    if is_leftmost { -FAR } else { left },
                    if is_rightmost { FAR } else { left + character.advance },
                ]);
            }
            self.take_pictures(
                &shaped.styles[character.style],
                style.motion.map(|motion| (motion, number, style.setting.size)),
            );
        }
        Ok(())
    }

    /// One for each run, since two that met would show a seam.
    fn add_underlines(&mut self, label: &Label, line: &[Character], styles: &[Resolved], origin: Vec2) {
        for run in line.chunk_by(|a, b| (a.style, a.level) == (b.style, b.level)) {
            let (style, ends) = (&styles[run[0].style], [&run[0], &run[run.len() - 1]]);
            let left = ends[0].x.min(ends[1].x).round();
            let right = (ends[0].x + ends[0].advance).max(ends[1].x + ends[1].advance).round();
            if style.underline && right > left {
                let corner = origin + Vec2::new(left, style.metrics.underline_offset);
                let size = Vec2::new(right - left, style.metrics.underline_thickness);
                let mut picture = Picture::new(FrameId::SOLID, corner, size, style.face(label).underline_shape());
                picture.ink.is_hinted = true;
                self.pictures.list.push(picture);
                self.take_pictures(style, None);
            }
        }
    }

    fn take_pictures(&mut self, style: &Resolved, motion: Option<(Motion, usize, f32)>) {
        let faded = |own: Color| Color { a: (u16::from(own.a) * u16::from(style.color.a) / 255) as u8, ..own };
        for mut picture in self.pictures.list.drain(..) {
            picture.color = Some(picture.color.map_or(style.color, faded));
            // Moving by whole pixels would look jerky.
            picture.ink.is_hinted &= motion.is_none();
            self.parts.push(Part { picture, motion });
        }
    }
}

/// It is centred in a line of its own font and size.
fn icon(frame: FrameId, character: &Character, style: &Resolved, pen: Vec2) -> Picture {
    let size = Vec2::new(character.advance, style.setting.size);
    let top = (style.metrics.line_height - size.y) / 2.0 - style.metrics.baseline;
    Picture { color: Some(Color::WHITE), ..Picture::new(frame, (pen + Vec2::Y * top).round(), size, Shape::Picture) }
}
