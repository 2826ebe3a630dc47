//! Sheets that real tools exported, and pictures that other programs drew.

use std::fs;

use crate::support::*;

/// Draws each frame that has a loose original, under every flip.
#[track_caller]
fn assert_matches_originals(sheet: &str, original_count: usize, tolerance: u8) -> Result {
    let path = outside_file("corpus").join(sheet);
    let atlas = Atlas::new();
    let sheet = sheet::load_into(&atlas, &path)?;
    let originals = fs::read_dir(path.with_file_name("truth"))?.collect::<std::io::Result<Vec<_>>>()?;
    assert_eq!(originals.len(), original_count);

    for file in originals {
        let (name, original) = (file.file_name().to_string_lossy().into_owned(), Image::open(file.path())?);
        // Packers change the colour of invisible pixels.
        let original = paint(original.size(), |x, y| premultiplied(pixel(&original, x, y)));
        let size = original.size() + 4;
        for flip in FLIPS {
            let sprite = Sprite::new(sheet.frame(&name)?).pivot([0.5, 0.5]).at(size.as_vec2() / 2.0).flip(flip);
            let image = draw_over(CLEAR, GAMMA, size, &mut layer_of(&atlas, [sprite]));
            let expected = placed(&flipped(&original, flip), [2, 2], size, CLEAR);
            assert_image(&image, &expected, tolerance, format!("{name} under {flip:?}"));
        }
    }
    Ok(())
}

fn premultiplied(Color { r, g, b, a }: Color) -> Color {
    let scale = |channel: u8| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
    Color::rgba(scale(r), scale(g), scale(b), a)
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn korge_digits() -> Result {
    assert_matches_originals("texturepacker-json/korge-digits/atlas-test.json", 7, 1)
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn melonjs_platformer() -> Result {
    assert_matches_originals("texturepacker-json/melonjs-platformer/texture.json", 17, 1)
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn pixi_building_at_twice_the_size() -> Result {
    assert_matches_originals("texturepacker-json/pixi-building/building1@2x.json", 4, 1)
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn pixi_borders() -> Result {
    assert_matches_originals("texturepacker-json/made-pixi-borders/ui.json", 5, 1)
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn free_tex_packer_platformer() -> Result {
    // This packer's own page is up to one level away from the originals.
    assert_matches_originals("free-tex-packer/melonjs-platformer/texture.json", 24, 2)
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn every_texture_packer_sheet_loads_into_one_atlas_and_draws() -> Result {
    let (atlas, mut frames, mut sheet_count) = (Atlas::new(), Vec::new(), 0);
    for format in ["corpus/texturepacker-json", "corpus/free-tex-packer"] {
        for folder in fs::read_dir(outside_file(format))? {
            for file in fs::read_dir(folder?.path())? {
                let path = file?.path();
                if path.extension() == Some("json".as_ref()) {
                    frames.extend(sheet::load_into(&atlas, path)?.frames());
                    sheet_count += 1;
                }
            }
        }
    }
    assert_eq!((sheet_count, frames.len()), (9, 84));
    for frame in frames {
        let image = draw_over(CLEAR, GAMMA, [16, 16], &mut layer_of(&atlas, [from_corner(frame).size([16.0, 16.0])]));
        assert!(image.pixels().iter().any(|color| color.a > 0), "{:?} is blank", atlas.frame(frame)?);
    }
    Ok(())
}

#[test]
#[cfg_attr(not(outside_files), ignore = "needs SPRIGGAN_SHARED")]
fn scene58() -> Result {
    let mut players = Layer::new(&Atlas::with_sampling(THEIR_SAMPLING));
    let placed = [([640.0, 410.0], 192.0), ([405.0, 430.0], 128.0), ([875.0, 430.0], 128.0)];
    play_reference_clips(&mut players, placed.map(|(position, side)| (position.into(), side)))?;
    assert_matches_reference(&draw_over([0.07, 0.09, 0.12, 1.0].into(), GAMMA, [1280, 720], &mut players), "scene58");
    Ok(())
}
