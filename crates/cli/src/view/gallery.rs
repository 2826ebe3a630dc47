use std::{collections::HashSet, path::PathBuf};

use spriggan::{Result, Tick, prelude::*};

use super::exhibit::{BACKGROUND, Exhibit};
use crate::{
    output::inert,
    source::{Loaded, Source},
};

const GAP: f32 = 8.0;
const CHECK_SIDE: f32 = 8.0;

/// A card for each clip, and for each frame that is in none.
pub(super) struct Gallery {
    cards: Layer<String>,
    /// Each keeps the size of its largest frame.
    sprites: Layer<Vec2>,
    scales: Vec<f32>,
    laid_out_for: Vec2,
}

impl Gallery {
    fn of(Loaded { atlas, sheet, .. }: &Loaded) -> Result<Self> {
        let mut clips: Vec<_> = sheet.clips().collect();
        if clips.is_empty() {
            for (prefix, frames) in sheet.numbered_runs() {
                clips.push((prefix, atlas.add_clip(Clip::new(frames))?));
            }
        }
        let checks = Atlas::with_sampling(Sampling::NEAREST.wrap(Wrap::Repeat));
        let shades = [0x353845, 0x3f4352].map(Color::hex);
        let card = Sprite::new(checks.add_image(Image::from_fn([2, 2], |x, y| shades[(x ^ y) as usize])?)?);
        let mut this = Self {
            cards: Layer::with_data(&checks),
            sprites: Layer::with_data(atlas),
            scales: Vec::new(),
            laid_out_for: Vec2::ZERO,
        };
        this.sprites.set_pivot([0.5, 0.5])?;
        this.sprites.set_snaps_to_pixels(true);

        let (size_of, mut played) =
            (|frame| atlas.frame(frame).map(|frame| frame.source_size.as_vec2()), HashSet::new());
        for (name, id) in clips {
            let clip = atlas.clip(id)?;
            played.extend(clip.frames.iter().map(|&(frame, _)| frame));
            let largest = clip.frames.iter().filter_map(|&(frame, _)| size_of(frame).ok()).fold(Vec2::ONE, Vec2::max);
            this.cards.add_with(card, inert(format!("{name} ({} frames)", clip.frames.len())))?;
            let index = this.sprites.add_with(Sprite::new(FrameId::EMPTY), largest)?;
            this.sprites.edit(index)?.play(Play::new(id).repeat(Repeat::Forever))?;
        }
        for (name, frame) in sheet.named_frames().filter(|(_, frame)| !played.contains(frame)) {
            this.cards.add_with(card, inert(name))?;
            this.sprites.add_with(Sprite::new(frame), size_of(frame)?.max(Vec2::ONE))?;
        }
        Ok(this)
    }

    fn update(&mut self, window_size: Vec2, tick: Tick) -> Result {
        if std::mem::replace(&mut self.laid_out_for, window_size) != window_size {
            self.lay_out(window_size)?;
        }
        self.sprites.advance(tick);
        // A clip leaves a sprite's size alone, and its frames need not all be the same.
        for (index, &scale) in self.scales.iter().enumerate() {
            self.sprites.edit(index)?.set_scale(scale);
        }
        Ok(())
    }

    fn lay_out(&mut self, window_size: Vec2) -> Result {
        let count = self.cards.len().max(1);
        let shape_of = |columns: usize| Vec2::new(columns as f32, count.div_ceil(columns) as f32);
        let stride_of = |columns: usize| ((window_size - GAP) / shape_of(columns)).min_element();
        let columns = (1..=count).max_by(|&a, &b| stride_of(a).total_cmp(&stride_of(b))).unwrap_or(1);
        let stride = stride_of(columns).floor().max(1.0);
        let (side, corner) =
            ((stride - GAP).max(stride * 0.8), ((window_size - shape_of(columns) * stride) / 2.0).floor());

        self.scales.clear();
        for index in 0..self.cards.len() {
            let center = corner + (Vec2::new((index % columns) as f32, (index / columns) as f32) + 0.5) * stride;
            self.cards.edit(index)?.set_position(center).set_size([side; 2]).set_tiling([side / (2.0 * CHECK_SIDE); 2]);
            let fit = 0.92 * side / self.sprites.edit(index)?.set_position(center).data().max_element();
            self.scales.push(if fit >= 1.0 { fit.floor() } else { fit });
        }
        Ok(())
    }

    fn name_at(&self, pointer: Vec2) -> Option<&str> {
        let hit = Picker::in_layer_space().pick(pointer, &self.cards).ok()??;
        Some(self.cards.get(hit.index).ok()?.data())
    }

    fn layers(&mut self) -> (&mut Layer<String>, &mut Layer<Vec2>) {
        (&mut self.cards, &mut self.sprites)
    }
}

impl Exhibit for (Gallery, SpriteRenderer) {
    fn load(source: &Source, paths: &mut Vec<PathBuf>, _: Option<&Self>) -> Result<Self> {
        let loaded = source.load(paths)?;
        loaded.report_warnings();
        Ok((Gallery::of(&loaded)?, SpriteRenderer::new().with_background(BACKGROUND)))
    }

    fn show(&mut self, frame: &mut WindowFrame<'_, '_>) -> Result {
        let (gallery, renderer) = self;
        gallery.update(frame.size(), frame.tick())?;
        Ok(frame.draw(renderer, gallery.layers())?)
    }

    fn name_at(&self, pointer: Vec2) -> Option<String> {
        self.0.name_at(pointer).map(str::to_owned)
    }
}
