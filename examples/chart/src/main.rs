//! A chart of islands. Its names keep their size and give way to one another, and its title is part of the map.
//!
//! Drag to pan, and turn the wheel to zoom. Click a name to put it in the log. Escape leaves.

mod places;

use spriggan::{Result, prelude::*};
use spriggan_example_support::run;

const WORLD: Rect = Rect { min: Vec2::new(-1600.0, -1000.0), max: Vec2::new(1600.0, 1000.0) };
/// No name stands here.
const TITLE: Rect = Rect { min: Vec2::new(-680.0, -345.0), max: Vec2::new(40.0, -185.0) };
const INK: Color = Color::hex(0x2e2a26);
const PAPER: Color = Color::hex(0xf7efd8);
const LOG: Vec2 = Vec2::new(560.0, 76.0);
const LETTERS_PER_SECOND: f32 = 90.0;

fn main() -> Result {
    let atlas = Atlas::new();
    let upright =
        Font::truetype(&atlas, [dejavu::serif::regular(), dejavu::serif::bold()], TrueTypeOptions::default())?;
    let italic = Font::truetype(&atlas, [dejavu::serif::italic()], TrueTypeOptions::default())?;
    let mut names = places::name(&atlas, [&upright, &italic], 30_000)?;

    let mut sea = Layer::new(&atlas);
    sea.add(Sprite::new(FrameId::SOLID).size(WORLD.size() * 4.0))?;
    sea.set_shader(&SpriteShader::new(include_str!("sea.wgsl"))?);

    let tags = Markup::new().tag("i", TextStyle::new().font(&italic));
    let title = tags.label(&upright, "[i][size=26]A new chart of the[/][/]\n[b]Scattered Isles", &[])?;
    let title = title.size(64.0).align(Align::Center).pivot([0.5, 0.5]).color(PAPER);
    let mut lettering = Layer::new(&atlas);
    let title =
        lettering.spawn_label(TITLE.center(), title.outline(3.0, INK).shadow([2.0, 4.0], 8.0, INK.with_alpha(0.5)))?;
    lettering.edit(title)?.set_rotation(-0.06);

    let entry = move |place: &str| -> Result<Label> {
        let words = "[gold][b]Day 41.[/][/] Made [u]{}[/] in a [wave][#9fdcf0]long, slow swell[/][/]. \
                     [i]The cook reports[/] [shake][#ff9080]something[/][/] [i]under the keel.[/]";
        let label = tags.label(&upright, words, &[&place.trim_start_matches("• ")])?.size(18.0).color(PAPER);
        Ok(label.wrap(LOG.x - 36.0).height(LOG.y).vertical_align(VerticalAlign::Middle))
    };
    let mut hud = Layer::new(&atlas);
    let log = hud.spawn_group(Vec2::ZERO, [Sprite::rect(Vec2::ZERO, LOG, INK)])?;
    let words = hud.spawn_label([18.0, 0.0], entry("Gullhaven")?)?;
    hud.set_parent(words, log)?;

    let (mut center, mut zoom, mut typed) = (Vec2::ZERO, 1.0, 0.0);
    let (mut map, mut overlay) = (SpriteRenderer::new(), SpriteRenderer::new());
    run(Window::titled("Chart | drag, zoom, and click a name").size([1280, 720]), move |frame| {
        // All is in logical pixels, so a denser display shows the same chart, only sharper.
        let (input, tick, density) = (frame.input(), frame.tick(), frame.scale_factor());
        let size = frame.size() / density;
        let pointer = input.pointer().map_or(size / 2.0, |pointer| pointer / density);
        if input.is_down(MouseButton::Left) {
            center -= input.pointer_delta() / density / zoom;
        }
        let nearer = (zoom * 1.15_f32.powf(input.wheel().y)).clamp(0.4, 60.0);
        center = (center + (pointer - size / 2.0) * (1.0 / zoom - 1.0 / nearer)).clamp(WORLD.min, WORLD.max);
        zoom = nearer;
        let view = View::zoomed(zoom).centered_on(center, size)?;
        names.update(view, size, tick)?;

        let clicked = names.pick(pointer).filter(|_| input.was_pressed(MouseButton::Left));
        if let Some(place) = clicked.and_then(|id| names.get(id)) {
            hud.set_label(words, entry(&place.label.text)?)?;
            typed = 0.0;
        }
        typed += LETTERS_PER_SECOND * tick.seconds();
        hud.set_revealed(words, (typed as usize).min(hud.label(words)?.text.len()))?;
        hud.edit(log)?.set_position(((size - LOG) * Vec2::new(0.5, 1.0) - Vec2::Y * 20.0).round());
        hud.advance(tick);

        map.set_camera(view.zoom(zoom * density));
        overlay.set_camera(View::zoomed(density));
        frame.draw(&mut map, (&mut sea, &mut lettering))?;
        Ok(frame.draw(&mut overlay, (&mut names, &mut hud))?)
    })
}
