//! The rules, and each frame.

use spriggan::{Result, prelude::*};

use crate::{
    art::Art,
    hero::Hero,
    hud::{self, Hud},
    stage::{Stage, flight},
};

/// The camera looks this far from the hero's feet.
const GAZE: Vec2 = Vec2::new(0.0, -36.0);
const EARSHOT: f32 = 96.0;

pub(crate) struct Game {
    pub(crate) level: usize,
    pub(crate) hero: Hero,
    pub(crate) is_beacon_lit: bool,
    pub(crate) camera: CameraRig,
    pub(crate) stage: Stage,
    embers: u32,
    checkpoint: Vec2,
    /// Since the level began.
    seconds: f32,
    physics: FixedStep,
    art: Art,
    hud: Hud,
    buttons: TouchButtons,
    night: Group,
    renderer: SpriteRenderer,
    overlay: SpriteRenderer,
}

impl Game {
    pub(crate) fn new() -> Result<Self> {
        let mut art = Art::read()?;
        let layers = art.world.levels.iter_mut().flat_map(|level| &mut level.layers);
        for backdrop in layers.filter(|layer| layer.parallax != Vec2::ONE) {
            backdrop.sprites.set_lighting(Lighting::UNLIT);
        }
        let wood = art.world.levels.first().ok_or("there are no levels")?;
        let start = wood.objects_of("Hero").next().ok_or("there is no hero")?.position;
        let stage = Stage::new(&art, wood)?;
        let camera = CameraRig::new(Resolution::extend([400.0, 225.0]).pixel_art())?.with_smooth_scrolling(true);
        Ok(Self {
            level: 0,
            hero: Hero::at(start),
            is_beacon_lit: false,
            camera: camera.with_bounds(wood.bounds)?.with_dead_zone([32.0, 48.0])?.with_smoothing(0.12)?,
            embers: 0,
            checkpoint: start,
            seconds: 0.0,
            physics: FixedStep::per_second(120),
            hud: Hud::new(&art, &stage.terrain)?,
            buttons: hud::touch_buttons(&art)?,
            night: Group::new().with_filter(Bloom::default().sigma(8.0)).with_filter(Vignette::default().start(0.6)),
            renderer: SpriteRenderer::new(),
            overlay: SpriteRenderer::hud(),
            stage,
            art,
        })
    }

    pub(crate) fn update(&mut self, frame: &WindowFrame<'_, '_>) -> Result {
        let tick = frame.tick();
        self.camera.fit_window(frame)?;
        self.physics.advance(tick, self.buttons.update(frame.input(), &self.camera)?);
        while let Some((step, input)) = self.physics.next_step() {
            self.seconds += step.seconds();
            if self.hero.step(input, &self.stage.terrain, step.seconds()) {
                self.stage.land()?;
            }
            self.meet_things()?;
        }

        let feet = self.hero.before.lerp(self.hero.feet, self.physics.fraction());
        self.camera.follow(feet + GAZE, tick)?;
        self.stage.show(&self.art, &self.hero, feet, self.seconds)?;
        self.stage.sprites.advance(tick);

        let near = self.stage.things.iter().filter(|(entity, _)| entity.position.distance(feet) < EARSHOT);
        let heard = near.filter_map(|(entity, _)| entity.property("says")?.as_str()).next().unwrap_or_default();
        let ending = "The beacon burns, and the wood may sleep.\n[wave][#ffd868]The end";
        self.hud.say(&self.art.font, if self.is_beacon_lit { ending } else { heard })?;
        self.hud.show(self.embers, feet)?;
        if self.buttons.is_visible() {
            self.hud.make_room_for_buttons()?;
        }
        self.hud.layer.advance(tick);
        Ok(())
    }

    fn meet_things(&mut self) -> Result {
        let Self { stage, hero, seconds, .. } = self;
        let body = hero.body();
        // Only the lower half of a cell of thorns is sharp.
        if stage.terrain.thorns.iter().any(|thorns| thorns.translated([0.0, 8.0]).intersects(body)) {
            return self.faint();
        }
        let is_met = |entity: &MapObject| entity.bounds().translated(flight(entity, *seconds)).intersects(body);
        let Some(index) = stage.things.iter().position(|(entity, _)| is_met(entity)) else { return Ok(()) };
        let (entity, sprite) = &stage.things[index];
        match (entity.class.as_str(), entity.property("leads_to").and_then(Property::as_object)) {
            ("Bat", _) => self.faint()?,
            ("Crystal", _) => self.checkpoint = entity.position,
            ("Ember", _) => {
                stage.sprites.remove_ordered(*sprite)?;
                stage.things.remove(index);
                stage.burst(body.center(), 14)?;
                self.embers += 1;
            }
            ("Gate", Some(exit)) => {
                let (level, exit) = self.art.world.object(exit).ok_or("a gate leads nowhere")?;
                (self.level, self.checkpoint, *seconds) = (level, exit.position, 0.0);
                (*stage, *hero) = (Stage::new(&self.art, &self.art.world.levels[level])?, Hero::at(exit.position));
                self.hud = Hud::new(&self.art, &stage.terrain)?;
                self.camera.set_bounds(stage.terrain.bounds)?;
                self.camera.look_at(hero.feet + GAZE)?;
            }
            ("Beacon", _) if !self.is_beacon_lit => {
                let bowl = entity.bounds().point_at(Edge::Top);
                let blaze = stage.sprites.spawn_clip(bowl, self.art.cast.clip("blaze")?)?;
                stage.kindle(blaze, 2.5)?;
                stage.burst(bowl, 120)?;
                self.camera.shake(5.0, 1.0)?;
                self.is_beacon_lit = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn faint(&mut self) -> Result {
        self.stage.burst(self.hero.body().center(), 30)?;
        self.hero = Hero::at(self.checkpoint);
        Ok(self.camera.shake(4.0, 0.35)?)
    }

    pub(crate) fn draw(&mut self, frame: &mut WindowFrame<'_, '_>) -> Result {
        let (level, Stage { sprites, lights, .. }) = (&mut self.art.world.levels[self.level], &mut self.stage);
        level.show(self.camera.visible_bounds())?;
        self.night.set_opacity(self.seconds * 2.0)?;
        self.renderer.set_screen(self.camera.screen());
        frame.draw(&mut self.renderer, self.night.of(lights.on((level, sprites))))?;

        self.hud.layer.place_pins(self.camera.hud_bounds())?;
        self.overlay.set_screen(self.camera.hud_screen());
        Ok(frame.draw(&mut self.overlay, (&mut self.hud.layer, &mut self.buttons))?)
    }
}
