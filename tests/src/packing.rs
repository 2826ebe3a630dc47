//! Pictures that are packed, replaced and removed while they are on the screen.

use spriggan::{AtlasError, Borders, PackOptions, Packer, SheetParts, Slice, SliceKey};

use crate::support::*;

fn margined(size: UVec2, seed: u32) -> Image {
    paint(
        size,
        |x, y| if x < seed % 3 || y + seed % 2 >= size.y { CLEAR } else { numbered(seed * 97 + y * size.x + x) },
    )
}

#[track_caller]
fn assert_shows(canvas: &mut Canvas, atlas: &Atlas, frame: FrameId, picture: &Image) {
    let on_black = paint([24, 24], |x, y| picture.pixel([x, y]).filter(|color| color.a > 0).unwrap_or(BLACK));
    assert_image(&canvas.draw(&mut layer_of(atlas, [from_corner(frame)])), &on_black, 0, format!("{frame:?}"));
}

#[test]
fn random_changes_leave_every_frame_right() -> Result {
    for (seed, sampling) in [(1, Sampling::NEAREST), (2, Sampling::LINEAR.mipmaps(true))] {
        let (atlas, mut random) = (Atlas::with_sampling(sampling), fastrand::Rng::with_seed(seed));
        let mut packer =
            Packer::with_options(&atlas, PackOptions::default().page_size([48, 40]).extrude(seed as u32 - 1));
        let (mut canvas, mut packed) = (Canvas::new(gpu(), [24, 24]), Vec::<(FrameId, Image)>::new());
        for step in 0..90 {
            let picture = margined(UVec2::new(random.u32(1..24), random.u32(1..24)), step);
            match (random.u8(..4), packed.len()) {
                (0, count @ 1..) => {
                    let (frame, _) = packed.swap_remove(random.usize(..count));
                    packer.remove(frame)?;
                    assert_shows(&mut canvas, &atlas, frame, &Image::default());
                }
                (1, count @ 1..) => {
                    let (frame, old) = &mut packed[random.usize(..count)];
                    packer.replace(*frame, &picture)?;
                    *old = picture;
                }
                _ => packed.push((packer.add(&picture)?, picture)),
            }
            if step % 6 == 5 {
                packed.iter().for_each(|(frame, picture)| assert_shows(&mut canvas, &atlas, *frame, picture));
            }
        }
        assert!(atlas.contents().pages().len() > 2, "it spilled");
    }
    Ok(())
}

#[test]
fn only_what_changed_is_uploaded_and_room_is_used_again() -> Result {
    let atlas = Atlas::new();
    let (mut packer, mut canvas) = (Packer::new(&atlas), Canvas::new(&private_gpu(), [24, 24]));
    let frames = packer.add_all(&vec![solid([10, 10], RED); 200])?;
    let mut layer = layer_of(&atlas, [from_corner(frames[0])]);
    assert_eq!(canvas.frame(&mut layer).texture_upload_bytes, 200 * 11 * 11 * 4);

    packer.add(&solid([7, 3], BLUE))?;
    assert_eq!(canvas.frame(&mut layer).texture_upload_bytes, 8 * 4 * 4);
    packer.replace(frames[0], &solid([4, 4], GREEN))?;
    let stats = canvas.frame(&mut layer);
    assert_eq!(
        (stats.texture_upload_bytes, stats.upload_bytes - stats.texture_upload_bytes),
        ((11 * 11 + 5 * 5) * 4, 48)
    );
    assert_image(&canvas.image(), &boxes([24, 24], &[(0..10, 0..10, GREEN)]), 0, "it keeps its size");

    // More changes than the atlas remembers, and far more pixels than a page holds.
    for round in 0..2400 {
        packer.replace(frames[0], &solid([60, 60], numbered(round)))?;
    }
    assert_eq!((pixel(&canvas.draw(&mut layer), 5, 5), atlas.contents().pages().len()), (numbered(2399), 1));
    Ok(())
}

#[test]
fn extrusion_and_padding_serve_a_filter_that_is_not_clamped() -> Result {
    for (extrude, edge) in [(1, WHITE), (0, grey(143))] {
        let atlas = Atlas::with_sampling(Sampling::LINEAR.clamp_to_frame(false));
        let mut packer = Packer::with_options(&atlas, PackOptions::default().extrude(extrude));
        let frames = packer.add_all(&[MAGENTA, WHITE, MAGENTA].map(|color| solid([2, 2], color)))?;
        let image = draw([16, 16], &mut layer_of(&atlas, [from_corner(frames[1]).scale(8.0)]));
        assert!([0, 15].iter().all(|&x| difference(pixel(&image, x, 8), edge) <= 1), "{extrude}");
    }
    Ok(())
}

#[test]
fn a_failure_changes_nothing() -> Result {
    let (atlas, options) = (Atlas::new(), PackOptions::default().page_size([50, 37]));
    let mut packer = Packer::with_options(&atlas, options);
    let (whole_page, too_wide) = (solid([50, 37], RED), solid([51, 1], BLUE));
    let frame = packer.add(&whole_page)?;
    let state = || atlas.contents().pages().iter().map(|page| page.image().cloned()).collect::<Vec<_>>();
    let before = (state(), atlas.contents().frames().to_vec());

    assert!(matches!(packer.add_all([&whole_page, &too_wide]), Err(AtlasError::TooLargeToPack { .. })));
    assert!(matches!(packer.replace(frame, &too_wide), Err(AtlasError::TooLargeToPack { .. })));
    assert_eq!(packer.remove(FrameId::SOLID), Err(AtlasError::NotPacked));
    assert_eq!(Packer::with_options(&atlas, options.padding(u32::MAX)).add(&too_wide), Err(AtlasError::BadPackOptions));
    assert!((state(), atlas.contents().frames().to_vec()) == before);

    atlas.discard_pixels();
    assert_eq!(packer.replace(frame, &whole_page), Err(AtlasError::NoPixels));
    Ok(())
}

#[test]
fn a_slice_is_cut_from_a_trimmed_and_turned_frame() -> Result {
    let picture = placed(&distinct([8, 6]), [3, 2], [14, 10], CLEAR);
    for turn in TURNS {
        let scratch = Atlas::new();
        let frame = scratch.frame(pack(&scratch, &picture, PixelRect::new([3, 2], [8, 6]), turn))?;
        let (mut parts, mut key) = (SheetParts::default(), SliceKey::new(0, [1.0, 4.0], [7, 9]));
        (key.pivot, key.borders) = (Some(Vec2::new(7.0, 0.0)), Some(Borders { left: 2, ..Borders::default() }));
        (parts.pages, parts.frames) = (scratch.contents().pages().to_vec(), vec![("whole".to_owned(), frame)]);
        parts.slices.push(Slice::new("part", [key]));

        let atlas = Atlas::with_sampling(Sampling::NEAREST);
        let part = atlas.add_slice(&atlas.add_parts(parts)?, "part", 0)?;
        assert_eq!((atlas.frame(part)?.pivot, atlas.frame(part)?.borders), (Vec2::X, key.borders));
        assert_shows(
            &mut Canvas::new(gpu(), [24, 24]),
            &atlas,
            part,
            &cropped(&picture, PixelRect::new([1, 4], [7, 6])),
        );
    }
    Ok(())
}
