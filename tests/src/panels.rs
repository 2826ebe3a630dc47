//! Nine-slice.

use spriggan::{Borders, PanelError};

use crate::support::*;

const BORDERS: Borders = Borders { left: 3, right: 5, top: 4, bottom: 7 };

/// The texel that a pixel shows, along one axis of a picture of 24.
fn texel(pixel: u32, length: u32, [near, far]: [u32; 2], is_tiled: bool) -> u32 {
    let (middle, stretched) = (24 - near - far, length - near - far);
    match pixel.checked_sub(near) {
        None => pixel,
        Some(along) if along >= stretched => pixel + 24 - length,
        Some(along) if is_tiled => near + along % middle,
        Some(along) => near + (2 * along + 1) * middle / (2 * stretched),
    }
}

fn expected(picture: &Image, [width, height]: [u32; 2], is_tiled: bool) -> Image {
    let panel = paint([width, height], |x, y| {
        pixel(picture, texel(x, width, [3, 5], is_tiled), texel(y, height, [4, 7], is_tiled))
    });
    placed(&panel, [2, 2], [120, 48], BLACK)
}

#[test]
fn nine_slice_edges() -> Result {
    let kept = PixelRect::new([1, 2], [22, 19]);
    let trimmed = placed(&cropped(&distinct([24, 24]), kept), kept.origin, [24, 24], BLACK);
    for (turn, is_tiled) in TURNS.into_iter().flat_map(|turn| [(turn, false), (turn, true)]) {
        for (picture, kept) in [(distinct([24, 24]), PixelRect::new([0, 0], [24, 24])), (trimmed.clone(), kept)] {
            let atlas = Atlas::with_sampling(Sampling::NEAREST);
            let (frame, mut layer) = (pack(&atlas, &picture, kept, turn), Layer::new(&atlas));
            let panel = layer.spawn_panel([2.0, 2.0], Panel::new(frame, [1.0; 2]).borders(BORDERS).tiled(is_tiled))?;
            // At these sizes no pixel's middle falls on the line between two texels.
            for size in [[104, 40], [24, 14], [8, 11]] {
                layer.set_panel_size(panel, UVec2::from(size).as_vec2())?;
                let what = format!("{size:?}, {turn:?}, tiled: {is_tiled}");
                assert_image(&draw([120, 48], &mut layer), &expected(&picture, size, is_tiled), 0, what);
            }
            for (sampling, [width, height]) in [Sampling::NEAREST, Sampling::LINEAR]
                .into_iter()
                .flat_map(|sampling| [[100, 40], [10, 13], [4, 4]].map(|size| (sampling, size)))
            {
                layer.set_sampling(sampling);
                layer.set_panel_size(panel, [width as f32, height as f32])?;
                let image = draw([120, 48], &mut layer);
                assert!(!image.pixels().contains(&MAGENTA) && pixel(&image, 4, 4) != BLACK);
                assert_pixels(&image, 1, format!("{width}x{height}"), |x, y| {
                    let (x, y) = (x.wrapping_sub(2), y.wrapping_sub(2));
                    let is_corner = || width > 4 && (x < 3 || x >= width - 5) && (y < 4 || y >= height - 7);
                    let corner = || pixel(&picture, texel(x, width, [3, 5], true), texel(y, height, [4, 7], true));
                    if x >= width || y >= height { Some(BLACK) } else { is_corner().then(corner) }
                });
            }
        }
    }
    Ok(())
}

#[test]
fn a_panel_moves_fades_and_goes_as_one_and_stays_behind_its_children() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let (frame, mut layer) = (atlas.add_image(solid([3, 3], WHITE))?, Layer::new(&atlas));
    let look = Panel::new(frame, [4.0, 4.0]).borders(Borders::all(1)).tiled(true).pivot([0.5, 1.0]);
    let panel = layer.spawn_panel([0.0, 0.0], look)?;
    layer.spawn_child(panel, Sprite::rect([0.0, -2.0], [1.0, 1.0], RED))?;
    layer.set_panel_size(panel, [8.0, 6.0])?;
    layer.edit(panel)?.set_position([6.0, 7.0]).set_tint(grey(128));
    let expected = boxes([12, 8], &[(2..10, 1..7, grey(128)), (6..7, 5..6, Color::rgb(128, 0, 0))]);
    assert_image(&draw([12, 8], &mut layer), &expected, 1, "a panel");
    layer.remove(panel)?;
    assert!(layer.is_empty());
    Ok(())
}

#[test]
fn a_senseless_panel_is_refused_and_changes_nothing() -> Result {
    let atlas = Atlas::new();
    let (frame, mut layer) = (atlas.add_image(solid([3, 3], WHITE))?, Layer::new(&atlas));
    assert_eq!(layer.spawn_panel([0.0; 2], Panel::new(frame, [4.0; 2])), Err(PanelError::NoBorders));
    let good = Panel::new(frame, [4.0; 2]).borders(Borders::all(1));
    let (panel, count) = (layer.spawn_panel([0.0; 2], good)?, layer.len());
    let sized = |width| Panel::new(frame, [width, 1e4]).borders(Borders::all(1)).tiled(true);
    for bad in [good.borders(Borders::all(2)), sized(-1.0), sized(f32::NAN), sized(1e4)] {
        assert!(layer.set_panel(panel, bad).is_err() && layer.spawn_panel([0.0; 2], bad).is_err(), "{bad:?}");
        assert_eq!((layer.panel(panel)?, layer.len()), (good, count));
    }
    let other = layer.add(dot(0, RED))?;
    assert_eq!(layer.set_panel(other, good), Err(PanelError::NotAPanel));
    Ok(())
}
