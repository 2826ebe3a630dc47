//! The pictures that another engine drew.

use std::time::Duration;

use spriggan::Store;
use spriggan_sprite_store::Family;

use super::*;

/// That engine filters straight alpha, and lets frames bleed.
pub(crate) const THEIR_SAMPLING: Sampling = Sampling::LINEAR.premultiplied_filtering(false).clamp_to_frame(false);

/// Adds the three runners of scenes 58 and 59, each at a position and with a side, and plays them to the moment shown.
pub(crate) fn play_reference_clips<F: Family>(store: &mut Store<F>, placed: [(F::Point, f32); 3]) -> Result {
    let sheet =
        store.atlas().add_grid(Image::open(outside_file("reference-images/player.png"))?, Grid::new([64, 64]))?;
    let clip = |last| {
        Result::<_>::Ok(
            store.atlas().add_clip(Clip::new(sheet.range(0..=last)?).frame_time(Duration::from_millis(90)))?,
        )
    };
    let runners = [
        (Play::new(clip(10)?), Flip::NONE, [1.0; 4]),
        (Play::new(clip(10)?).direction(Direction::Reverse), Flip::X, [0.65, 0.85, 1.0, 0.82]),
        (Play::new(clip(6)?).once().remove_when_finished(), Flip::NONE, [1.0, 0.85, 0.7, 0.78]),
    ];
    for ((play, flip, tint), (position, side)) in runners.into_iter().zip(placed) {
        let index = store.add(Sprite::new(FrameId::SOLID).at(position).size([side; 2]).flip(flip).tint(tint))?;
        store.edit(index)?.play(play)?;
    }
    (0..43).for_each(|_| store.advance(Duration::from_secs(1) / 60));
    assert!(store.iter().map(|runner| runner.frame()).eq([sheet.frame(7)?, sheet.frame(3)?]));
    Ok(())
}

/// By the limits that the reference images' README sets.
#[track_caller]
pub(crate) fn assert_matches_reference(image: &Image, name: &str) {
    let reference = Image::open(outside_file(&format!("reference-images/{name}.png"))).unwrap();
    assert_eq!(image.size(), reference.size());
    let total: u32 = image.as_rgba().iter().zip(reference.as_rgba()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    let mean = f64::from(total) / (image.pixels().len() * 3) as f64;
    let far_off = image.pixels().iter().zip(reference.pixels()).filter(|(a, b)| difference(**a, **b) > 2).count();
    let report = format!("{name}: the mean difference is {mean:.4}, and {far_off} pixels are off by over 2");
    assert!(mean <= 0.02 && far_off <= 200, "{report}");
    println!("{report}");
}
