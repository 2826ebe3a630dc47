//! Billboards keep their precision wherever they go.

use super::*;

const FAR: DVec3 = DVec3::new(5e6, -3e6, 7e6);

#[test]
fn far_travel() -> Result {
    let mut system = squares([square([0.0; 3], 4.0, RED), square([0.0; 3], 4.0, GREEN), square([0.0; 3], 4.0, BLUE)]);
    let camera = flat_camera().at(FAR + DVec3::Z * 100.0);
    system.edit(0)?.set_position(FAR + DVec3::Z * 0.02);
    for _ in 0..60 {
        system.edit(0)?.translate([0.1, 0.0, 0.0]);
    }
    assert!((system.get(0)?.position().x - FAR.x - 6.0).abs() < 1e-6);
    // Behind it, by less than a float can tell there.
    system.edit(1)?.set_position(FAR + DVec3::new(4.0, 0.0, 0.01));
    let expected = boxes([SIDE; 2], &[(18..22, 14..18, GREEN), (20..24, 14..18, RED)]);
    assert_image(&see(camera, system.in_scene()), &expected, 0, "far away");
    let hit = BillboardPicker::through(&camera.viewpoint([SIDE; 2])?).pick([21.0, 16.0], &system)?.ok_or("a miss")?;
    assert!(hit.index == 0 && (hit.uv.x - 0.25).abs() < 1e-4, "{hit:?}");
    assert_eq!(count(&see(flat_camera(), system.in_scene()), BLUE), 16, "the one that stayed");

    system.columns_mut().positions[1] = Vec3::ZERO;
    assert_eq!(system.get(1)?.position(), DVec3::ZERO, "put back through its column");
    Ok(())
}

#[test]
fn small_steps_add_up_at_any_distance() -> Result {
    for x in [20.0, 1000.0, 3000.0, 4095.8, 5e6] {
        let mut system = squares([square([0.0; 3], 1.0, RED), square([x, 0.0, 0.0], 1.0, RED)]);
        for _ in 0..5000 {
            system.edit(1)?.translate([1e-4, 0.0, 0.0]);
        }
        assert!((system.get(1)?.position().x - x - 0.5).abs() < 1e-4, "from {x}: {}", system.get(1)?.position());
    }
    Ok(())
}

#[test]
fn a_follower_creeps_as_smoothly_far_away_as_near() -> Result {
    let (mut system, ship) = (squares([square([0.0; 3], 1.0, RED), square([0.0; 3], 0.08, GREEN)]), Node::new());
    system.follow(1, &ship, [0.0; 3])?;
    let mut stage = Stage::new(Camera::orthographic(0.32, 0.0, 200.0).at(FAR + DVec3::new(0.07, 0.0, 100.0)));
    for step in 0..8 {
        ship.set_position(FAR + DVec3::X * 0.01 * f64::from(step));
        stage.frame(system.in_scene());
        assert_image(&stage.image(), &boxes([SIDE; 2], &[(5 + step..13 + step, 12..20, GREEN)]), 0, step);
    }
    Ok(())
}
