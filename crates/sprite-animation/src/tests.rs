use std::time::Duration;

use spriggan_engine_core::{Color, Image, ShaderSource, Tick, Timing};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, AtlasError, Clip, ClipId, Direction, Grid, Repeat, Sheet};
use spriggan_sprite_handle::Handles;
use spriggan_sprite_pipeline::ContextWgsl;
use spriggan_sprite_store::{Flip, Sprite, SpriteError};

use crate::{
    Animate, Animated,
    ClipEventKind::{self, Finished, Frame, Looped},
    ClipEvents, Play,
};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// A layer of one sprite, and a sheet of eight frames.
struct Rig {
    layer: Layer,
    sheet: Sheet,
}

impl Rig {
    fn new() -> Self {
        let atlas = Atlas::new();
        let sheet = atlas.add_grid(Image::from_fn([8, 1], |_, _| Color::WHITE).unwrap(), Grid::new([1, 1])).unwrap();
        let mut layer = Layer::new(&atlas);
        layer.add(Sprite::new(sheet.frame(7).unwrap())).unwrap();
        Self { layer, sheet }
    }

    /// Frames from `first` on, that stay these times.
    fn clip(&self, first: usize, times: &[u64]) -> ClipId {
        let frames = self.sheet.frames().skip(first).zip(times.iter().copied().map(ms));
        self.layer.atlas().add_clip(Clip::timed(frames)).unwrap()
    }

    fn play(&mut self, play: impl Into<Play>) {
        self.layer.edit(0).unwrap().play(play).unwrap();
    }

    fn shown(&self) -> usize {
        self.sheet.frames().position(|frame| frame == self.layer.get(0).unwrap().frame()).unwrap()
    }

    fn after(&mut self, tick: impl Into<Tick>) -> usize {
        self.layer.advance(tick);
        self.shown()
    }

    fn events(&mut self) -> Vec<(ClipEventKind, u64)> {
        self.layer.drain_clip_events().map(|event| (event.kind, event.times)).collect()
    }
}

#[test]
fn each_direction_and_count_of_passes() {
    for (direction, passes, length, expected) in [
        (Direction::Forward, 0, 3, "0120120120"),
        (Direction::Forward, 2, 3, "0120122222"),
        (Direction::Reverse, 1, 4, "3210000000"),
        (Direction::PingPong, 0, 4, "0123210123"),
        (Direction::PingPong, 1, 4, "0123333333"),
        (Direction::PingPong, 3, 3, "0121012222"),
        (Direction::PingPongReverse, 2, 4, "3210123333"),
        (Direction::PingPong, 0, 2, "0101010101"),
        (Direction::PingPong, 0, 1, "0000000000"),
    ] {
        let mut rig = Rig::new();
        rig.play(Play::new(rig.clip(0, &vec![100; length])).direction(direction).repeat(Repeat::times(passes)));
        let seen: String = (0..10).map(|step| rig.after(ms(step.min(1) * 100)).to_string()).collect();
        assert_eq!((&*seen, rig.events().len()), (expected, usize::from(passes > 0)), "{direction:?} {passes}");
    }
}

#[test]
fn each_frame_stays_its_own_time_and_the_last_gets_all_of_it() {
    let mut rig = Rig::new();
    rig.layer.edit(0).unwrap().set_size([5.0, 9.0]).set_flip(Flip::X);
    rig.play(Play::new(rig.clip(2, &[10, 200, 30])).once());
    assert_eq!([0, 9, 1, 199, 1, 29].map(|step| rig.after(ms(step))), [2, 2, 3, 3, 4, 4]);
    assert!(rig.events().is_empty());
    rig.layer.advance(ms(1));
    let sprite = rig.layer.get(0).unwrap();
    assert!(sprite.playback().unwrap().finished && sprite.flip() == Flip::X && sprite.size() == [5.0, 9.0].into());
}

#[test]
fn one_shot_long_frame() {
    let mut rig = Rig::new();
    rig.play(Play::new(rig.clip(0, &[125; 4])).once());
    assert_eq!([rig.after(ms(2000)), rig.after(ms(2000))], [3, 3]);
    assert_eq!(rig.events(), [(Finished, 1)]);
}

#[test]
fn lost_animation_events() {
    let tally = |steps: u32, step: Duration| {
        let mut rig = Rig::new();
        rig.play(Play::new(rig.clip(0, &[125; 4])).report_frames().report_loops());
        (0..steps).for_each(|_| rig.layer.advance(step));
        let events = rig.events();
        let count = |wanted| events.iter().filter(|(kind, _)| *kind == wanted).map(|(_, times)| times).sum::<u64>();
        (rig.shown(), count(Looped), count(Frame(2)))
    };
    assert_eq!([tally(1, Duration::from_micros(1_312_500)), tally(21, Duration::from_micros(62_500))], [(2, 2, 3); 2]);
    assert_eq!(tally(1, ms(1000)), (0, 2, 2));
    assert_eq!(tally(1, Duration::from_secs(1_000_000_000)), (0, 2_000_000_000, 2_000_000_000));
    assert!(tally(3, Duration::MAX).1 > 1 << 36);
}

#[test]
fn one_long_step_is_many_short_ones() {
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..400 {
        let [mut long, mut short] = [Rig::new(), Rig::new()];
        for _ in 0..random.usize(1..4) {
            let times: Vec<_> = (0..random.usize(1..6)).map(|_| random.u64(1..90)).collect();
            let directions = [Direction::Forward, Direction::Reverse, Direction::PingPong, Direction::PingPongReverse];
            let (direction, passes) = (directions[random.usize(..4)], random.u32(..6));
            let (first, speed) = (random.usize(..3), [1.0, 0.37, 2.5, 1.0 / 3.0][random.usize(..4)]);
            for rig in [&mut long, &mut short] {
                let play =
                    Play::new(rig.clip(first, &times)).direction(direction).repeat(Repeat::times(passes)).speed(speed);
                let play = if round % 2 == 0 { play.report_frames().report_loops() } else { play };
                rig.layer.edit(0).unwrap().queue(play).unwrap();
            }
        }
        let steps: Vec<_> = (0..random.usize(1..120)).map(|_| Duration::from_nanos(random.u64(..25_000_000))).collect();
        steps.iter().for_each(|&step| short.layer.advance(step));
        long.layer.advance(steps.iter().sum::<Duration>());
        let pass = |rig: &Rig| rig.layer.get(0).unwrap().playback().map(|playback| (playback.pass, playback.queued));
        assert_eq!(
            (long.shown(), pass(&long), long.events()),
            (short.shown(), pass(&short), short.events()),
            "{round}"
        );
    }
}

#[test]
fn pause_speed_and_seek() -> Result<(), SpriteError> {
    let mut rig = Rig::new();
    rig.play(Play::new(rig.clip(0, &[100; 4])).report_frames().starting_at(ms(550)));
    rig.layer.edit(0)?.pause();
    assert_eq!(rig.after(ms(900)), 1);
    rig.layer.edit(0)?.resume().set_speed(0.1)?;
    assert_eq!([rig.after(ms(499)), rig.after(ms(1))], [1, 2]);
    rig.layer.edit(0)?.seek(ms(1150))?;
    assert_eq!((rig.shown(), rig.events()), (3, vec![(Frame(2), 1)]));

    rig.play(Play::new(rig.clip(0, &[10, 20, 30, 40])).direction(Direction::Reverse).once());
    rig.layer.edit(0)?.seek_frame(1)?;
    assert_eq!([0, 19, 1].map(|step| rig.after(ms(step))), [1, 1, 0]);
    rig.layer.edit(0)?.seek(ms(5000))?;
    assert_eq!((rig.events(), rig.after(ms(1)), rig.events()), (vec![], 0, vec![(Finished, 1)]));

    rig.layer.edit(0)?.seek(ms(45))?.stop();
    assert_eq!((rig.after(ms(500)), rig.layer.get(0)?.playback()), (2, None));
    Ok(())
}

#[test]
fn three_clocks() {
    let slowed = Tick::default().next(ms(400), 0.25);
    for (timing, expected) in [(Timing::Scaled, 1), (Timing::Real, 4), (Timing::Fixed(ms(250)), 2)] {
        let mut rig = Rig::new();
        rig.play(Play::new(rig.clip(0, &[100; 8])).timing(timing));
        assert_eq!(rig.after(slowed), expected, "{timing:?}");
    }
}

#[test]
fn a_queued_clip_follows_with_no_time_lost() -> Result<(), SpriteError> {
    let mut rig = Rig::new();
    let [walk, fall] = [rig.clip(0, &[100; 2]), rig.clip(4, &[100; 3])];
    rig.play(walk);
    rig.layer.advance(ms(450));
    rig.layer.edit(0)?.keep_playing(walk)?.queue(Play::new(fall).speed(2.0).report_frames())?;
    assert_eq!([rig.after(ms(149)), rig.after(ms(51))], [1, 5]);
    let events: Vec<_> = rig.layer.drain_clip_events().map(|event| (event.clip, event.kind)).collect();
    assert_eq!(events, [(walk, Finished), (fall, Frame(0)), (fall, Frame(1))]);
    Ok(())
}

#[test]
fn clips_follow_their_sprites_and_remove_only_their_own() -> Result<(), SpriteError> {
    let mut rig = Rig::new();
    let handles: Vec<_> = (0..5).map(|_| rig.layer.spawn(Sprite::new(rig.sheet.frame(7).unwrap())).unwrap()).collect();
    for (&handle, length) in handles.iter().zip([1, 4, 2, 5, 2]) {
        let play = Play::new(rig.clip(0, &vec![100; length])).once().remove_when_finished();
        rig.layer.edit(handle)?.play(play)?;
    }
    rig.layer.remove(0)?;
    rig.layer.advance(ms(350));
    let mut finished: Vec<_> = rig.layer.drain_clip_events().map(|event| event.sprite).collect();
    finished.sort();
    assert_eq!((finished, rig.layer.len()), (vec![handles[0], handles[2], handles[4]], 2));
    assert!([1, 3].iter().all(|&kept| rig.layer.get(handles[kept]).unwrap().frame() == rig.sheet.frame(3).unwrap()));
    Ok(())
}

#[test]
fn only_sprites_whose_frame_changes_are_marked() -> Result<(), SpriteError> {
    let mut rig = Rig::new();
    rig.layer.extend([Sprite::new(rig.sheet.frame(0).unwrap()); 3])?;
    for (index, times) in [(1, &[500, 500][..]), (2, &[10, 500]), (3, &[10])] {
        let clip = rig.clip(0, times);
        rig.layer.edit(index)?.play(clip)?;
    }
    let mut cursor = Default::default();
    rig.layer.slots().looks().changes_since(&mut cursor);
    rig.layer.advance(ms(16));
    assert!(rig.layer.slots().looks().changes_since(&mut cursor).flatten().eq([2]));
    Ok(())
}

#[test]
fn mistakes_are_refused_and_leave_the_clip_playing() {
    let (mut rig, other) = (Rig::new(), Rig::new());
    let (own, foreign) = (rig.clip(0, &[100; 4]), other.clip(0, &[100]));
    let mut sprite = rig.layer.edit(0).unwrap();
    assert_eq!(sprite.seek(ms(1)).err(), Some(SpriteError::NotEnabled("a clip")));
    sprite.play(own).unwrap();
    assert_eq!(sprite.play(foreign).err(), Some(AtlasError::ForeignClip.into()));
    assert!(sprite.queue(foreign).is_err() && sprite.seek_frame(4).is_err());
    assert!(sprite.play(Play::new(own).timing(Timing::Fixed(Duration::MAX))).is_err());
    assert!([-1.0, f32::NAN, 1e9].into_iter().all(|speed| sprite.set_speed(speed).is_err()));
    assert_eq!(rig.after(ms(600)), 2);
}

#[test]
fn events_that_are_never_drained_do_not_pile_up() {
    let mut rig = Rig::new();
    rig.play(Play::new(rig.clip(0, &[1, 1])).report_frames());
    (0..100).for_each(|_| rig.layer.advance(ms(1000)));
    assert_eq!(rig.events().len(), 256 + 1000);
}

#[test]
fn the_hook_is_valid_wgsl() {
    let (context, columns) = (ContextWgsl::new(spriggan_shaders::PLACE_FLAT), [("views", 4), ("heading", 4)]);
    spriggan_test_kit::Wgsl::validate(
        &spriggan_sprite_pipeline::QuadShader::sample(context, &columns, &[crate::views::hook()]).wgsl(),
    );
}

#[test]
fn every_sprite_of_a_crowd_takes_exactly_one_step() {
    let mut rig = Rig::new();
    let clip = rig.clip(0, &[100; 4]);
    let first = rig.layer.get(0).unwrap().to_sprite();
    let base = rig.layer.edit(0).unwrap().play(clip).unwrap().frame().index();
    rig.layer.extend([first; 2200]).unwrap();
    let start = |index: usize| (index * 37 % 400) as u64;
    for index in 0..rig.layer.len() {
        rig.layer.edit(index).unwrap().play(Play::new(clip).starting_at(ms(start(index)))).unwrap();
    }
    rig.layer.advance(ms(30));
    for sprite in rig.layer.iter() {
        let number = (start(sprite.index()) + 30) / 100 % 4;
        assert_eq!(sprite.frame().index(), base + number as u32);
    }
}
