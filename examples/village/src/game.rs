//! The game, once its art has come.

use spriggan::{Result, prelude::*};

use crate::{
    SCREEN,
    art::{Art, Sources},
    cast::Cast,
    combat::Combat,
    daylight::Daylight,
    hud::{Hud, MAP},
};

/// The layer whose trees and houses the characters walk among.
const STANDING: &str = "standing";
/// The level's second view.
const MINIMAP: usize = 1;

pub(crate) struct Game {
    art: Art,
    level: Level,
    land: Rect,
    cast: Cast,
    combat: Combat,
    daylight: Daylight,
    /// What glows at night.
    bloom: Group,
    hud: Hud,
    renderer: SpriteRenderer,
    hud_renderer: SpriteRenderer,
    /// While it is open.
    minimap: Option<SpriteRenderer>,
}

/// What blocks the way, and how far the map goes.
fn walls_of(level: &Level) -> Result<(TileMap, Rect)> {
    let walls = level.layer("walls").and_then(|layer| layer.tile_map()).ok_or("the map has no walls")?;
    let land = walls.tiles().map(|(cell, _)| walls.grid().bounds_of(cell)).reduce(Rect::union);
    level.layer(STANDING).ok_or("the map has no trees")?;
    Ok((walls.clone(), land.unwrap_or(level.bounds)))
}

fn daylight_in(level: &Level, cast: &Cast, hour: f32) -> Result<Daylight> {
    Daylight::new(level.layer(STANDING).ok_or("the map has no trees")?, cast, hour)
}

fn world_of(level: &mut Level) -> Result<&mut Layer> {
    Ok(&mut level.layer_mut(STANDING).ok_or("the map has no trees")?.sprites)
}

impl Game {
    pub(crate) fn new(atlas: &Atlas, sources: &Sources, hour: f32) -> Result<Self> {
        let (art, mut level) = (Art::take(atlas, sources)?, sources.level.require()?);
        let ((walls, land), objects) = (walls_of(&level)?, level.objects().cloned().collect::<Vec<_>>());
        let world = world_of(&mut level)?;
        world.enable_y_sort(YSort::default())?;
        world.set_snaps_to_units(true);
        let cast = Cast::spawn(world, &art, &objects, walls, land)?;
        let (combat, hud) = (Combat::new(&art), Hud::new(&art, &cast)?);
        let (renderer, hud_renderer) = (SpriteRenderer::new(), SpriteRenderer::hud());
        let (daylight, bloom) = (daylight_in(&level, &cast, hour)?, Group::new().with_filter(Bloom::default()));
        Ok(Self { art, level, land, cast, combat, daylight, bloom, hud, renderer, hud_renderer, minimap: None })
    }

    /// Sheets and pictures change in place. A map and a font come as new values.
    pub(crate) fn take_saved(&mut self, sources: &Sources) -> Result {
        if let Some(font) = sources.font.take() {
            self.hud.layer.replace_font(&self.art.font, &font)?;
            self.art.font = font;
        }
        if let Some(level) = sources.level.take() {
            let (walls, land) = walls_of(&level)?;
            self.level.replace_with(level)?;
            self.cast.set_walls(walls, land);
            self.land = land;
            self.daylight = daylight_in(&self.level, &self.cast, self.daylight.hour)?;
        }
        Ok(())
    }

    pub(crate) fn play(&mut self, frame: &mut WindowFrame<'_, '_>) -> Result {
        let Self { art, level, cast, combat, daylight, hud, .. } = self;
        let (input, tick, world) = (frame.input(), frame.tick(), world_of(level)?);
        cast.walk(world, input.direction(), tick)?;
        if input.was_pressed(Key::Space) {
            combat.swing(world, cast, art)?;
        }
        combat.advance(tick)?;
        for (key, hour) in [(Key::Digit1, Some(12.0)), (Key::Digit2, Some(0.0)), (Key::Digit3, None)] {
            if input.was_pressed(key) {
                (daylight.hour, daylight.is_running) = (hour.unwrap_or(daylight.hour), hour.is_none());
            }
        }
        daylight.advance(tick)?;
        world.set_emission(2.2 * daylight.darkness())?;

        let camera = PixelCamera::new(SCREEN).centered_on(cast.hero().position - Vec2::Y * 24.0).inside(self.land);
        self.renderer.set_screen(camera.screen(frame.size()));
        self.hud_renderer.set_screen(PixelCamera::new(SCREEN).screen(frame.size()));

        let picker = Picker::through(self.renderer.screen()).alpha(0.5);
        let hit = input.pointer().map(|pointer| picker.pick(pointer, &*world)).transpose()?.flatten();
        let pointed_at = cast.point_at(world, hit.and_then(|hit| hit.handle))?;
        hud.name(pointed_at, camera)?;
        if input.was_pressed(MouseButton::Left) {
            hud.listen_to(pointed_at)?;
        }
        hud.update(cast, tick)?;
        if input.was_pressed(Key::KeyM) {
            level.close_view(MINIMAP);
            self.minimap = self.minimap.is_none().then(SpriteRenderer::hud);
            hud.layer.edit(hud.map_panel)?.set_visible(self.minimap.is_some());
        }

        level.advance(tick);
        level.show(camera.bounds())?;
        let mut lit = daylight.lights.on(&mut *level);
        match daylight.darkness() > 0.0 {
            true => frame.draw(&mut self.renderer, (self.bloom.of(&mut lit), &mut combat.overlay))?,
            false => frame.draw(&mut self.renderer, (&mut lit, &mut combat.overlay))?,
        }
        frame.draw(&mut self.hud_renderer, &mut hud.layer)?;
        self.draw_minimap(frame)
    }

    /// All of the level, characters included, below the quest.
    fn draw_minimap(&mut self, frame: &mut WindowFrame<'_, '_>) -> Result {
        let Some(renderer) = &mut self.minimap else { return Ok(()) };
        let [min, max] = [MAP.min, MAP.max].map(|corner| self.hud_renderer.screen().to_target(corner));
        renderer.set_viewport(PixelRect::new(min.as_uvec2(), (max - min).as_uvec2()));
        renderer.set_camera(View::fitting(self.land, max - min)?);
        self.level.show_flat_in(MINIMAP, self.land)?;
        Ok(frame.draw(renderer, &mut self.level)?)
    }
}
