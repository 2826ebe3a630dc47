//! Loads that finish when the test says.

use std::{
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use spriggan::{Load, TextureError, TextureState};

use super::*;

const PATIENCE: Duration = Duration::from_secs(60);

fn slow(gpu: &Gpu) -> (Easel, Receiver<Load>) {
    let (sender, loads) = channel();
    (Easel::new(gpu, [8, 4], Textures::with_loader(move |load| sender.send(load).unwrap())), loads)
}

#[track_caller]
fn next(loads: &Receiver<Load>) -> Load {
    loads.try_recv().expect("a load was started")
}

fn answer(load: Load, color: Color) {
    load.finish(Image::from_fn([4, 2], |_, _| color));
}

#[test]
fn a_sprite_is_white_until_its_image_comes_and_then_takes_its_size() {
    let ((mut easel, loads), hero) = (slow(gpu()), Texture::new("hero"));
    let part = hero.with_frame(AtlasFrame::new(PixelRect::new([0, 0], [2, 1])).pivot([1.0, 1.0]));
    let sprites = [Sprite::new(&hero).pivot(Vec2::ZERO), Sprite::new(&part).at([8.0, 4.0])];
    assert_image(&easel.draw(sprites), &boxes([8, 4], &[(0..1, 0..1, WHITE), (6..8, 3..4, WHITE)]), 0, "pending");
    assert!(matches!(easel.textures().state("hero"), TextureState::Loading) && easel.textures().size("hero").is_none());

    answer(next(&loads), RED);
    assert_image(&easel.image(), &boxes([8, 4], &[(0..4, 0..2, RED), (6..8, 3..4, RED)]), 0, "loaded");
    assert!(matches!(easel.textures().state("hero"), TextureState::Ready(size) if size == UVec2::new(4, 2)));
    let stats = easel.textures().stats();
    assert_eq!((stats.resident, stats.resident_bytes, stats.loading), (1, 32, 0));
    assert!(loads.try_recv().is_err(), "two frames of one image load it once");
}

#[test]
fn sprites_that_are_hidden_or_out_of_view_still_ask() {
    let (mut easel, loads) = slow(gpu());
    easel.draw([cell(Texture::new("far"), 900), cell(Texture::new("hidden"), 0).visible(false)]);
    assert_eq!(easel.renderer.stats().visible, 0);
    assert_eq!([next(&loads).key(), next(&loads).key()], ["far", "hidden"]);
}

#[test]
fn a_failure_is_kept_until_a_retry() -> Result {
    let (mut easel, loads) = slow(gpu());
    let hero = easel.textures().request("hero")?;
    assert!(!easel.textures().retry("hero"));
    next(&loads).finish(Err("the disk is on fire"));
    assert_eq!([easel.colors([hero]), easel.colors([Texture::new("hero")])], [[WHITE]; 2]);
    let errors: Vec<_> = easel.textures().errors().map(|(key, error)| format!("{key}: {error}")).collect();
    assert!(errors == ["hero: the disk is on fire"] && loads.try_recv().is_err(), "{errors:?}");

    assert!(easel.textures().retry("hero"));
    drop(next(&loads));
    easel.textures().update();
    assert!(matches!(easel.textures().state("hero"), TextureState::Failed(TextureError::Unanswered)));

    assert!(easel.textures().retry("hero"));
    answer(next(&loads), GREEN);
    assert_eq!(easel.colors([hero]), [GREEN]);
    let stats = easel.textures().stats();
    assert_eq!((stats.failures, stats.retries, easel.textures().errors().count()), (2, 2, 0));
    Ok(())
}

#[test]
fn unloading_discards_the_load_and_leaves_old_ids_white() -> Result {
    let (mut easel, loads) = slow(gpu());
    let (old_id, old_load) = (easel.textures().request("hero")?, next(&loads));
    assert!(easel.textures().unload("hero") && !old_load.is_wanted() && !easel.textures().unload("hero"));
    assert!(matches!(easel.textures().state("hero"), TextureState::Unloaded));
    // So that the next request takes over all that the old one had.
    easel.batch.clear();

    let (new_id, new_load) = (easel.textures().request("hero")?, next(&loads));
    answer(old_load, MAGENTA);
    assert_eq!(easel.colors([old_id, new_id]), [WHITE, WHITE]);
    answer(new_load, GREEN);
    assert_eq!(easel.colors([old_id, new_id]), [WHITE, GREEN]);
    assert_eq!(easel.textures().stats().discarded, 1);
    Ok(())
}

#[test]
fn a_sprite_whose_texture_is_unloaded_after_the_push_shows_no_other() -> Result {
    let (mut easel, _loads) = slow(gpu());
    let [first, second] = given(easel.textures(), [solid([1, 1], RED), solid([1, 1], GREEN)]);
    assert_eq!(easel.colors([&first, &second]), [RED, GREEN]);
    easel.textures().unload(first.key());
    easel.textures().replace("third", solid([1, 1], MAGENTA))?;
    easel.textures().request("third")?;
    assert_eq!(easel.image().pixels()[..2], [WHITE, GREEN]);
    Ok(())
}

#[test]
fn the_latest_reload_wins_whichever_finishes_first() -> Result {
    for stale_finishes_last in [false, true] {
        let (mut easel, loads) = slow(gpu());
        let hero = easel.textures().request("hero")?;
        answer(next(&loads), RED);
        assert_eq!(easel.colors([hero]), [RED]);

        assert!(
            easel.textures().reload("hero") && easel.textures().reload("hero") && !easel.textures().reload("other")
        );
        let (stale, latest) = (next(&loads), next(&loads));
        assert_eq!(easel.colors([hero]), [RED]);
        let mut answers = [(stale, MAGENTA, RED), (latest, GREEN, GREEN)];
        if stale_finishes_last {
            answers[0].2 = GREEN;
            answers.reverse();
        }
        for (load, color, shown) in answers {
            answer(load, color);
            assert_eq!(easel.colors([hero]), [shown]);
        }
        assert_eq!((easel.textures().stats().reloads, easel.textures().stats().discarded), (2, 1));
    }
    Ok(())
}

#[test]
fn replacing_overtakes_a_load_even_one_that_has_finished() -> Result {
    let (mut easel, loads) = slow(gpu());
    let ids = [easel.textures().request("slow")?, easel.textures().request("quick")?];
    let (slow, quick) = (next(&loads), next(&loads));
    answer(quick, MAGENTA);
    ["slow", "quick"].into_iter().try_for_each(|key| easel.textures().replace(key, solid([3, 3], GREEN)))?;
    slow.finish(Err("too late to matter"));
    assert_eq!(easel.colors(ids), [GREEN; 2]);

    assert!(easel.textures().replace("slow", Image::default()).is_err());
    let stats = easel.textures().stats();
    assert_eq!((stats.replacements, stats.failures, stats.discarded, stats.loading), (2, 0, 2, 0));
    assert_eq!(easel.colors(ids), [GREEN; 2]);
    Ok(())
}

#[test]
fn random_lifetimes_match_a_model() -> Result {
    let ((mut easel, loads), mut rng) = (slow(gpu()), fastrand::Rng::with_seed(3));
    let textures = ["0", "1", "2", "3"].map(Texture::new);
    // What each key shows, and the loads in flight with whether each is still its key's latest.
    let (mut shown, mut in_flight) = ([WHITE; 4], Vec::<(Load, bool)>::new());
    for step in 0..300 {
        let (number, size) = (rng.usize(..4), [[2, 3], [9, 9], [300, 2], [301, 2]][rng.usize(..4)]);
        let (key, color, action) = (textures[number].key(), numbered(step), rng.u8(..6));
        if action < 3 {
            in_flight.iter_mut().for_each(|(load, is_latest)| *is_latest &= load.key() != key);
        }
        match action {
            0 => (_, shown[number]) = (easel.textures().unload(key), WHITE),
            1 => _ = easel.textures().reload(key),
            2 => ((), shown[number]) = (easel.textures().replace(key, solid(size, color))?, color),
            _ if in_flight.is_empty() => {}
            _ => {
                let (load, is_latest) = in_flight.swap_remove(rng.usize(..in_flight.len()));
                assert_eq!(load.is_wanted(), is_latest);
                if is_latest {
                    shown[load.key().parse::<usize>()?] = if action == 3 { WHITE } else { color };
                }
                load.finish(if action == 3 { Err("lost") } else { Ok(solid(size, color)) });
            }
        }
        assert_eq!(easel.colors(&textures), shown, "step {step}");
        in_flight.extend(loads.try_iter().map(|load| (load, true)));
    }
    Ok(())
}

#[test]
fn what_cannot_be_shown_is_white_and_says_why() -> Result {
    let gpu = limited_gpu(wgpu::Limits { max_texture_dimension_2d: 2048, ..default_limits() });
    let mut easel = Easel::new(&gpu, [4, 1], Textures::new());
    let [wide, fine] = given(easel.textures(), [solid([2049, 1], RED), solid([4, 4], GREEN)]);
    let outside = fine.with_frame(PixelRect::new([2, 2], [4, 4]));
    assert_eq!(easel.colors([&wide, &fine, &outside, &Texture::new("3")]), [WHITE, GREEN, WHITE, WHITE]);
    let errors: Vec<_> = easel.textures().errors().map(|(key, error)| format!("{key}: {error}")).collect();
    let expected = [
        "1: a texture side of 2049 is over the device's limit of 2048",
        "2: a frame of 4x4 at (2, 2) does not fit its page of 4x4",
        "3: nothing has this key, and there is no loader",
    ];
    assert_eq!(errors, expected);
    easel.textures().replace(fine.key(), solid([6, 6], BLUE))?;
    assert_eq!(easel.colors([&outside]), [BLUE]);
    Ok(())
}

#[test]
fn loads_run_on_other_threads_and_outlive_a_panic() -> Result {
    let (frame_thread, (open, gate)) = (std::thread::current().id(), channel::<()>());
    let gate = std::sync::Mutex::new(gate);
    let mut textures = Textures::from_fn(move |key| {
        assert_ne!(std::thread::current().id(), frame_thread);
        match key {
            "held" => _ = gate.lock().unwrap().recv(),
            _ if key.starts_with("bad") => std::panic::resume_unwind(Box::new(())),
            _ => {}
        }
        Image::from_fn([2, 2], |_, _| RED)
    });
    textures.request("held")?;
    (0..9).try_for_each(|number| textures.request(format!("bad {number}").as_str()).map(drop))?;
    textures.request("good")?;
    assert!(!textures.wait(Duration::from_millis(20)));
    drop(open);
    assert!(textures.wait(PATIENCE));
    assert_eq!((textures.stats().resident, textures.stats().failures), (2, 9));
    Ok(())
}

#[test]
fn a_source_rectangle_can_move_for_ever() -> Result {
    let mut easel = Easel::new(&private_gpu(), [2, 1], Textures::new());
    let [map] = given(easel.textures(), [distinct([100, 100])]);
    let window = |step: u32| map.with_frame(PixelRect::new([step % 100, step / 100], [1, 1]));
    let (held, resting) = (easel.textures().request(window(9998))?, window(9999));
    assert_eq!(easel.colors([&resting]), [numbered(9999)]);
    let mut heap_after = |steps: std::ops::Range<u32>| {
        for step in steps {
            easel.batch.clear();
            easel.batch.push(cell(window(step), 0)).unwrap();
        }
        heap::live_bytes()
    };
    let (early, late) = (heap_after(0..1000), heap_after(1000..9000));
    assert!(late - early < 20_000, "from {early} to {late} bytes");
    assert_eq!(easel.colors([window(77), resting]), [numbered(77), numbered(9999)]);
    assert_eq!(easel.colors([held]), [numbered(9998)]);
    Ok(())
}

#[test]
fn unloading_gives_texture_memory_back() {
    let mut easel = Easel::new(&private_gpu(), [2, 1], Textures::new());
    let textures = given(easel.textures(), [solid([8, 8], RED), solid([512, 512], GREEN)]);
    let mut held = vec![easel.frame().memory.texture_bytes];
    assert_eq!(easel.colors(&textures), [RED, GREEN]);
    easel.batch.clear();
    for texture in &textures {
        held.push(easel.frame().memory.texture_bytes);
        easel.textures().unload(texture.key());
    }
    held.push(easel.frame().memory.texture_bytes);
    let (corner_of_a_page, large) = (64 * 64 * 4, 512 * 512 * 4);
    assert_eq!(held.iter().map(|bytes| bytes - held[0]).collect::<Vec<_>>(), [0, corner_of_a_page + large, large, 0]);
}
