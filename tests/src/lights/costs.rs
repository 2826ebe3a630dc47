//! Shadows cast, bytes uploaded, and allocations.

use super::*;
use crate::support::heap::allocations_outside_wgpu;

fn lamp(x: f32) -> Light2d {
    Light2d::point([x, 24.0], 14.0).shadows(Shadows::Soft(2.0))
}

#[test]
fn a_shadow_is_cast_again_only_when_its_light_or_an_occluder_near_it_changes() -> Result {
    let (mut lights, mut layer, mut canvas) = (Lights::new(), floor(), Canvas::new(&private_gpu(), SIZE));
    let [left, right, unseen] = [10.0, 54.0, 900.0].map(|x| lights.add(lamp(x)).unwrap());
    let [near_left, _, near_unseen] =
        [15.0, 50.0, 905.0].map(|x| lights.add_occluder(Occluder::circle([x, 28.0], 2.0)).unwrap());
    let mut frame = |lights: &Lights, camera: View| {
        let before = lights.stats().shadows_cast;
        canvas.renderer.set_camera(camera);
        let uploaded = canvas.frame(lights.on(&mut layer)).upload_bytes;
        (lights.stats().shadows_cast - before, uploaded > 0)
    };
    assert_eq!((frame(&lights, View::IDENTITY), lights.stats().visible), ((2, true), 2));
    assert_eq!(frame(&lights, View::IDENTITY), (0, false), "all still");
    lights.edit(unseen, |light| light.position.x += 1.0)?;
    lights.edit_occluder(near_unseen, |occluder| occluder.position.x += 1.0)?;
    assert_eq!(frame(&lights, View::IDENTITY), (0, false), "changes out of view");
    lights.edit(right, |light| *light = light.color(RED).intensity(0.5).rotation(1.0))?;
    assert_eq!(frame(&lights, View::IDENTITY), (0, true), "a flicker");
    lights.edit(left, |light| light.position.y += 1.0)?;
    assert_eq!(frame(&lights, View::IDENTITY), (1, true), "one light moved");
    lights.edit_occluder(near_left, |occluder| occluder.position.x += 1.0)?;
    assert_eq!(frame(&lights, View::IDENTITY), (1, true), "an occluder near one moved");
    assert_eq!(frame(&lights, View::at([9.0, 5.0]).zoom(1.2)), (0, true), "the camera moved");
    lights.remove_occluder(near_left)?;
    assert_eq!(frame(&lights, View::IDENTITY), (1, true), "an occluder went");
    Ok(())
}

#[test]
fn random_edits_draw_what_a_fresh_set_would() -> Result {
    let (mut random, mut canvas, mut layer) = (fastrand::Rng::with_seed(7), Canvas::new(gpu(), SIZE), floor());
    let (mut lights, mut lamps, mut blocks) = (Lights::new(), Vec::new(), Vec::new());
    for round in 0..120 {
        let place = Vec2::new(random.f32(), random.f32()) * 100.0 - 20.0;
        let light = match random.u8(..5) {
            0 => Light2d::directional(place - 30.0).intensity(0.1).shadows(Shadows::Hard),
            _ => lamp(0.0).at(place).range(40.0).intensity(0.3),
        };
        let block = Occluder::rect(Rect::new([0.0; 2], [5.0, 3.0])).at(place).rotation(place.x);
        match (random.u8(..9), random.choice(0..lamps.len()), random.choice(0..blocks.len())) {
            (0, Some(lamp), _) => lights.remove(lamps.swap_remove(lamp))?,
            (1, _, Some(block)) => lights.remove_occluder(blocks.swap_remove(block))?,
            (2, Some(lamp), _) => lights.set(lamps[lamp], light)?,
            (3, _, Some(old)) => lights.set_occluder(blocks[old], block)?,
            (4, ..) => canvas.renderer.set_camera(View::at(place / 3.0 - 10.0).zoom(0.5 + random.f32())),
            (5, ..) => lamps.push(lights.add(light)?),
            _ => blocks.push(lights.add_occluder(block)?),
        }
        assert!(lights.iter().len() == lamps.len() && lights.iter().all(|(id, light)| lights.get(id) == Ok(light)));
        let fresh = lights_of(
            lamps.iter().map(|&id| lights.get(id).unwrap()),
            blocks.iter().map(|&id| lights.occluder(id).unwrap()),
        );
        let expected =
            draw_with(&mut SpriteRenderer::new().with_camera(canvas.renderer.camera()), SIZE, fresh.on(floor()));
        assert_image(&canvas.draw(lights.on(&mut layer)), &expected, 3, round);
    }
    Ok(())
}

#[test]
fn a_steady_frame_allocates_nothing() -> Result {
    let (gpu, (atlas, frame)) = (private_gpu(), mapped(Companion::Normal, FACES_RIGHT));
    let (mut ground, mut cast) = (floor(), Layer::new(&atlas));
    cast.enable_y_sort(YSort::default())?;
    let [hero, crate_] = [[9.0; 2], [16.0; 2]].map(|at| cast.spawn(Sprite::new(frame).at(at)).unwrap());
    cast.set_y_bias(hero, 2.0)?;
    let sun = Light2d::directional([1.0; 2]).shadows(Shadows::Soft(4.0));
    let lights = lights_of(
        [lamp(0.0).at([0.0; 2]).follows(hero), lamp(20.0), sun],
        [Occluder::sprite(crate_), Occluder::circle([0.0; 2], 2.0).follows(hero)],
    );
    let mut canvas = Canvas::new(&gpu, SIZE);
    let mut frames = |count: u32| {
        for number in 0..count {
            cast.edit(hero).unwrap().set_position([9.0, 9.0 + (number % 2) as f32]);
            canvas.frame(lights.on((&mut ground, &mut cast)));
        }
        gpu.memory()
    };
    let (early, mut late) = (frames(8), None);
    let found = allocations_outside_wgpu(|| late = Some(frames(2)));
    assert!(found.is_empty(), "{} allocations, the first at\n{}", found.len(), found[0]);
    assert_eq!(late, Some(early));
    Ok(())
}
