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
    hud.pin(log, Edge::Bottom, [-LOG.x / 2.0, -LOG.y - 20.0])?;
    let mut line = entry("Gullhaven")?;
    let words = hud.spawn_label([18.0, 0.0], line.clone())?;
    hud.set_parent(words, log)?;

    // All is in logical pixels, so a denser display shows the same chart, only sharper.
    let mut camera = CameraRig::new(Resolution::LOGICAL)?.with_bounds(WORLD)?.with_zoom_range(0.4..=60.0)?;
    camera.look_at(Vec2::ZERO)?;
    let (mut map, mut overlay) = (SpriteRenderer::new(), SpriteRenderer::new());
    run(Window::titled("Chart | drag, zoom, and click a name").size([1280, 720]), move |frame| {
        let (input, tick) = (frame.input(), frame.tick());
        camera.fit_window(frame)?;
        camera.pan_and_zoom(input, MouseButton::Left)?;
        names.update(camera.screen().camera.zoom(camera.zoom()), camera.hud_bounds().size(), tick)?;

        let click = input.pointer().filter(|_| input.was_pressed(MouseButton::Left));
        if let Some(place) = click.and_then(|click| names.get(names.pick(click / frame.scale_factor())?)) {
            line = entry(&place.label.text)?;
        }
        hud.keep_typing(words, line.clone(), LETTERS_PER_SECOND)?;
        hud.place_pins(camera.hud_bounds())?;
        hud.advance(tick);

        map.set_screen(camera.screen());
        overlay.set_screen(camera.hud_screen());
        frame.draw(&mut map, (&mut sea, &mut lettering))?;
        Ok(frame.draw(&mut overlay, (&mut names, &mut hud))?)
    })
}
