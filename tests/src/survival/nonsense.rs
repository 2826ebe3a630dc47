//! A senseless value may be refused, or may hide what it was given to. It may not panic, or reach wgpu.

use std::panic::{AssertUnwindSafe, catch_unwind};

use spriggan::{PixelRect, ZRange};

use super::*;

const VALUES: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, f32::MAX, f32::MIN, 1e-40];

type Edit = fn(&mut Game, f32) -> Result;

/// Each edit, with its own text for a name.
macro_rules! edits {
    (|$game:ident, $value:ident| $($edit:expr,)*) => {
        [$((stringify!($edit), (|$game, $value| { let _ = $edit; Ok(()) }) as Edit)),*]
    };
}

fn assert_survives(edits: &[(&str, Edit)]) {
    let (gpu, target) = (private_gpu(), RenderTexture::new(SIZE));
    let mut failures = Vec::new();
    for ((name, edit), value) in edits.iter().flat_map(|edit| VALUES.map(|value| (edit, value))) {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let mut game = Game::new()?;
            _ = edit(&mut game, value);
            game.world.advance(Duration::from_millis(20));
            game.trees.advance(Duration::from_millis(20));
            _ = Picker::through(game.renderer.screen()).alpha(0.5).pick_all([8.0, 40.0], &game.world);
            game.render(&gpu, &target)
        }));
        let fault = outcome.map_or(Some("a panic".into()), |drawn| drawn.err().map(|error| error.to_string()));
        let is_fatal = |fault: &String| fault == "a panic" || fault.contains("wgpu refused");
        failures.extend(fault.filter(is_fatal).map(|fault| format!("{name} with {value}: {fault}")));
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn in_two_dimensions() {
    assert_survives(&edits!(
        |g, v| g.world.edit(g.hero)?.set_position([v, v]),
        g.world.edit(g.hero)?.set_size([v, 3.0]).set_rotation(v).set_opacity(v),
        g.world.edit(g.hero)?.set_pivot([v, v]).set_z(v),
        g.world.edit(g.hero)?.set_scroll([v, 0.0]).set_tiling([v, v]),
        g.world.edit(g.panel)?.set_scale(v).set_rotation(v),
        g.world.edit(g.hero)?.set_heading(v).set_speed(v),
        g.world.add(Sprite::line([0.0, v], [v, 0.0], v, RED)),
        (g.world.set_y_bias(g.hero, v), g.world.set_sort_key(g.label, v)),
        (g.world.set_opacity(v), g.world.set_parallax([v, v])),
        g.world.set_view(View::at([v, 0.0]).rotation(v)),
        g.renderer.set_camera(View::zoomed(v)),
        g.renderer.set_camera(View::fitting(Rect::from_corners([0.0; 2], [v; 2]), [v, 9.0])?),
        ZRange::new(v, -v).map(|range| g.renderer.set_camera(View::IDENTITY.z_range(range))),
        g.renderer.set_viewport(PixelRect::new([v as u32, 0], [v as u32, 9])),
        g.renderer.set_clip(PixelRect::new([9, 9], [v as u32; 2])),
        g.renderer
            .set_screen(PixelCamera::new([v as u32, 9]).centered_on([v, v]).inside(VIEW.grown(v)).screen([v, 48.0])),
        (
            Picker::in_layer_space().alpha(v).pick([v, v], &g.world),
            Picker::in_layer_space().pick_rect(VIEW.grown(v), &g.world)
        ),
        g.world.set_panel_size(g.panel, [v, 9.0]),
        g.world.set_panel(g.panel, g.world.panel(g.panel)?.tiled(true).pivot([v, v]).borders(Borders::all(v as u32))),
        g.world.set_label(g.label, Label::new(&g.font, "a b\nc").wrap(v).line_spacing(v).pivot([v, v])),
        g.world.set_label(g.label, Label::new(&g.font, "a").size(v)),
        (g.map.show(&mut g.world, VIEW.grown(v)), g.map.set(g.map.cell_at([v, v]), Tile::new(0))),
        g.map = TileMap::new(TileGrid::isometric([v, v])?.at([v, 0.0]), g.map.tile_set().clone()),
        g.world.atlas().add_clip(Clip::new([g.frame]).fps(v)),
        g.world.atlas().add_grid(solid([4, 4], RED), Grid::new([v as u32, 2]).spacing(v as u32).pivot([v, v])),
    ));
}

#[test]
fn in_effects() {
    assert_survives(&edits!(
        |g, v| g.world.edit(g.hero)?.flash(Flash::WHITE.intensity(v)),
        g.world.edit(g.panel)?.squash(Squash::new(v)),
        g.world.edit(g.hero)?.squash(Squash::new(0.3).axis([v, v]).anchor([v, 0.0]).rebound(v)),
        g.world.edit(g.hero)?.shake(Shake::new(v).frequency(v).decay(v)),
        g.world.edit(g.hero)?.outline(Outline::new(RED).width(v)),
        g.world.edit(g.hero)?.dissolve(Dissolve::default().grains([v, v]).edge(v, RED)),
        g.trees.edit(0)?.outline(Outline::new(RED).alpha_threshold(v))?.squash(Squash::new(v)),
    ));
}

#[test]
fn in_three_dimensions() {
    assert_survives(&edits!(
        |g, v| g.trees.edit(0)?.set_position([f64::from(v); 3]),
        g.trees.edit(0)?.set_size([v, v]).set_rotation(v).set_pivot([v, v]),
        (g.trees.set_depth_bias(v), g.trees.set_cutoff(v), g.trees.set_origin([f64::from(v); 3])),
        g.nameplates.set_anchor(0, Anchor::at([f64::from(v); 3]).offset([v, v]).depth_bias(v)),
        g.floor = Mesh::cuboid([v; 3]).at([f64::from(v), 0.0, 0.0]),
        g.scene.set_camera(Camera::perspective(v, 0.1, 9.0)),
        g.scene.set_camera(Camera::perspective(1.0, v, v)),
        g.scene.set_camera(Camera::orthographic(v, 0.0, v)),
        g.scene = Scene::new(g.scene.camera().orbiting([0.0; 3], v, v, v)),
        g.scene = Scene::new(g.scene.camera().looking_at([f64::from(v); 3])),
        g.scene = Scene::new(g.scene.camera().viewport(PixelRect::new([v as u32, 9], [9, v as u32]))),
        g.scene
            .set_camera(Camera::from_matrices(spriggan::glam::Mat4::IDENTITY * v, spriggan::glam::Mat4::IDENTITY * v)),
        g.scene.set_samples(v as u32),
        g.scene = Scene::new(g.scene.camera()).with_fog(Fog::linear(RED, v, v)).with_ambient(Ambient::even(RED, v)),
        g.scene = Scene::new(g.scene.camera()).with_light(Light::point([0.0; 3], v, RED, v)),
        g.scene = Scene::new(g.scene.camera()).with_light(Light::directional([v; 3], RED, 1.0)),
    ));
}

#[test]
fn a_target_of_no_size_dead_handles_and_foreign_frames_change_nothing() -> Result {
    let (gpu, mut game, other) = (private_gpu(), Game::new()?, Game::new()?);
    let dead = game.world.spawn(dot(0, RED))?;
    game.world.remove(dead)?;
    let before = game.image(&gpu)?;
    [[0, 0], [9, 0]].into_iter().try_for_each(|size| game.render(&gpu, &RenderTexture::new(size)))?;

    let (world, panel) = (&mut game.world, other.world.panel(other.panel)?);
    for handle in [dead, other.hero] {
        assert!(world.edit(handle).is_err() && world.remove(handle).is_err() && world.set_y_bias(handle, 1.0).is_err());
        assert!(world.set_parent(handle, game.panel).is_err() && world.set_parent(game.hero, handle).is_err());
        assert!(world.set_text(handle, "a").is_err() && world.set_panel_size(handle, [9.0; 2]).is_err());
        assert!(world.set_parts(handle, &[]).is_err() && game.nameplates.set_anchor(handle, None).is_err());
    }
    assert!(world.add(Sprite::new(other.frame)).is_err() && world.edit(game.hero)?.set_frame(other.frame).is_err());
    assert!(world.set_panel(game.panel, panel).is_err() && other.map.clone().show(world, VIEW).is_err());
    assert!(
        world.atlas().add_clip(Clip::new([other.frame])).is_err() && game.trees.add(Sprite::new(other.frame)).is_err()
    );
    assert_image(&game.image(&gpu)?, &before, 0, "as it was");
    Ok(())
}
