//! Text and panels, in virtual pixels.

use spriggan::{Borders, Result, Tick, prelude::*};

use crate::{
    SCREEN,
    art::Art,
    cast::{Cast, Character},
};

const GOLD: Color = Color::hex(0xffd868);
const DIALOGUE: Vec2 = Vec2::new(400.0, 50.0);
/// The inside of the panel that holds the map.
pub(crate) const MAP: Rect = Rect { min: Vec2::new(12.0, 52.0), max: Vec2::new(112.0, 112.0) };
const LETTERS_PER_SECOND: f32 = 110.0;
/// How long what was said stays, in letters.
const LINGER: f32 = 600.0;

pub(crate) struct Hud {
    pub(crate) layer: Layer,
    pub(crate) map_panel: Handle,
    quest: Handle,
    nameplate: Handle,
    dialogue: Handle,
    speaker: Handle,
    speech: Handle,
    /// The tags that the map's speeches use.
    markup: Markup,
    /// How many characters are being said, and how many of them have been.
    saying: (usize, f32),
}

impl Hud {
    pub(crate) fn new(art: &Art, cast: &Cast) -> Result<Self> {
        let (mut layer, screen) = (Layer::new(&art.atlas), Vec2::from(SCREEN.map(|side| side as f32)));
        // So that letters which wave stay on the pixels.
        layer.set_snaps_to_units(true);
        let label = |text| Label::new(&art.font, text);
        let panel = |size: Vec2| Panel::new(art.panel, size).borders(Borders::all(6));

        let nameplate = layer.spawn_label(Vec2::ZERO, label("").pivot([0.5, 1.0]))?;
        layer.spawn_panel([6.0, 6.0], panel(Vec2::new(112.0, 36.0)))?;
        layer.spawn_label([15.0, 13.0], label("Mossbrook").color(GOLD))?;
        let quest = layer.spawn_label([15.0, 24.0], label(""))?;
        let map_panel = layer.spawn_panel(MAP.min - 6.0, panel(MAP.size() + 12.0))?;
        layer.edit(map_panel)?.set_visible(false);
        let help =
            label("Arrows: walk\nSpace: swing\nClick: talk\nM: map\n1 2 3: time").align(Align::Right).pivot([1.0, 0.0]);
        layer.spawn_label([screen.x - 8.0, 7.0], help)?;

        let dialogue =
            layer.spawn_panel([(screen.x - DIALOGUE.x) / 2.0, screen.y - DIALOGUE.y - 5.0], panel(DIALOGUE))?;
        let speaker = layer.spawn_label([10.0, 8.0], label("").color(GOLD))?;
        let speech = layer.spawn_label([10.0, 20.0], label(""))?;
        layer.set_parent(speaker, dialogue)?;
        layer.set_parent(speech, dialogue)?;

        let markup =
            Markup::new().tag("foe", Color::hex(0x98e878)).tag("place", Color::hex(0x90d0ff)).tag("item", GOLD);
        let mut hud =
            Self { layer, map_panel, quest, nameplate, dialogue, speaker, speech, markup, saying: Default::default() };
        hud.listen_to(cast.characters.iter().find(|character| character.name == "The elder"))?;
        Ok(hud)
    }

    pub(crate) fn name(&mut self, character: Option<&Character>, camera: PixelCamera) -> Result {
        if let Some(Character { position, .. }) = character {
            self.layer.edit(self.nameplate)?.set_position((position - camera.bounds().min - Vec2::Y * 30.0).round());
        }
        Ok(self.layer.set_text(self.nameplate, character.map_or("", |character| &character.name))?)
    }

    /// Listening to nobody closes the dialogue.
    pub(crate) fn listen_to(&mut self, character: Option<&Character>) -> Result {
        let (font, says) = (&self.layer.label(self.speech)?.font, character.map_or("", |character| &character.says));
        let speech = self.markup.label(font, says, &[])?.wrap(DIALOGUE.x - 20.0).revealed(0);
        self.saying = (speech.layout()?.character_count(), 0.0);
        self.layer.set_label(self.speech, speech)?;
        Ok(self.layer.set_text(self.speaker, character.map_or("", |character| &character.name))?)
    }

    pub(crate) fn update(&mut self, cast: &Cast, tick: Tick) -> Result {
        match cast.slimes() {
            0 => self.layer.set_text(self.quest, "All is well!")?,
            slimes => self.layer.set_text(self.quest, format_args!("Slimes left: {slimes}"))?,
        }
        let (length, said) = &mut self.saying;
        *said += LETTERS_PER_SECOND * tick.seconds();
        self.layer.set_revealed(self.speech, (*said as usize).min(*length))?;
        self.layer.advance(tick);
        let fade = if *length == 0 { 0.0 } else { (*length as f32 + LINGER - *said) / 30.0 };
        self.layer.edit(self.dialogue)?.set_opacity(fade);
        Ok(())
    }
}
