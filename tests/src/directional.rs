//! Frames that show another view to each camera.

use std::{
    f32::consts::{FRAC_PI_2, PI, TAU},
    time::Duration,
};

use spriggan::{AtlasFrame, Facing, Packer};

use crate::support::*;

/// A frame of one colour for each number.
fn swatches(atlas: &Atlas, count: u32) -> Vec<FrameId> {
    atlas.add_grid(paint([count, 1], |x, _| numbered(x)), Grid::new([1, 1])).unwrap().frames().collect()
}

#[test]
fn a_layer_shows_the_view_nearest_to_the_heading_on_the_screen() -> Result {
    for count in [1, 4, 8, 16] {
        let atlas = Atlas::new();
        let frame = atlas.add_directional_frame(swatches(&atlas, count))?;
        let mut layer = layer_of(&atlas, (0..65).map(|x| from_corner(frame).at([x as f32, 0.0])));
        // From down the screen, twice round, and never halfway between two views.
        let turns = |x: u32| (x as f32 - 31.7) / 32.0;
        (0..64).for_each(|x| _ = layer.edit(x as usize).unwrap().set_heading(FRAC_PI_2 + turns(x) * TAU));
        let view_at = |x, more: f32| {
            if x == 64 { 0 } else { ((turns(x) + more) * count as f32).round().rem_euclid(count as f32) as u32 }
        };
        assert_pixels(&draw([65, 1], &mut layer), 0, count, |x, _| Some(numbered(view_at(x, 0.0))));

        let mut upside_down = SpriteRenderer::new().with_camera(View::at([65.0, 1.0]).rotation(PI));
        assert_pixels(&draw_with(&mut upside_down, [65, 1], &mut layer), 0, count, |x, _| {
            Some(numbered(view_at(64 - x, 0.5)))
        });
    }
    Ok(())
}

#[test]
fn each_view_has_its_own_size_trim_and_pivot_and_mirrors_about_that() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let (front, picture) = (atlas.add_image(solid([2, 2], BLUE))?, placed(&distinct([4, 3]), [1, 2], [8, 6], CLEAR));
    let side = pack(&atlas, &picture, PixelRect::new([1, 2], [4, 3]), TURNS[1]);
    let side = atlas.add_frame(AtlasFrame::pivot(atlas.frame(side)?, [0.25, 1.0]))?;
    let turning = atlas.add_directional_frame([front.into(), side.mirrored(), front.into(), Facing::from(side)])?;
    for (heading, flip, own_pivot) in
        [(0.0, false, None), (PI, false, None), (PI, true, None), (0.0, false, Some([0.5, 0.5]))]
    {
        let dressed = |frame| {
            let sprite = Sprite::new(frame).at([16.0, 16.0]).scale(2.0);
            own_pivot.map_or(sprite, |pivot| sprite.pivot(pivot))
        };
        let mut layer = layer_of(&atlas, [dressed(turning).flip_x(flip)]);
        layer.edit(0)?.set_heading(heading);
        let expected = draw([32, 32], &mut layer_of(&atlas, [dressed(side).flip_x(flip != (heading == PI))]));
        assert_image(&draw([32, 32], &mut layer), &expected, 0, format!("{heading} {flip} {own_pivot:?}"));
    }
    Ok(())
}

#[test]
fn cameras_on_every_side_see_one_walker_in_one_frame() -> Result {
    let atlas = Atlas::new();
    let frames = swatches(&atlas, 8);
    let clips = frames.chunks(2).map(|pair| atlas.add_clip(Clip::new(pair.iter().copied())).unwrap());
    let mut walkers = Billboards::upright(&atlas).with_cutoff(0.5)?;
    let walker = walkers.spawn(Sprite::new(frames[0]).size([9.0; 2]).at([50.0, 0.0, -20.0]))?;
    walkers.edit(walker)?.play(atlas.add_directional_clip(clips)?)?.set_heading(0.0);

    // It walks to +X. From +Z that is to the right, and from +X it is towards the camera.
    let mut scenes = [0, 1, 2, 3].map(|side| {
        let lens = Camera::perspective(0.5, 0.1, 99.0).viewport(PixelRect::new([side, 0], [1, 1]));
        Scene::new(lens.orbiting([50.0, 0.0, -20.0], side as f32 * FRAC_PI_2 + 0.6, 0.7, 5.0))
    });
    let (gpu, target) = (private_gpu(), RenderTexture::new([4, 1]));
    for (elapsed, step, uploads) in [(0, 0, true), (100, 1, true), (1, 1, false)] {
        walkers.advance(Duration::from_millis(elapsed));
        let stats =
            gpu.render(&target, |frame| scenes.iter_mut().try_for_each(|scene| frame.draw(scene, walkers.in_scene())))?;
        assert_image(&gpu.read_image(&target)?, &row(&[3, 0, 1, 2].map(|view| numbered(2 * view + step))), 0, elapsed);
        assert_eq!(stats.instance_upload_bytes > 0, uploads);
    }
    Ok(())
}

#[test]
fn views_that_are_added_or_repacked_later_are_seen() -> Result {
    let atlas = Atlas::new();
    let (mut packer, mut canvas) = (Packer::new(&atlas), Canvas::new(gpu(), [1, 1]));
    let mut layer = layer_of(&atlas, [dot(0, WHITE)]);
    layer.edit(0)?.set_heading(PI);
    assert_filled(&canvas.draw(&mut layer), WHITE, 0, "a plain frame");

    let views = packer.add_all(&[RED, GREEN, BLUE, YELLOW].map(|color| solid([1, 1], color)))?;
    layer.edit(0)?.set_frame(atlas.add_directional_frame(views.clone())?)?;
    assert_filled(&canvas.draw(&mut layer), GREEN, 0, "left");
    packer.replace(views[1], &solid([3, 3], grey(9)))?;
    assert_filled(&canvas.draw(&mut layer), grey(9), 0, "replaced");
    Ok(())
}

#[test]
fn half_a_turn_of_pictures_gives_every_view() -> Result {
    let sheet = Atlas::new().add_grid(solid([5, 1], RED), Grid::new([1, 1]))?;
    let [down, low, side, high, up] = [0, 1, 2, 3, 4].map(|number| sheet.frame(number).unwrap());
    let left = [
        down.into(),
        low.into(),
        side.into(),
        high.into(),
        up.into(),
        high.mirrored(),
        side.mirrored(),
        low.mirrored(),
    ];
    let right = [
        down.into(),
        low.mirrored(),
        side.mirrored(),
        high.mirrored(),
        up.into(),
        high.into(),
        side.into(),
        low.into(),
    ];
    assert_eq!(Facing::mirroring_left(sheet.frames()), left);
    assert_eq!(Facing::mirroring_right(sheet.frames()), right);
    assert_eq!(Facing::mirroring_right([down, side, up]), [down.into(), side.mirrored(), up.into(), side.into()]);
    assert_eq!(sheet.sprite(2)?, Sprite::<Vec2>::new(side));
    Ok(())
}
