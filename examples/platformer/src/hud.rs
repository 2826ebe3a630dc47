//! What is pinned to the screen's edges: the count of embers, the map, what is being said, and the buttons for fingers.

use spriggan::{Result, prelude::*};

use crate::{art::Art, controls::TOUCH_BUTTONS, hero::Terrain};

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
    buttons: Vec<Handle>,
    saying: String,
    letters: f32,
}

impl Hud {
    pub(crate) fn new(art: &Art, terrain: &Terrain) -> Result<Self> {
        let (mut layer, frame) = (Layer::new(&art.atlas), art.cast.frame("panel")?);
        layer.set_snaps_to_pixels(true);
        let panel = |size, edge: Edge| Panel::new(frame, size).borders(Borders::all(6)).pivot(edge);

        let ember = art.spawn(&mut layer, "ember", Vec2::ZERO)?;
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

        let mut buttons = Vec::new();
        for (edge, offset, degrees) in TOUCH_BUTTONS {
            let button = layer.spawn(Sprite::new(art.cast.frame("button")?).rotation(degrees.to_radians()))?;
            layer.edit(button)?.set_opacity(0.0);
            layer.pin(button, edge, offset)?;
            buttons.push(button);
        }
        Ok(Self { layer, count, chart, dialogue, speech, buttons, saying: String::new(), letters: 0.0 })
    }

    pub(crate) fn show_buttons(&mut self) -> Result {
        for &button in &self.buttons {
            self.layer.edit(button)?.set_opacity(0.6);
        }
        // Clear of the thumbs.
        Ok(self.layer.pin(self.dialogue, Edge::Top, [0.0, DIALOGUE.y + 50.0])?)
    }

    pub(crate) fn show(&mut self, embers: u32, hero: Vec2) -> Result {
        self.layer.edit(self.chart)?.set_position(-hero * MAP_SCALE);
        Ok(self.layer.set_text(self.count, format_args!("{embers}"))?)
    }

    /// Goes on typing `markup`, or starts if it is new. Saying nothing closes the dialogue.
    pub(crate) fn say(&mut self, font: &Font, markup: &str, seconds: f32) -> Result {
        // GLUE: a label that types itself out as its layer is advanced, at so many letters a second.
        if markup != self.saying {
            self.layer.set_label(self.speech, Label::markup(font, markup, &[])?.wrap(DIALOGUE.x - 20.0))?;
            (self.saying, self.letters) = (markup.into(), 0.0);
        }
        self.letters += LETTERS_PER_SECOND * seconds;
        self.layer.edit(self.dialogue)?.set_visible(!markup.is_empty());
        Ok(self.layer.set_revealed(self.speech, self.letters as usize)?)
    }
}
