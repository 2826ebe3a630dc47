//! Cameras against arithmetic and glam's own matrices, and the WGSL against naga, with no device.

use spriggan_engine_core::{
    ColorSpace, PixelRect, ShaderSource, Vec2,
    glam::{
        Mat4,
        camera::{lh, rh},
    },
};
use spriggan_test_kit::{Wgsl, assert_layout};

use crate::{
    Camera, DVec3, Mesh, MeshError, Vec3, Vertex,
    mesh::{MeshShader, MeshUniform},
    uniform::SceneUniform,
};

#[test]
fn the_wgsl_is_valid_and_laid_out_as_in_rust() {
    Wgsl::validate(spriggan_shaders::OVERLAY);
    Wgsl::validate(&MeshShader { space: ColorSpace::Linear, is_pick: true }.wgsl());
    let wgsl = Wgsl::validate(&MeshShader { space: ColorSpace::Gamma, is_pick: false }.wgsl());
    assert_layout!(wgsl, "Mesh", MeshUniform { view_from_local, color, tiling, lit, fogged });
    assert_layout!(
        wgsl,
        "Scene",
        SceneUniform {
            clip_from_view,
            up,
            light_count,
            sky,
            perspective,
            ground,
            nearest_depth,
            fog_color,
            fog_start,
            fog_rates,
            pick_id,
            depth_nudge,
            pick_alpha,
            lights
        }
    );
}

#[test]
fn a_right_angle_of_view_spans_twice_the_distance() {
    let viewport = PixelRect::new([100, 50], [400, 200]);
    let camera = Camera::perspective(std::f32::consts::FRAC_PI_2, 1.0, 9.0).viewport(viewport);
    let viewpoint = camera.viewpoint([800, 600]).unwrap();
    let corner = viewpoint.project([6.0, 3.0, -3.0]).unwrap();
    assert!(corner.pixel.abs_diff_eq(Vec2::new(500.0, 50.0), 1e-3) && (corner.nearness - 0.25).abs() < 1e-6);
    assert_eq!([-0.9, -9.1, 3.0].map(|z| viewpoint.project([0.0, 0.0, z])), [None; 3]);
    assert!(viewpoint.shows([100.0, 249.0]) && !viewpoint.shows([99.0, 60.0]) && !viewpoint.shows([f32::NAN, 60.0]));
}

#[test]
fn a_hosts_matrices_put_points_where_the_host_does() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut point = move || (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * 4.0;
    for _ in 0..50 {
        let (eye, world) = (point() + Vec3::new(0.0, 3.0, 12.0), point());
        let right_handed = rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
        let left_handed = lh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
        let stretched = right_handed * Mat4::from_scale(Vec3::new(1.5, 0.7, 1.1));
        let usual: fn(Mat4, Mat4) -> Camera = Camera::from_matrices;
        let hosts = [
            (usual, right_handed, rh::proj::directx::perspective(0.9, 2.0, 0.5, 60.0), false),
            (usual, right_handed, rh::proj::directx::perspective_infinite_reverse(0.9, 2.0, 0.5), true),
            (usual, right_handed, rh::proj::directx::orthographic(-8.0, 6.0, -3.0, 4.0, 0.5, 60.0), false),
            (usual, right_handed, rh::proj::directx::orthographic(-8.0, 6.0, -3.0, 4.0, 60.0, 0.5), true),
            (usual, stretched, rh::proj::directx::perspective(0.9, 2.0, 0.5, 60.0), false),
            (usual, left_handed, lh::proj::directx::perspective(0.9, 2.0, 0.5, 60.0), false),
            (
                Camera::from_left_handed_matrices,
                left_handed,
                lh::proj::directx::orthographic(-8.0, 6.0, -3.0, 4.0, 0.5, 60.0),
                false,
            ),
        ];
        for (number, (make, view, projection, is_reversed)) in hosts.into_iter().enumerate() {
            let viewpoint = make(view, projection).viewpoint([200, 100]).unwrap();
            let (ours, theirs) = (viewpoint.project(world).unwrap(), (projection * view).project_point3(world));
            let pixel = (Vec2::new(theirs.x, -theirs.y) + 1.0) * Vec2::new(100.0, 50.0);
            let nearness = if is_reversed { theirs.z } else { 1.0 - theirs.z };
            assert!(ours.pixel.abs_diff_eq(pixel, 1e-2) && (ours.nearness - nearness).abs() < 1e-5, "{number}");
            assert!(viewpoint.axes().transpose().abs_diff_eq(viewpoint.axes().inverse(), 1e-6), "{number}");

            let ray = viewpoint.ray(pixel);
            assert!(ray.at(ray.origin.distance(world.into())).abs_diff_eq(world.into(), 1e-3), "{number}");
        }
    }
}

#[test]
fn orbiting_is_looking_from_there() {
    let lens = Camera::perspective(1.0, 0.1, f32::INFINITY);
    let orbiting = lens.orbiting([1.0, 2.0, 3.0], std::f32::consts::FRAC_PI_2, std::f32::consts::FRAC_PI_6, 4.0);
    assert!(orbiting.position.abs_diff_eq(DVec3::new(1.0 + 12f64.sqrt(), 4.0, 3.0), 1e-6));
    let looking = lens.at(orbiting.position).looking_at([1.0, 2.0, 3.0]);
    assert!(looking.right().abs_diff_eq(orbiting.right(), 1e-6) && looking.up().abs_diff_eq(orbiting.up(), 1e-6));
}

#[test]
fn a_camera_that_sees_nothing_says_why() {
    let fine = Camera::perspective(1.0, 0.1, 10.0);
    let faults = [
        (Camera::perspective(0.0, 0.1, 10.0), "field of view"),
        (Camera::perspective(1.0, 0.0, 10.0), "0 < near"),
        (Camera::perspective(1.0, f32::NAN, 10.0), "0 < near"),
        (Camera::orthographic(1.0, 5.0, 5.0), "near < far"),
        (Camera::orthographic(1.0, 0.0, f32::INFINITY), "not finite"),
        (fine.at([f64::NAN, 0.0, 0.0]), "position"),
        (Camera::from_matrices(Mat4::ZERO, Mat4::IDENTITY), "not finite"),
        (Camera::from_matrices(Mat4::IDENTITY, Mat4::ZERO), "no inverse"),
    ];
    for (camera, cause) in faults {
        assert!(camera.viewpoint([8, 8]).unwrap_err().to_string().contains(cause), "{camera:?}");
    }
    assert!(fine.looking_at(DVec3::ZERO).viewpoint([0, 0]).is_ok());
}

#[test]
fn bad_triangles_are_refused() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y].map(Vertex::at);
    assert_eq!(Mesh::new(corners, [0, 1]).unwrap_err(), MeshError::PartialTriangle(2));
    assert_eq!(Mesh::new(corners, [0, 1, 3]).unwrap_err(), MeshError::NoSuchVertex { index: 3, len: 3 });
    assert_eq!(Mesh::new([corners[0], Vertex::at(Vec3::NAN)], []).unwrap_err(), MeshError::NotFinite(1));
}
