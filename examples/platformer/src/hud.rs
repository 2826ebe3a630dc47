//! What is pinned to the screen's edges: the count of embers, the map, what is being said, and the buttons for fingers.

use std::f32::consts::FRAC_PI_2;

use spriggan::{Result, prelude::*};

use crate::{art::Art, hero::Terrain};

const DIALOGUE: Vec2 = Vec2::new(296.0, 38.0);
const MAP: Vec2 = Vec2::new(72.0, 36.0);
const MAP_SCALE: f32 = 0.125;
const LETTERS_PER_SECOND: f32 = 90.0;

pub(crate) struct Hud {
    pub(crate) layer: Layer,
    count: Handle,
    /// The level in small, which slides behind the map's mask.
    chart: Handle,
    dialogue: Handle,
    speech: Handle,
}

impl Hud {
    pub(crate) fn new(art: &Art, terrain: &Terrain) -> Result<Self> {
        let (mut layer, frame) = (Layer::new(&art.atlas), art.cast.frame("panel")?);
        let panel = |size, edge: Edge| Panel::new(frame, size).borders(Borders::all(6)).pivot(edge);

        let ember = layer.spawn_clip(Vec2::ZERO, art.cast.clip("ember")?)?;
        layer.pin(ember, Edge::TopRight, [-14.0, 14.0])?;
        let count = layer.spawn_label(Vec2::ZERO, Label::new(&art.font, "").pivot(Edge::TopRight))?;
        layer.pin(count, Edge::TopRight, [-22.0, 9.0])?;

        let border = layer.spawn_panel(Vec2::ZERO, panel(MAP + 6.0, Edge::Center))?;
        let kinds = [(&terrain.walls, 0x56648c), (&terrain.ledges, 0xb08c50), (&terrain.thorns, 0xc04868)];
        let blocks = kinds.into_iter().flat_map(|(rects, color)| {
            rects.iter().map(move |rect| Sprite::rect(rect.min * MAP_SCALE, rect.size() * MAP_SCALE, Color::hex(color)))
        });
        let (map, chart) = (layer.spawn_group(Vec2::ZERO, [])?, layer.spawn_group(Vec2::ZERO, blocks)?);
        layer.set_parent(chart, map)?;
        layer.spawn_child(map, Sprite::rect([-1.0, -2.0], [2.0, 2.0], Color::GOLD))?;
        layer.set_group(map, Group::new().with_mask(Mask::rounded_rect(Rect::from_center(Vec2::ZERO, MAP), 6.0)))?;
        layer.set_parent(map, border)?;
        layer.pin(border, Edge::TopLeft, MAP / 2.0 + 8.0)?;

        let dialogue = layer.spawn_panel(Vec2::ZERO, panel(DIALOGUE, Edge::Bottom))?;
        let speech = layer.spawn_label([10.0 - DIALOGUE.x / 2.0, 8.0 - DIALOGUE.y], Label::new(&art.font, ""))?;
        layer.set_parent(speech, dialogue)?;
        layer.pin(dialogue, Edge::Bottom, [0.0, -5.0])?;
        Ok(Self { layer, count, chart, dialogue, speech })
    }

    /// Moves the dialogue clear of the thumbs.
    pub(crate) fn make_room_for_buttons(&mut self) -> Result {
        Ok(self.layer.pin(self.dialogue, Edge::Top, [0.0, DIALOGUE.y + 50.0])?)
    }

    pub(crate) fn show(&mut self, embers: u32, hero: Vec2) -> Result {
        self.layer.edit(self.chart)?.set_position(-hero * MAP_SCALE);
        Ok(self.layer.set_text(self.count, format_args!("{embers}"))?)
    }

    /// Saying nothing closes the dialogue.
    pub(crate) fn say(&mut self, font: &Font, markup: &str) -> Result {
        self.layer.edit(self.dialogue)?.set_visible(!markup.is_empty());
        let line = Label::markup(font, markup, &[])?.wrap(DIALOGUE.x - 20.0);
        self.layer.keep_typing(self.speech, line, LETTERS_PER_SECOND)?;
        Ok(())
    }
}

pub(crate) fn touch_buttons(art: &Art) -> Result<TouchButtons> {
    let (mut buttons, up) = (TouchButtons::new(&art.atlas), art.cast.sprite("button")?.opacity(0.6));
    buttons.add(Key::ArrowLeft, up.rotation(-FRAC_PI_2), Edge::BottomLeft, [28.0, -28.0])?;
    buttons.add(Key::ArrowRight, up.rotation(FRAC_PI_2), Edge::BottomLeft, [76.0, -28.0])?;
    buttons.add(Key::Space, up, Edge::BottomRight, [-28.0, -28.0])?;
    Ok(buttons)
}
