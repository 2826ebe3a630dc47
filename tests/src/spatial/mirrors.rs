//! Views that a host has reflected.

use spriggan::glam::{Mat4, camera::rh};

use super::*;

#[test]
fn billboard_in_mirror() -> Result {
    let (view, lens) = (
        Mat4::from_translation(Vec3::Z * -16.0),
        rh::proj::directx::perspective(std::f32::consts::FRAC_PI_2, 1.0, 0.5, 100.0),
    );
    let [direct, reflected] =
        [Vec3::ONE, Vec3::new(1.0, -1.0, 1.0)].map(|scale| Camera::from_matrices(view * Mat4::from_scale(scale), lens));
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let views = (0..4)
        .map(|view| atlas.add_image(paint([4, 4], |x, y| numbered(view * 16 + y * 4 + x))))
        .collect::<Result<Vec<_>, _>>()?;
    let billboard =
        Sprite::new(atlas.add_directional_frame(views)?).at([2.0, 1.0, 0.0]).size([12.0; 2]).pivot([0.25, 1.0]);
    for (orientation, is_own) in
        [Orientation::UPRIGHT, Orientation::Facing].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let mut system = system_of(&atlas, [billboard]);
        system.edit(0)?.set_heading(0.1);
        if is_own {
            system.set_style(0, orientation)?;
        } else {
            system.set_orientation(orientation)?;
        }
        let expected = flipped(&see(direct, system.in_scene()), Flip::Y);
        assert_image(&see(reflected, system.in_scene()), &expected, 0, format!("{orientation:?}"));
        let picker = BillboardPicker::through(&reflected.viewpoint([SIDE; 2])?);
        assert!(picker.pick([26.5, 18.5], &system)?.is_some_and(|hit| hit.uv.min_element() > 0.8));
    }
    Ok(())
}
