//! A map, to pan and zoom.

use std::path::PathBuf;

use spriggan::{Result, map::Level, prelude::*};

use super::exhibit::{BACKGROUND, Exhibit};
use crate::{map_source, output::inert, source::Source};

const PIXELS_PER_SECOND: f32 = 600.0;
const ZOOM_PER_NOTCH: f32 = 1.15;
/// Any further out, and a large map would be millions of sprites.
const LEAST_ZOOM: f32 = 1.0 / 16.0;
const MOST_ZOOM: f32 = 64.0;

pub(super) struct Chart {
    levels: Vec<Level>,
    current: usize,
    /// `None` fits the level to the window, until the user moves. A reload keeps it.
    moved_to: Option<View>,
    renderer: SpriteRenderer,
}

impl Chart {
    fn steer(&mut self, frame: &WindowFrame<'_, '_>) -> Result<View> {
        let (input, middle) = (frame.input(), frame.size() / 2.0);
        if input.was_pressed(Key::Tab) {
            self.current = (self.current + 1) % self.levels.len();
        }
        if input.was_pressed(Key::Tab) || input.was_pressed(Key::KeyR) {
            self.moved_to = None;
        }
        let bounds = self.levels[self.current].bounds;
        let zoom = (frame.size() / bounds.size()).min_element().clamp(LEAST_ZOOM, MOST_ZOOM);
        let view = self.moved_to.unwrap_or(View::zoomed(zoom).pinned(bounds.center(), middle)?);

        let drag = if input.is_down(MouseButton::Left) { input.pointer_delta() } else { Vec2::ZERO };
        let pan = drag - input.direction() * PIXELS_PER_SECOND * frame.tick().real_seconds();
        if pan != Vec2::ZERO || input.wheel().y != 0.0 {
            let zoom = (view.zoom * ZOOM_PER_NOTCH.powf(input.wheel().y)).clamp(LEAST_ZOOM, MOST_ZOOM);
            let pointer = input.pointer().unwrap_or(middle);
            self.moved_to = Some(view.zoom(zoom).pinned(view.to_world(pointer)?, pointer + pan)?);
        }
        Ok(self.moved_to.unwrap_or(view))
    }
}

impl Exhibit for Chart {
    fn load(source: &Source, paths: &mut Vec<PathBuf>, last: Option<&Self>) -> Result<Self> {
        let mut levels = map_source::load(&source.input, paths)?.levels;
        levels.iter_mut().try_for_each(map_source::show_entities)?;
        let (current, moved_to) = last.map_or((0, None), |last| (last.current.min(levels.len() - 1), last.moved_to));
        Ok(Self { levels, current, moved_to, renderer: SpriteRenderer::new() })
    }

    fn show(&mut self, frame: &mut WindowFrame<'_, '_>) -> Result {
        let view = self.steer(frame)?;
        let level = &mut self.levels[self.current];
        level.advance(frame.tick());
        level.show(view.visible_bounds(frame.size())?)?;
        self.renderer.set_camera(view);
        self.renderer.set_background(level.background.unwrap_or(BACKGROUND));
        Ok(frame.draw(&mut self.renderer, level)?)
    }

    fn name_at(&self, pointer: Vec2) -> Option<String> {
        let (level, world) = (&self.levels[self.current], self.renderer.camera().to_world(pointer).ok()?);
        level.layers.iter().rev().filter(|layer| layer.sprites.is_visible()).find_map(|layer| {
            let point = layer.sprites.view().to_world(world).ok()?;
            let mut cells = layer.tile_maps.iter().rev().map(|map| (map, map.cell_at(point)));
            let (cell, tile) = cells.find_map(|(map, cell)| Some((cell, map.get(cell).number()?)))?;
            Some(inert(format_args!("{}: tile {tile} at ({}, {})", layer.name, cell.x, cell.y)))
        })
    }
}
