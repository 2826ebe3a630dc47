use std::f32::consts::FRAC_PI_2;

use spriggan::{ColorSpace, FlashBlend, glam::Vec4};

use super::*;

const AMBER: Color = Color::rgb(255, 160, 30);

#[test]
fn a_flash_fades_by_its_formula_on_both_paths_and_in_both_spaces() -> Result {
    for (format, is_hooked) in [(GAMMA, false), (GAMMA, true), (LINEAR, false), (LINEAR, true)] {
        let space = ColorSpace::of(format);
        let decode = |color| Vec4::from(space.decode(color));
        for blend in [FlashBlend::Tint, FlashBlend::Screen] {
            for seconds in [0.0, 0.5, 1.0] {
                let mut layer = affected(Flash::new(AMBER).intensity(0.8).blend(blend).duration(SECOND), seconds);
                if is_hooked {
                    layer.edit(0)?.silhouette(Silhouette::default().strength(0.0))?;
                }
                let weight = 0.8 * (1.0 - (seconds * FRAC_PI_2).sin());
                let flashed = |c: Vec4| match blend {
                    FlashBlend::Tint => c.lerp(decode(AMBER), weight),
                    _ => c + weight * decode(AMBER) * (1.0 - c),
                };
                let wanted = expected(|at| Some(space.encode(flashed(decode(texel(at)?)).into())));
                let what = format!("{blend:?} at {seconds} on {format:?}, hooked: {is_hooked}");
                assert_image(&draw_over(BEHIND, format, TARGET, &mut layer), &wanted, 2, what);
            }
        }
    }
    Ok(())
}

#[test]
fn white_flash() -> Result {
    let texel = Color::rgb(40, 80, 120);
    let (mut layer, mut canvas) = (showing(&row(&[texel, CLEAR])), Canvas::new(gpu(), [2, 1]));
    for (strength, expected) in [(0.0, texel), (0.5, Color::rgb(148, 168, 188)), (1.0, WHITE)] {
        layer.edit(0)?.flash(Flash::WHITE.intensity(strength))?;
        assert_eq!(canvas.frame(&mut layer).draw_calls, 1);
        assert_image(&canvas.image(), &row(&[expected, BLACK]), 1, strength);
    }
    Ok(())
}

#[test]
fn outline_past_frame() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let mut layer =
        layer_of(&atlas, [from_corner(pack_whole(&atlas, &solid([8, 8], BLUE), Turn::Upright)).at([2.0; 2])]);
    layer.edit(0)?.outline(Outline::new(AMBER).width(1.0))?;
    assert_image(
        &draw([12, 12], &mut layer),
        &boxes([12, 12], &[(1..11, 1..11, AMBER), (2..10, 2..10, BLUE)]),
        0,
        "10x10",
    );
    Ok(())
}

#[test]
fn a_white_flash_shows_on_an_untinted_sprite_and_leaves_alpha_alone() -> Result {
    let mut layer = affected(Flash::WHITE, 0.0);
    assert_image(&shown(&mut layer), &expected(|at| texel(at).map(|_| WHITE)), 0, "opaque");
    layer.edit(0)?.set_opacity(0.5);
    layer.set_opacity(0.5)?;
    assert_image(&shown(&mut layer), &expected(|at| texel(at).map(|_| BEHIND.lerp(WHITE, 0.25))), 1, "faded");
    Ok(())
}

#[test]
fn a_silhouette_mixes_colour_and_alpha_above_its_threshold() -> Result {
    for strength in [0.0, 0.5, 1.0] {
        let mut layer = affected(Silhouette::new(AMBER.with_alpha(0.5)).strength(strength), 9.0);
        let wanted = expected(|at| Some(BEHIND.lerp(texel(at)?.lerp(AMBER, strength), 1.0 - 0.5 * strength)));
        assert_image(&shown(&mut layer), &wanted, 2, strength);
    }
    let mut layer = showing(&row(&[RED.with_alpha(0.2), RED.with_alpha(0.6)]));
    layer.edit(0)?.silhouette(Silhouette::new(GREEN).alpha_threshold(0.4))?;
    assert_image(&draw([2, 1], &mut layer), &row(&[Color::rgb(51, 0, 0), Color::rgb(0, 153, 0)]), 1, "threshold");
    Ok(())
}

#[test]
fn a_palette_swaps_the_colours_of_its_row_and_no_others() -> Result {
    let own = |x| numbered(5 * SIDE + x);
    let palette = Palette::new(paint([SIDE, 3], |x, y| [own(x), grey(x as u8), grey(255 - x as u8)][y as usize]))?;
    for format in [GAMMA, LINEAR] {
        let wanted = expected(|at| texel(at).map(|color| if at.y == 5 { grey(255 - at.x as u8) } else { color }));
        let mut layer = affected(palette.row(2).tolerance(0.0), 9.0);
        assert_image(&draw_over(BEHIND, format, TARGET, &mut layer), &wanted, 0, format!("{format:?}"));
    }
    Ok(())
}

#[test]
fn a_palette_tells_near_colours_apart_and_is_never_filtered() -> Result {
    let rows = [[grey(10), grey(11), AMBER], [RED, GREEN, BLUE.with_alpha(0.2)]];
    let palette = Palette::new(paint([3, 2], |x, y| rows[y as usize][x as usize]))?;
    let mut layer = showing(&row(&[grey(10), grey(11), AMBER.with_alpha(0.6)]));
    layer.set_sampling(Sampling::LINEAR);
    for (keeps_alpha, blue) in [(true, 153), (false, 51)] {
        layer.edit(0)?.set_scale(4.0).swap_palette(palette.row(1).keeps_alpha(keeps_alpha))?;
        let wanted = paint([12, 4], |x, _| [RED, GREEN, Color::rgb(0, 0, blue)][x as usize / 4]);
        assert_image(&draw([12, 4], &mut layer), &wanted, 1, keeps_alpha);
    }
    Ok(())
}

#[test]
fn an_outline_reaches_past_the_frame_and_sees_no_neighbour() -> Result {
    for (turn, width) in TURNS.into_iter().zip([0, 1, 2, 3]).chain([(Turn::Upright, 1)]) {
        let mut layer = subject(turn);
        layer.edit(0)?.outline(Outline::new(AMBER).width(width as f32))?;
        let is_near = |at: UVec2| {
            at.wrapping_sub(KEPT.origin).wrapping_add(UVec2::splat(width)).cmplt(KEPT.size + 2 * width).all()
        };
        assert_image(&shown(&mut layer), &expected(|at| texel(at).or(is_near(at).then_some(AMBER))), 0, width);
        assert!(layer.bounds().ok_or("no bounds")?.max.x >= (MARGIN + SIDE + width) as f32);
    }
    Ok(())
}

#[test]
fn an_outline_goes_under_soft_edges_and_not_around_faint_texels() -> Result {
    let mut layer = showing(&row(&[RED, RED.with_alpha(0.4), CLEAR, CLEAR, CLEAR, RED.with_alpha(0.2), CLEAR]));
    layer.edit(0)?.outline(Outline::new(BLUE).alpha_threshold(0.3))?;
    let wanted = [[255, 0], [102, 153], [0, 102], [0, 0], [0, 0], [51, 0], [0, 0]].map(|[r, b]| Color::rgb(r, 0, b));
    assert_image(&draw([7, 1], &mut layer), &row(&wanted), 1, "soft");
    Ok(())
}

#[test]
fn outline_holes() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let frame = atlas.add_image(paint([5, 5], |x, y| if [x, y] == [1, 3] { WHITE } else { CLEAR }))?;
    let mut layer = layer_of(&atlas, [from_corner(frame).at([23.0, 21.0])]);
    for width in (1..=8).chain([21]) {
        layer.edit(0)?.outline(Outline::new(RED).width(width as f32))?;
        let around = 24 - width..25 + width;
        assert_image(
            &draw([49, 49], &mut layer),
            &boxes([49, 49], &[(around.clone(), around, RED), (24..25, 24..25, WHITE)]),
            0,
            width,
        );
    }
    Ok(())
}

#[test]
fn a_tiled_sprites_outline_goes_around_it() -> Result {
    let mut layer = showing(&solid([2, 2], WHITE));
    layer.edit(0)?.set_position([2.0, 2.0]).set_size([8.0, 2.0]).set_tiling([4.0, 1.0]).outline(Outline::new(RED))?;
    assert_image(&draw([12, 6], &mut layer), &boxes([12, 6], &[(1..11, 1..5, RED), (2..10, 2..4, WHITE)]), 0, "tiled");
    Ok(())
}
