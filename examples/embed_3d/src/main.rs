//! Spriggan as a guest in another 3D renderer, in split screen. The host has its own matrices, standard depth,
//! multisampling and a shadow map, and draws a stone circle. Trees and creatures join its passes: they cast shadows into
//! its map, take the same fog, and have nameplates that its stones hide.
//!
//! `guests.rs` is all of Spriggan's part but the window, and `host.rs` is plain wgpu. Escape leaves.

mod guests;
mod host;

use spriggan::{
    Result,
    glam::{Mat4, camera::rh},
    prelude::*,
};
use spriggan_example_support::run;

use crate::{guests::Guests, host::Host};

/// One of the host's cameras.
#[derive(Clone, Copy)]
struct Eye {
    view: Mat4,
    projection: Mat4,
}

fn main() -> Result {
    let sun = Eye {
        view: rh::view::look_at_mat4(Vec3::new(-22.0, 26.0, 24.0), Vec3::ZERO, Vec3::Y),
        projection: rh::proj::directx::orthographic(-30.0, 30.0, -24.0, 24.0, 1.0, 90.0),
    };
    let (mut host, mut guests) = (None, Guests::new()?);

    run(Window::titled("Embed 3D").size([1120, 630]), move |frame| {
        let Some(target) = frame.target().cloned().filter(|target| target.size().x >= 4) else { return Ok(()) };
        host.take_if(|host: &mut Host| host.size != target.size());
        let host = host.get_or_insert_with(|| Host::new(frame.gpu().device(), target.size(), target.format()));

        let seconds = frame.tick().elapsed_seconds();
        let half = host.halves()[0].size.as_vec2();
        let projection = rh::proj::directx::perspective(0.9, half.x / half.y, 0.5, 120.0);
        let eyes =
            [(0.45 + seconds * 0.1, 13.5, 2.6), (-0.9 - seconds * 0.07, 15.0, 10.0)].map(|(turn, reach, height)| {
                let position = Quat::from_rotation_y(turn) * Vec3::new(0.0, height, reach);
                Eye { view: rh::view::look_at_mat4(position, Vec3::Y * 1.6, Vec3::Y), projection }
            });

        host.prepare(frame.gpu().queue(), sun, eyes);
        guests.prepare(frame, host, sun, eyes, seconds)?;

        let mut pass = host.draw_shadows(frame.encoder());
        guests.sun.render_opaque(&mut pass);
        drop(pass);

        let Some(view) = target.view() else { return Ok(()) };
        let mut pass = host.begin(frame.encoder(), view);
        for (half, guests) in guests.halves.iter().enumerate() {
            host.draw_half(&mut pass, half);
            guests.render_opaque(&mut pass);
            // A host's own glass and water would go here.
            guests.render_transparent(&mut pass);
        }
        Ok(())
    })
}
