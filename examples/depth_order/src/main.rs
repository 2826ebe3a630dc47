//! A maypole in a whirl of leaves. Cards, ribbons and leaves share one layer and change z every frame, and a depth
//! buffer orders them with no sort. The dancers are in a container that has one z and orders its own children by y,
//! which is the one sort that the title still counts.
//!
//! Space cycles through the ways to order by z, P pauses and Escape leaves.

mod maypole;

use spriggan::{Result, prelude::*};
use spriggan_example_support::{Dusk, run, woodland};

use crate::maypole::Maypole;

const MODES: [(ZOrder, &str); 3] = [
    (ZOrder::CUTOUT, "Cutout: depth buffer, hard edges"),
    (ZOrder::Hybrid, "Hybrid: depth buffer, soft edges"),
    (ZOrder::Sorted, "Sorted: no depth buffer"),
];

fn main() -> Result {
    let atlas = Atlas::new();
    let art = woodland(&atlas)?;
    let mut dusk = Dusk::new(&atlas, &art);
    let mut maypole = Maypole::new(&atlas, &art)?;

    let mut mode = 0;
    let mut shown_title = String::new();
    let mut renderer = SpriteRenderer::new().with_background(Dusk::BACKGROUND);
    run(Window::titled("Depth order").size([1120, 630]), move |frame| {
        if frame.input().was_pressed(Key::Space) {
            mode = (mode + 1) % MODES.len();
        }
        if frame.input().was_pressed(Key::KeyP) {
            frame.set_time_scale(1.0 - frame.time_scale());
        }
        let (order, name) = MODES[mode];
        maypole.layer.enable_z_order(order)?;

        let stats = frame.last_stats();
        let title = format!("{name} | sorts: {} | draw calls: {} | Space to change", stats.sorts, stats.draw_calls);
        if title != shown_title {
            frame.set_title(&title);
            shown_title = title;
        }

        renderer.set_camera(dusk.fit(frame.size())?);
        maypole.layer.set_view(View::at([-dusk.width() / 2.0, 0.0]));
        maypole.turn(frame.tick().elapsed_seconds())?;
        Ok(frame.draw(&mut renderer, (dusk.layers(), &mut maypole.layer))?)
    })
}
