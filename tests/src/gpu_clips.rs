//! Loops that a shader plays. A layer whose clips report their loops is stepped on the CPU, and says what to expect.

use std::time::Duration;

use fastrand::Rng;
use spriggan::{AtlasFrame, SheetParts, Timing};

use crate::support::{heap::allocations_outside_wgpu, *};

const SIDE: u32 = 34;
const COUNT: usize = (SIDE * SIDE) as usize;
const TICK: Duration = Duration::from_millis(20);

/// A frame of one colour for each number. The last is twice as wide.
fn swatches(atlas: &Atlas) -> Vec<FrameId> {
    let frames = (0..8).map(|x| (x.to_string(), AtlasFrame::new(PixelRect::new([x, 0], [1 + x / 7, 1]))));
    atlas.add_sheet([paint([9, 1], |x, _| numbered(x.min(7)))], frames).unwrap().frames().collect()
}

/// A sprite on each pixel.
fn grid(atlas: &Atlas, frame: FrameId) -> Layer {
    layer_of(
        atlas,
        (0..SIDE * SIDE).map(|number| from_corner(frame).at([(number % SIDE) as f32, (number / SIDE) as f32])),
    )
}

fn random_play(random: &mut Rng, clips: &[ClipId]) -> Play {
    let directions = [Direction::Forward, Direction::Reverse, Direction::PingPong, Direction::PingPongReverse];
    // The last makes more paces than there are clocks.
    let speed = [1.0, 1.0, 0.37, 1000.0, random.f32() * 3.0][random.usize(..5)];
    let play = Play::new(clips[random.usize(..clips.len())])
        .direction(directions[random.usize(..4)])
        .speed(speed)
        .timing([Timing::Scaled, Timing::Scaled, Timing::Real, Timing::Fixed(TICK)][random.usize(..4)])
        .starting_at(TICK * random.u32(..30));
    match random.u8(..8) {
        0 => play.repeat(Repeat::times(3)),
        1 => play.keep_size(),
        _ => play,
    }
}

fn random_edit(random: &mut Rng, layer: &mut Layer, frames: &[FrameId], play: Play) -> Result {
    let (index, kind) = (random.usize(..layer.len()), random.u8(..12));
    let mut sprite = layer.edit(index)?;
    match kind {
        0 => _ = sprite.play(play)?,
        1 => _ = sprite.queue(play)?,
        2 => _ = sprite.keep_playing(play)?,
        3 => _ = sprite.pause(),
        4 => _ = sprite.resume(),
        5 => _ = sprite.stop(),
        6 => _ = sprite.seek(TICK * random.u32(..30)),
        7 => _ = sprite.set_speed(2.0),
        8 => _ = sprite.set_frame(frames[6])?,
        9 => _ = sprite.set_frame_to_scale(frames[7])?,
        10 => layer.remove(index)?,
        _ => _ = layer.bring_to_front(index)?,
    }
    Ok(())
}

#[track_caller]
fn assert_alike(layers: &mut [Layer; 2], size: u32, what: &str) {
    for (ours, expected) in layers[0].iter().zip(layers[1].iter()) {
        let [ours, expected] = [ours, expected].map(|sprite| (sprite.frame(), sprite.size(), sprite.playback()));
        assert_eq!(ours, expected, "{what}");
    }
    let [ours, expected] = layers.each_mut().map(|layer| draw([size; 2], layer));
    assert_image(&ours, &expected, 0, what);
}

#[test]
fn they_show_and_tell_what_the_cpu_would_under_any_edits() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let frames = swatches(&atlas);
    let clips = [
        Clip::new(frames[..4].to_vec()),
        Clip::new(frames[2..7].to_vec()).fps(12.0),
        Clip::new([frames[1]]),
        Clip::timed([(frames[5], TICK), (frames[3], Duration::from_nanos(7)), (frames[0], 9 * TICK)]),
        // Of two sizes, and too long.
        Clip::new([frames[7], frames[2]]),
        Clip::timed([(frames[1], TICK), (frames[2], Duration::from_secs(80))]),
    ];
    let clips = clips.map(|clip| atlas.add_clip(clip).unwrap());
    let (mut layers, steps) = ([(); 2].map(|()| grid(&atlas, frames[0])), &mut Rng::with_seed(1));
    for step in 0..40 {
        // Most steps end exactly where some frames do.
        let delta = [TICK, TICK, 5 * TICK, Duration::from_nanos(steps.u64(..90_000_000)), Duration::from_secs(86_400)];
        let tick = Tick::default().next(delta[steps.usize(..5)], [1.0, 1.0, 0.5, 0.0][steps.usize(..4)]);
        for (layer, listens) in layers.iter_mut().zip([false, true]) {
            let random = &mut Rng::with_seed(step);
            for index in 0..if step == 0 { COUNT } else { 40 } {
                let play = random_play(random, &clips);
                let play = if listens { play.report_loops() } else { play };
                if step == 0 { _ = layer.edit(index)?.play(play)? } else { random_edit(random, layer, &frames, play)? }
            }
            layer.advance(tick);
            while layer.next_clip_event().is_some() {}
        }
        assert_alike(&mut layers, SIDE, &format!("step {step}"));
    }
    let is_left_behind =
        |index: &usize| layers[0].columns().looks[*index].frame_index() != layers[0].slots().frame_index(*index);
    assert!((0..layers[0].len()).filter(is_left_behind).count() > 100, "too few were on the GPU");
    Ok(())
}

#[test]
fn a_crowd_uploads_only_its_clock_and_survives_a_lost_device() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let frames = swatches(&atlas);
    let (clip, mut layer) = (atlas.add_clip(Clip::new(frames[..5].to_vec()))?, grid(&atlas, frames[0]));
    for index in 0..COUNT {
        layer.edit(index)?.play(Play::new(clip).starting_at(TICK * index as u32))?;
    }
    let mut canvas = Canvas::new(&private_gpu(), [SIDE; 2]);
    for step in 1..20 {
        if step == 19 {
            lose(&canvas.gpu);
            canvas.gpu = private_gpu();
        }
        let found = allocations_outside_wgpu(|| layer.advance(TICK));
        let uploaded = canvas.frame(&mut layer).instance_upload_bytes;
        assert!(
            !(6..19).contains(&step) || (uploaded == 16 && found.is_empty()),
            "step {step}: {uploaded} B, {found:?}"
        );
        assert_pixels(&canvas.image(), 0, step, |x, y| Some(numbered((step + y * SIDE + x) / 5 % 5)));
    }
    Ok(())
}

#[test]
fn they_follow_a_sheet_that_is_replaced() -> Result {
    let version = |count: u32, first_color: u32| -> Result<SheetParts> {
        let frames = (0..count).map(|x| (x.to_string(), AtlasFrame::new(PixelRect::new([x, 0], [1, 1]))));
        let mut parts = SheetParts::new([paint([count, 1], |x, _| numbered(first_color + x))], frames);
        parts.clips.push(("walk".into(), Clip::new(0..count as usize)));
        Ok(parts)
    };
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let mut sheet = atlas.add_parts(version(4, 0)?)?;
    let mut layers = [false, true].map(|listens| {
        let (mut layer, play) = (grid(&atlas, sheet.frame(0).unwrap()), Play::new(sheet.clip("walk").unwrap()));
        let play = if listens { play.report_loops() } else { play };
        (0..COUNT)
            .for_each(|index| _ = layer.edit(index).unwrap().play(play.starting_at(TICK * index as u32)).unwrap());
        layer
    });
    for (step, count) in [(0, 2), (1, 6), (2, 6)] {
        for tick in 0..8 {
            layers.iter_mut().for_each(|layer| layer.advance(2 * TICK));
            assert_alike(&mut layers, SIDE, &format!("version {step}, tick {tick}"));
        }
        sheet = atlas.replace_sheet(&sheet, version(count, 10 * step + 10)?)?;
    }
    Ok(())
}

#[test]
fn picks_and_the_outline_of_a_group_see_the_frame_that_is_shown() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let halves = [0..4, 4..8]
        .map(|xs| atlas.add_image(paint([8, 8], |x, _| if xs.contains(&x) { RED } else { CLEAR })).unwrap());
    let clip = atlas.add_clip(Clip::new(halves))?;
    let mut layers = [Play::new(clip), Play::new(clip).report_loops()].map(|play| {
        let mut layer = layer_of(&atlas, vec![Sprite::container(); COUNT]);
        let group = layer.add(Sprite::container().at([4.0, 0.0])).unwrap();
        for (x, y, parent) in [(16.0, 0.0, None), (0.0, 14.0, Some(group)), (8.0, 14.0, Some(group))] {
            let index = layer.add(from_corner(halves[0]).at([x, y])).unwrap();
            layer.edit(index).unwrap().play(play.starting_at(Duration::from_millis(x as u64 * 25 / 2))).unwrap();
            parent.into_iter().for_each(|parent| layer.set_parent(index, parent).unwrap());
        }
        layer.edit(group).unwrap().outline(Outline::new(BLUE.with_alpha(0.5)).width(2.0)).unwrap();
        layer
    });
    for step in 1..6 {
        layers.iter_mut().for_each(|layer| layer.advance(Clip::DEFAULT_FRAME_TIME));
        assert_alike(&mut layers, 28, &format!("step {step}"));
        assert_eq!(
            Picker::in_layer_space().alpha(0.5).pick([22.0, 4.0], &layers[0])?.is_some(),
            step % 2 == 1,
            "{step}"
        );
    }
    Ok(())
}

#[test]
fn a_sprite_can_be_spawned_playing() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let clip = atlas.add_clip(Clip::new(atlas.add_grid(row(&[RED, GREEN]), Grid::new([1, 1]))?.frames()).fps(10.0))?;
    let mut layer = Layer::new(&atlas);
    layer.spawn_clip([1.5, 0.5], clip)?;
    assert!(layer.spawn_clip([0.5, 0.5], Play::new(clip).speed(-1.0)).is_err());
    layer.advance(Duration::from_millis(150));
    assert_image(&draw([2, 1], &mut layer), &row(&[Color::BLACK, GREEN]), 0, "its second frame");
    Ok(())
}
