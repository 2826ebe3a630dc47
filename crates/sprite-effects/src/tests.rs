use std::{f32::consts::PI, time::Duration};

use spriggan_engine_core::{Color, Image, ShaderSource, Tick, Timing};
use spriggan_sprite_2d::Layer;
use spriggan_sprite_atlas::{Atlas, FrameId};
use spriggan_sprite_handle::Handles;
use spriggan_sprite_pipeline::ContextWgsl;
use spriggan_sprite_store::{Sprite, SpriteError};

use crate::{effect::Effect, *};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn layer(count: usize) -> Layer {
    let mut layer = Layer::new(&Atlas::new());
    layer.extend(vec![Sprite::new(FrameId::SOLID); count]).unwrap();
    layer
}

fn palette() -> Palette {
    Palette::new(Image::from_fn([2, 2], |_, _| Color::WHITE).unwrap()).unwrap()
}

fn finished(layer: &mut Layer) -> Vec<EffectKind> {
    layer.drain_effect_events().map(|event| event.kind).collect()
}

fn module_of(layer: &mut Layer) -> String {
    let columns: Vec<_> = layer.slots().gpu_columns().map(|column| (column.name, column.stride)).collect();
    spriggan_sprite_pipeline::QuadShader::sample(
        ContextWgsl::new(spriggan_shaders::PLACE_FLAT),
        &columns,
        layer.slots().hooks(),
    )
    .wgsl()
}

#[test]
fn easings_follow_their_curves_and_end_exactly() {
    type Curve = fn(f32) -> f32;
    let curves: [(Easing, Curve); 10] = [
        (Easing::Linear, |p| p),
        (Easing::SineIn, |p| 1.0 - (p * PI / 2.0).cos()),
        (Easing::SineOut, |p| (p * PI / 2.0).sin()),
        (Easing::SineInOut, |p| (1.0 - (p * PI).cos()) / 2.0),
        (Easing::QuadraticIn, |p| p * p),
        (Easing::QuadraticOut, |p| p * (2.0 - p)),
        (Easing::QuadraticInOut, |p| if p < 0.5 { 2.0 * p * p } else { 4.0 * p - 2.0 * p * p - 1.0 }),
        (Easing::CubicIn, |p| p.powi(3)),
        (Easing::CubicOut, |p| 1.0 + (p - 1.0).powi(3)),
        (Easing::CubicInOut, |p| if p < 0.5 { 4.0 * p.powi(3) } else { 1.0 + 4.0 * (p - 1.0).powi(3) }),
    ];
    for (easing, curve) in curves {
        assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|p| easing.apply(p)), [0.0, 0.0, 1.0, 1.0], "{easing:?}");
        assert!((0..100).map(|i| i as f32 / 100.0).all(|p| (easing.apply(p) - curve(p)).abs() < 1e-5), "{easing:?}");
    }
}

#[test]
fn a_squash_never_jumps_and_keeps_its_area() {
    let (squash, mut row, mut last) = (Squash::default(), [0.0; 6], 1.0);
    let mut extremes = [1.0f32; 2];
    for step in 0..=1000 {
        squash.update(step as f32 / 1000.0, Easing::SineOut, &mut row);
        assert!((row[0] - last).abs() < 0.002 && (row[0] * row[1] - 1.0).abs() < 1e-6, "{row:?} at {step}");
        (last, extremes) = (row[0], [extremes[0].min(row[0]), extremes[1].max(row[0])]);
    }
    assert!(last == 1.0 && (extremes[0] - 0.78).abs() < 1e-4 && (extremes[1] - 1.0748).abs() < 1e-4);
}

#[test]
fn each_effect_keeps_its_own_clock_and_finishes_once() -> Result<(), SpriteError> {
    let mut layer = layer(1);
    let stepped = Shake::default().timing(Timing::Fixed(ms(100)));
    layer.edit(0)?.flash(Flash::WHITE)?.dissolve(Dissolve::default().then(Completion::Hide))?.shake(stepped)?;
    let mut paused = Tick::from(ms(5000));
    paused.delta = Duration::ZERO;
    for expected in [&[EffectKind::Flash][..], &[], &[EffectKind::Shake], &[]] {
        layer.advance(paused);
        assert_eq!(finished(&mut layer), expected);
    }
    layer.advance(ms(349));
    assert!(layer.get(0)?.is_visible() && layer.effect_count(EffectKind::Dissolve) == 1);
    layer.advance(ms(1));
    assert!(!layer.get(0)?.is_visible() && layer.effect_count(EffectKind::Dissolve) == 0);
    assert_eq!(finished(&mut layer), [EffectKind::Dissolve]);
    Ok(())
}

#[test]
fn deactivating_keeps_the_settings_and_reactivating_starts_afresh() -> Result<(), SpriteError> {
    let mut layer = layer(1);
    layer.edit(0)?.flash(Flash::WHITE)?;
    layer.advance(ms(100));
    layer.set_effects_active(false);
    layer.edit(0)?.squash(Squash::default())?;
    layer.advance(ms(1000));
    assert!(!layer.effects_are_active() && layer.slots().hooks().is_empty() && finished(&mut layer).is_empty());
    assert_eq!(layer.get(0)?.effect(), Some(&Flash::WHITE));

    layer.set_effects_active(true);
    layer.advance(ms(119));
    assert_eq!(finished(&mut layer), []);
    layer.advance(ms(81));
    assert_eq!(finished(&mut layer), [EffectKind::Flash, EffectKind::Squash]);
    Ok(())
}

#[test]
fn bad_settings_are_refused_and_change_nothing() {
    let (mut layer, foreign) = (layer(1), Atlas::new().add_image(Image::from_rgba([1, 1], [0; 4]).unwrap()).unwrap());
    let mut sprite = layer.edit(0).unwrap();
    assert_eq!(sprite.flash(Flash::WHITE.intensity(f32::NAN)).err(), Some(SpriteError::NotFinite("flash's intensity")));
    assert_eq!(sprite.swap_palette(palette().row(2)).err(), Some(SpriteError::OutOfRange("palette's row")));
    assert!(sprite.squash(Squash::default().axis([0.0; 2])).is_err());
    assert!(sprite.squash(Squash::default().anchor([0.0, f32::NAN])).is_err());
    assert!(sprite.shake(Shake::new(-1.0)).is_err());
    assert!(sprite.dissolve(Dissolve::new(Pattern::Mask(foreign))).is_err());
    assert!(sprite.dissolve(Dissolve::default().grains([0.0, 4.0])).is_err());
    assert!(sprite.outline(Outline::default().width(f32::INFINITY)).is_err());
    assert!(sprite.silhouette(Silhouette::default().strength(2.0)).is_err());
    assert!(Palette::new(Image::from_fn([257, 1], |_, _| Color::WHITE).unwrap()).is_err());
    assert!(layer.slots().hooks().is_empty() && layer.slots().gpu_columns().next().is_none());
}

#[test]
fn every_combination_is_valid_wgsl_and_only_pixel_effects_leave_the_plain_path() -> Result<(), SpriteError> {
    let plain = module_of(&mut layer(1));
    for kinds in 1..1 << 7 {
        let mut layer = layer(1);
        for kind in (0..7).filter(|kind| kinds >> kind & 1 != 0) {
            let mut sprite = layer.edit(0)?;
            match kind {
                0 => sprite.flash(Flash::WHITE),
                1 => sprite.squash(Squash::default()),
                2 => sprite.shake(Shake::default()),
                3 => sprite.swap_palette(palette().row(1)),
                4 => sprite.dissolve(Dissolve::default()),
                5 => sprite.silhouette(Silhouette::default()),
                _ => sprite.outline(Outline::default()),
            }?;
        }
        let module = module_of(&mut layer);
        spriggan_test_kit::Wgsl::validate(&module);
        assert_eq!(module.contains(spriggan_shaders::SHADE_PLAIN), kinds < 1 << 3);
        layer.clear_effects();
        assert_eq!(module_of(&mut layer), plain);
    }
    Ok(())
}

#[test]
fn effects_follow_their_sprites_through_random_edits() -> Result<(), SpriteError> {
    for seed in 0..20 {
        let (mut random, mut layer, mut model) = (fastrand::Rng::with_seed(seed), layer(0), Vec::new());
        for _ in 0..400 {
            model.push((layer.spawn(Sprite::new(FrameId::SOLID))?, None));
            let chosen = random.usize(..model.len());
            let (sprite, running) = &mut model[chosen];
            match random.u8(..9) {
                0 => layer.remove(*sprite)?,
                1 => layer.remove_ordered(*sprite)?,
                2 => _ = layer.bring_to_front(*sprite)?,
                3 => layer.retain(|_| random.u8(..20) != 0),
                4 => {
                    layer.edit(*sprite)?.stop_effect::<Flash>();
                    *running = None;
                }
                _ => {
                    let left = random.u64(..60);
                    let flash = Flash::new(Color::hex(random.u32(..1 << 24))).duration(ms(left));
                    layer.edit(*sprite)?.flash(flash)?;
                    *running = Some((flash, left));
                }
            }
            model.retain(|(sprite, _)| layer.contains(*sprite));

            layer.advance(ms(1));
            let events: Vec<_> = layer.drain_effect_events().map(|event| event.sprite).collect();
            let mut ended = 0;
            for (sprite, running) in &mut model {
                let ends = running.take_if(|(_, left)| *left <= 1).is_some();
                running.iter_mut().for_each(|(_, left)| *left -= 1);
                ended += usize::from(ends);
                assert_eq!(events.contains(sprite), ends);
                assert_eq!(layer.get(*sprite)?.effect(), running.as_ref().map(|(flash, _)| flash));
                let slot = layer.index_of(*sprite)?;
                let row = layer
                    .slots()
                    .gpu_columns()
                    .next()
                    .map_or([0; 3], |rows| [4, 5, 6].map(|at| rows.bytes[8 * slot + at]));
                assert_eq!(row, running.map_or([0; 3], |(Flash { color, .. }, _)| [color.r, color.g, color.b]));
            }
            assert_eq!(events.len(), ended);
        }
    }
    Ok(())
}
