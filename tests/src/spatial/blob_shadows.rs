use super::*;

/// From above, where a unit is a pixel and +Z is down.
fn from_above(ground: &mut Mesh, shadows: &mut BlobShadows, people: &mut Billboards) -> Result<Image> {
    let camera = Camera::orthographic(SIDE as f32, 0.0, 200.0).at([0.0, 100.0, 1e-3]).looking_at([0.0, 0.0, 0.0]);
    let mut scene = Scene::new(camera).with_background(Color::BLACK);
    Ok(gpu()
        .render_image([SIDE; 2], |frame| frame.draw(&mut scene, (ground, shadows.in_scene(), people.in_scene())))?)
}

/// What is left of the ground under a shadow of radius 6.
fn expected(ground: Color, center: [f32; 2], strength: f32) -> Image {
    paint([SIDE; 2], |x, y| {
        let offset = UVec2::new(x, y).as_vec2() + 0.5 - MIDDLE as f32 - Vec2::from(center);
        let left = (1.0 - offset.length_squared() / 36.0).max(0.0);
        ground.lerp(Color::BLACK, strength * left * left * (3.0 - 2.0 * left))
    })
}

#[test]
fn a_shadow_stays_on_the_ground_below_its_caster() -> Result {
    // Seen from above, an upright billboard is edge on.
    let (mut ground, mut people) = (Mesh::plane([100.0, 100.0]), Billboards::upright_with_data(&Atlas::new()));
    let (mut shadows, hero) = (BlobShadows::new()?, people.spawn(square([4.0, 0.0, 0.0], 1e-3, RED))?);
    let bare = pixel(&from_above(&mut ground, &mut shadows, &mut people)?, 0, 0);
    assert!(bare.r > 100, "{bare:?}");
    shadows.cast(&people.node(hero)?, 6.0)?;

    for (position, strength) in [([4.0, 0.0, 0.0], 0.5), ([-3.0, 30.0, 5.0], 0.25), ([0.0, 70.0, 0.0], 0.0)] {
        people.edit(hero)?.set_position(position);
        let image = from_above(&mut ground, &mut shadows, &mut people)?;
        assert_image(&image, &expected(bare, [position[0] as f32, position[2] as f32], strength), 3, strength);
    }
    people.edit(hero)?.set_position([0.0; 3]).set_visible(false);
    assert_filled(&from_above(&mut ground, &mut shadows, &mut people)?, bare, 0, "hidden");
    Ok(())
}

#[test]
fn a_shadow_lies_on_a_slope() -> Result {
    let (mut ground, mut people) = (Mesh::plane([100.0, 100.0]), squares([]));
    ground.node().set_rotation(Quat::from_rotation_z(0.5));
    let mut shadows = BlobShadows::new()?.with_ground(|point| point.x * 0.5_f64.tan());
    let caster = Node::at([2.0, 2.0 * 0.5_f64.tan(), 0.0]);
    shadows.cast(&caster, 6.0)?;
    let image = from_above(&mut ground, &mut shadows, &mut people)?;
    let [bare, uphill, downhill] = [0, MIDDLE + 4, MIDDLE - 1].map(|x| pixel(&image, x, MIDDLE));
    assert!(difference(uphill, downhill) <= 1 && uphill.r < bare.r / 4 * 3, "{bare:?}, {uphill:?}, {downhill:?}");
    Ok(())
}

#[test]
fn the_shadows_of_what_has_gone_do_not_pile_up() -> Result {
    let (mut people, mut shadows, kept) = (squares([]), BlobShadows::new()?, Node::new());
    kept.set_visible(false);
    shadows.cast(&kept, 1.0)?;
    for _ in 0..1000 {
        let passer = people.add(square([0.0; 3], 1.0, RED))?;
        shadows.cast(&people.node(passer)?, 1.0)?;
        people.remove(passer)?;
    }
    let count = shadows.len();
    assert!(count < 20 && shadows.cast(&kept, f32::NAN).is_err(), "{count}");
    shadows.stop_casting(&kept);
    assert_eq!(shadows.len(), count - 1);
    Ok(())
}
