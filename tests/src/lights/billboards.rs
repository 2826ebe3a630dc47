//! Lit billboards, through the same maps.

use std::f32::consts::{FRAC_PI_2, PI};

use spriggan::Page;

use super::*;

/// The middle of the picture of a system, from +Z, under a white light that comes from (0.6, 0, 0.8).
fn middle_of(system: &mut Billboards) -> Result<Color> {
    let mut scene = Scene::new(Camera::perspective(1.0, 0.1, 99.0).at([0.0, 0.0, 5.0])).with_ambient(Ambient::DARK);
    scene = scene.with_light(Light::directional([-0.6, 0.0, -0.8], WHITE, 1.0));
    let target = RenderTexture::with_format([9, 9], LINEAR);
    gpu().render(&target, |frame| frame.draw(&mut scene, system.in_scene()))?;
    Ok(pixel(&gpu().read_image(&target)?, 4, 4))
}

fn system_of(atlas: &Atlas, billboard: Billboard) -> Result<Billboards> {
    let mut system = Billboards::new(atlas).with_lit(true);
    system.add(billboard.size([3.0, 2.0]))?;
    Ok(system)
}

#[test]
fn a_normal_map_follows_flips_turns_and_the_side_that_is_seen() -> Result {
    let (atlas, frame) = mapped(Companion::Normal, FACES_RIGHT);
    let plain = Billboard::new(frame);
    for (billboard, orientation, diffuse) in [
        (plain, None, 1.0),
        (plain.flip(Flip::X), None, 0.28),
        (plain.rotation(FRAC_PI_2), None, 0.64),
        (plain, Some(Quat::from_rotation_y(PI)), 0.28),
        (plain, Some(Quat::from_rotation_y(-0.6435)), 0.8),
        (Billboard::new(FrameId::SOLID), None, 1.0),
    ] {
        let mut system = system_of(&atlas, billboard)?;
        orientation.map(|turn| system.set_style(0, Orientation::Fixed(turn))).transpose()?;
        let found = middle_of(&mut system)?;
        assert!(difference(found, shade(diffuse)) <= 2, "{billboard:?}, {orientation:?}: {found:?}");
    }
    Ok(())
}

#[test]
fn they_glow_while_lit_and_a_shader_can_read_their_light() -> Result {
    let (atlas, page) =
        (Atlas::new(), Page::from(solid([4, 4], WHITE)).with_companion(Companion::Normal, solid([4, 4], FACES_RIGHT))?);
    let frame =
        atlas.add_image(page.with_companion(Companion::Emissive, solid([4, 4], Color::rgb(shade(0.2).r, 0, 0)))?)?;
    let mut system = system_of(&atlas, Billboard::new(frame).flip(Flip::X))?;
    system.set_emission(2.0)?;
    assert!(difference(middle_of(&mut system)?, Color { r: shade(0.68).r, ..shade(0.28) }) <= 2);

    system.set_shader(&SpriteShader::new(
        "fn fragment(in: SpriteFragment) -> vec4f { return vec4f(0.0, 2.0 * sprite_light().g, 0.0, 1.0); }",
    )?);
    assert!(difference(middle_of(&mut system)?, Color::rgb(shade(0.4).r, shade(0.56).g, 0)) <= 2);
    system.set_lit(false);
    assert_eq!(middle_of(&mut system)?, GREEN);
    Ok(())
}
