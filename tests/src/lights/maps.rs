//! Normal and emissive maps.

use std::f32::consts::FRAC_PI_2;

use spriggan::{AtlasFrame, Packer, Page, Turn};

use super::*;

const MIDDLE: [u32; 2] = [32, 24];

fn large(frame: FrameId) -> Sprite {
    Sprite::new(frame).at([32.0, 24.0]).size([30.0, 14.0])
}

#[test]
fn normals_follow_flips_and_turns_however_the_frame_is_packed() -> Result {
    let lights = lights_of([from_the_right()], []);
    let diagonal = Flip { diagonal: true, ..Flip::NONE };
    for turn in TURNS {
        let (atlas, whole) = mapped(Companion::Normal, FACES_RIGHT);
        let sprite = large(atlas.add_frame(atlas.frame(whole)?.turned(turn))?);
        for (sprite, diffuse) in [
            (sprite, 1.0),
            (sprite.flip(Flip::X), 0.28),
            (sprite.flip(Flip::Y), 1.0),
            (sprite.rotation(FRAC_PI_2), 0.64),
            (sprite.flip(diagonal), 0.64),
            (sprite.flip(diagonal).rotation(-FRAC_PI_2), 1.0),
            (sprite.tiling([-2.0, 1.0]), 0.28),
        ] {
            assert_light(&lit(&lights, layer_of(&atlas, [sprite])), MIDDLE, diffuse, format!("{turn:?}, {sprite:?}"));
        }
    }
    Ok(())
}

#[test]
fn a_container_turns_normals_and_a_camera_does_not() -> Result {
    let ((atlas, frame), lights) = (mapped(Companion::Normal, FACES_RIGHT), lights_of([from_the_right()], []));
    let mut layer = Layer::new(&atlas);
    let group = layer.spawn_group([32.0, 24.0], [large(frame).at([0.0; 2])])?;
    layer.edit(group)?.set_stretch([-3.0, 1.0]);
    assert_light(&lit(&lights, &mut layer), MIDDLE, 0.28, "mirrored and stretched");
    let camera = View::zoomed(2.0).rotation(1.0).centered_on([32.0, 24.0], [64.0, 48.0])?;
    assert_light(
        &draw_with(&mut SpriteRenderer::new().with_camera(camera), SIZE, lights.on(&mut layer)),
        MIDDLE,
        0.28,
        "a turned camera",
    );
    layer.edit(group)?.set_rotation(FRAC_PI_2);
    assert_light(&lit(&lights, &mut layer), MIDDLE, 0.64, "turned");
    Ok(())
}

#[test]
fn a_tile_that_is_flipped_or_turned_takes_its_normals_along() -> Result {
    let ((atlas, frame), lights) = (mapped(Companion::Normal, FACES_RIGHT), lights_of([from_the_right()], []));
    let (mut map, mut layer) =
        (TileMap::new(TileGrid::orthogonal([8.0; 2])?, TileSet::from_frames([frame])), Layer::new(&atlas));
    let tile = Tile::new(0);
    let cases = [
        (tile, 1.0),
        (tile.flipped(Flip::X), 0.28),
        (tile.flipped(Flip { diagonal: true, ..Flip::X }), 0.64),
        (tile.turned(1), 0.82),
    ];
    (0..).zip(cases).try_for_each(|(x, (tile, _))| map.set([2 * x, 1], tile).map(drop))?;
    map.show(&mut layer, Rect::new([0.0; 2], [64.0, 48.0]))?;
    let image = lit(&lights, &mut layer);
    (0..)
        .zip(cases)
        .for_each(|(x, (tile, diffuse))| assert_light(&image, [16 * x + 4, 12], diffuse, format!("{tile:?}")));
    Ok(())
}

#[test]
fn the_format_says_which_way_green_points_and_whether_packing_turned_it() -> Result {
    let from_above = lights_of([Light2d::directional([0.0, 1.0]).height(0.8 / 0.6)], []);
    let (atlas, frame) = mapped(Companion::Normal, Color::rgb(128, 204, 230));
    let mut layer = layer_of(&atlas, [large(frame)]);
    assert_light(&lit(&from_above, &mut layer), MIDDLE, 1.0, "green up");
    layer.set_normal_format(NormalFormat::DIRECTX);
    assert_light(&lit(&from_above, &mut layer), MIDDLE, 0.28, "green down");

    // What faces up the page faced right before it was turned anticlockwise, and left before it was turned clockwise.
    for (turn, diffuse) in [(Turn::Anticlockwise, 1.0), (Turn::Clockwise, 0.28), (Turn::Half, 0.64)] {
        let mut layer = layer_of(&atlas, [large(atlas.add_frame(atlas.frame(frame)?.turned(turn))?)]);
        layer.set_normal_format(NormalFormat::OPENGL.packed());
        assert_light(&lit(&lights_of([from_the_right()], []), &mut layer), MIDDLE, diffuse, format!("{turn:?}"));
    }
    Ok(())
}

#[test]
fn a_map_lies_texel_for_texel_over_a_trimmed_and_turned_frame() -> Result {
    let glow = distinct([5, 3]);
    for turn in TURNS {
        let (atlas, stored) =
            (Atlas::with_sampling(Sampling::NEAREST), placed(&turned(&glow, turn), [2, 1], [9, 9], MAGENTA));
        atlas.add_image(solid([30, 7], RED))?;
        let page = atlas
            .frame(atlas.add_image(Page::from(solid([9, 9], WHITE)).with_companion(Companion::Emissive, stored)?)?)?
            .page;
        let frame = AtlasFrame::new(PixelRect::new([2, 1], turn.apply(glow.size())))
            .page(page)
            .turned(turn)
            .trimmed([8, 6], [1.0, 2.0]);
        for format in [GAMMA, LINEAR] {
            let layer = layer_of(&atlas, [from_corner(atlas.add_frame(frame)?)]);
            let image = draw_over(BLACK, format, [8, 6], Lights::new().on(layer));
            assert_image(&image, &placed(&glow, [1, 2], [8, 6], BLACK), 1, format!("{turn:?}, {format:?}"));
        }
    }
    Ok(())
}

#[test]
fn a_frame_with_no_map_takes_light_in_full_and_gives_off_none() -> Result {
    let atlas = Atlas::new();
    let mut packer = Packer::new(&atlas);
    let [with, without] = [packer.add(&solid([8, 8], WHITE))?, packer.add(&solid([9, 9], WHITE))?];
    packer.set_companion(with, Companion::Normal, &solid([8, 8], FACES_RIGHT))?;
    packer.set_companion(with, Companion::Emissive, &solid([8, 8], shade(0.25)))?;
    let frames = [with, without, atlas.add_image(solid([3, 3], WHITE))?, FrameId::SOLID];
    let layer = layer_of(
        &atlas,
        (0..)
            .zip(frames)
            .map(|(x, frame)| Sprite::new(frame).at([16.0 * x as f32 + 8.0, 8.0]).size([16.0; 2]).flip(Flip::X)),
    );
    let image = lit(&lights_of([from_the_right().intensity(0.5)], []), layer);
    assert_pixels(&image, 1, "four frames", |x, y| (y < 16).then(|| shade(if x < 16 { 0.14 + 0.25 } else { 0.5 })));
    Ok(())
}

#[test]
fn black_in_the_clear_part_of_a_map_does_not_bend_its_edge() -> Result {
    let atlas = Atlas::new();
    let frame = atlas.add_image(row(&[WHITE, CLEAR]))?;
    atlas.set_companion(frame, Companion::Normal, row(&[FACES_RIGHT, CLEAR]))?;
    let mut layer = layer_of(&atlas, [from_corner(frame).size([64.0, 48.0])]);
    assert_image(&lit(&lights_of([from_the_right()], []), &mut layer), &draw(SIZE, &mut layer), 2, "a soft edge");
    Ok(())
}

#[test]
fn emission_is_tinted_and_multiplied_and_needs_lights() -> Result {
    let (atlas, frame) = mapped(Companion::Emissive, shade(0.2));
    let mut layer = layer_of(&atlas, [large(frame).tint(YELLOW)]);
    layer.set_emission(3.0)?;
    assert!(layer.set_emission(-1.0).is_err() && layer.set_emission(f32::NAN).is_err());
    assert!(difference(pixel(&lit(&Lights::new(), &mut layer), 32, 24), Color { b: 0, ..shade(0.6) }) <= 1);
    assert_eq!(pixel(&draw(SIZE, &mut layer), 32, 24), YELLOW);
    Ok(())
}

#[test]
fn maps_are_read_at_the_mip_level_and_the_smooth_pixels_of_their_frame() -> Result {
    let art = paint([64, 64], |x, y| numbered((x / 2 + y) % 7));
    for (sampling, is_smooth, scale) in [(Sampling::LINEAR.mipmaps(true), false, 0.3), (Sampling::NEAREST, true, 3.3)] {
        let atlas = Atlas::with_sampling(sampling);
        let frame = atlas.add_image(Page::from(art.clone()).with_companion(Companion::Emissive, art.clone())?)?;
        let mut layer = layer_of(&atlas, [Sprite::new(frame).at([30.0, 20.0]).scale(scale).rotation(0.2)]);
        layer.set_smooth_pixels(is_smooth);
        assert_image(&lit(&Lights::new(), &mut layer), &draw(SIZE, &mut layer), 2, format!("{sampling:?}"));
    }
    Ok(())
}

#[test]
fn maps_of_very_unlike_shapes_are_read_from_several_textures() -> Result {
    let (atlas, mut sprites) = (Atlas::new(), Vec::new());
    for (x, (size, color)) in [([2000, 4], RED), ([4, 2000], GREEN), ([8, 8], BLUE)].into_iter().enumerate() {
        let page = Page::from(solid(size, WHITE)).with_companion(Companion::Emissive, solid(size, color))?;
        let page = page.with_companion(Companion::Normal, solid(size, FACES_RIGHT))?;
        sprites.push(Sprite::new(atlas.add_image(page)?).at([x as f32 + 0.5, 0.5]).size([1.0; 2]).flip(Flip::X));
    }
    let dim = shade(0.28).r;
    let expected = row(&[Color::rgb(255, dim, dim), Color::rgb(dim, 255, dim), Color::rgb(dim, dim, 255)]);
    assert_image(
        &draw([3, 1], lights_of([from_the_right()], []).on(layer_of(&atlas, sprites))),
        &expected,
        2,
        "three pages",
    );
    Ok(())
}

#[test]
fn a_guessed_relief_of_a_disc_is_a_ball_however_it_is_packed() -> Result {
    let disc = paint([41, 41], |x, y| if center(x, y).distance(Vec2::splat(20.5)) < 20.0 { WHITE } else { CLEAR });
    for turn in TURNS {
        let atlas = Atlas::new();
        // Its neighbour on the page must not shape it.
        let whole = atlas.frame(atlas.add_image(placed(&disc, [0, 0], [60, 41], RED))?)?;
        let frame = atlas.add_frame(
            AtlasFrame::new(PixelRect::new([0, 0], [41, 41])).page(whole.page).turned(turn).trimmed([45, 45], [2.0; 2]),
        )?;
        Relief::default().bevel(20.0).add_normals(&atlas, [frame])?;
        let lights = lights_of([Light2d::directional([-3.0, 4.0]).height(2.0)], []);
        let towards = Vec3::new(0.6, -0.8, 2.0).normalize();
        assert_pixels(&lit(&lights, layer_of(&atlas, [from_corner(frame)])), 10, format!("{turn:?}"), |x, y| {
            let tilt = (center(x, y) - 22.5) / 20.0;
            (tilt.length() < 0.55).then(|| shade(tilt.extend((1.0 - tilt.length_squared()).sqrt()).dot(towards)))
        });
    }
    Ok(())
}

#[test]
fn a_guessed_relief_raises_what_is_bright() -> Result {
    // It rises by half a pixel in each, so its normal is (-1, 0, 2) over the root of five.
    let normals = Relief::default().detail(12.75).normals_of(&paint([9, 3], |x, _| grey(10 * x as u8)))?;
    assert_filled(&normals, Color::rgb(70, 128, 242), 1, "a ramp");
    assert_eq!(Relief::default().normals_of(&Image::default())?, Image::default());
    assert!(Relief::default().bevel(-1.0).normals_of(&normals).is_err());
    Ok(())
}

#[test]
fn a_tiled_tile_set_names_its_maps_in_properties() -> Result {
    let folder = tempfile::tempdir()?;
    for (name, picture) in
        [("tiles", solid([8, 8], WHITE)), ("bumps", solid([8, 8], FACES_RIGHT)), ("small", solid([2, 2], RED))]
    {
        picture.save_png(folder.path().join(name).with_extension("png"))?;
    }
    let path = folder.path().join("map.tmx");
    std::fs::write(
        &path,
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="stone" tilewidth="8" tileheight="8"><properties>
        <property name="normalMap" type="file" value="bumps.png"/><property name="emissiveMap" type="file" value="small.png"/>
        </properties><image source="tiles.png"/></tileset>
        <layer name="floor" width="1" height="1"><data encoding="csv">2147483649</data></layer></map>"#,
    )?;
    let mut map = MapFile::load(&Atlas::new(), &path)?;
    assert!(
        matches!(&map.warnings[..], [warning] if warning.contains("emissiveMap") && warning.contains("not as large"))
    );
    let level = &mut map.levels[0];
    level.show(level.bounds)?;
    assert_light(&lit(&lights_of([from_the_right()], []), level), [4, 4], 0.28, "a flipped tile");
    Ok(())
}
