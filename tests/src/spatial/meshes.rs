//! The scene itself: cameras, meshes, light, fog, multisampling, and a program's own renderable.

use std::sync::{Arc, Mutex};

use spriggan::{Bucket, Draw, DrawSlot, Frame, ItemError, MeshTexture, Vertex, ViewInfo};

use super::*;

#[test]
fn a_perspective_shrinks_with_distance_and_an_orthographic_camera_does_not() {
    let mut far = wall([8.0, 4.0, -16.0], [8.0, 16.0], RED);
    assert_image(&see(deep_camera(), &mut far), &boxes([SIDE; 2], &[(18..22, 10..18, RED)]), 0, "deep");
    assert_image(&see(flat_camera(), &mut far), &boxes([SIDE; 2], &[(20..28, 4..20, RED)]), 0, "flat");
}

#[test]
fn the_nearer_mesh_wins_and_of_two_in_one_plane_the_higher_order() {
    let (mut near, mut far) = (wall([0.0, 0.0, 1.0], [8.0; 2], RED), wall([0.0; 3], [8.0; 2], BLUE).order(5));
    assert_eq!(middle(&see(deep_camera(), (&mut near, &mut far))), RED);
    let (mut floor, mut rug) = (Mesh::plane([90.0, 70.0]).color(BLUE), Mesh::plane([9.0, 9.0]).color(RED).order(1));
    let camera = deep_camera().orbiting([0.0; 3], 0.7, 0.6, 9.0);
    assert_eq!(count(&see(camera, (&mut rug, &mut floor)), RED), count(&see(camera, &mut rug), RED));
}

#[test]
fn a_texture_is_upright_repeats_and_takes_the_colours() -> Result {
    let picture = distinct([4, 4]);
    let mut mesh = wall([0.0; 3], [32.0; 2], WHITE).texture(MeshTexture::pixelated(picture.clone())).tiling([2.0, 1.0]);
    let expected = paint([SIDE; 2], |x, y| pixel(&picture, x / 4 % 4, y / 8));
    assert_image(&see(flat_camera(), &mut mesh), &expected, 0, "tiled");

    let corner = |x, y| Vertex::at([x, y, 0.0]).color(Color::rgb(255, 128, 0));
    let mut triangle = Mesh::new([corner(-50.0, -50.0), corner(50.0, -50.0), corner(0.0, 50.0)], [0, 1, 2])?;
    triangle = triangle.color(grey(128)).texture(solid([3, 5], grey(200)));
    assert_color(middle(&see(flat_camera(), &mut triangle)), Color::rgb(100, 50, 0));
    Ok(())
}

#[test]
fn only_the_front_shows_even_in_a_mirror() {
    let mut floor = Mesh::plane([50.0, 50.0]);
    let [above, below] = [0.5, -0.5].map(|pitch| deep_camera().orbiting([0.0; 3], 0.0, pitch, 9.0));
    assert_eq!([above, below].map(|camera| middle(&see(camera, &mut floor))), [WHITE, BLACK]);
    floor.node().set_scale([-1.0, 1.0, 1.0]);
    assert_eq!([above, below].map(|camera| middle(&see(camera, &mut floor))), [WHITE, BLACK]);

    let sky = Ambient::hemisphere(RED, BLUE, 1.0);
    floor.two_sided = true;
    let seen = [above, below].map(|camera| middle(&see_in(&mut Scene::new(camera).with_ambient(sky), &mut floor)));
    assert_eq!(seen, [RED, BLUE]);
}

#[test]
fn lights_add_up_by_their_formulas() {
    let mut mesh = wall([0.0; 3], [32.0; 2], grey(200));
    let mut scene = Scene::new(flat_camera())
        .with_ambient(Ambient::hemisphere(RED, BLACK, 0.8))
        .with_light(Light::directional([0.0, -3.0, -4.0], GREEN, 0.5))
        .with_light(Light::directional([0.0, 0.0, 1.0], WHITE, 1.0))
        .with_light(Light::point([0.0, 0.0, 6.0], 15.0, BLUE, 1.0));
    let image = see_in(&mut scene, &mut mesh);
    assert_pixels(&image, 1, "lit", |x, y| {
        let distance = Vec3::new(x as f32 - 15.5, y as f32 - 15.5, 6.0).length();
        let lamp = (1.0 - (distance / 15.0).powi(2)).max(0.0).powi(2) * 6.0 / distance;
        Some(Color::rgb(80, 80, (200.0 * lamp).round() as u8))
    });
    mesh.lit = false;
    assert_filled(&see_in(&mut scene, &mut mesh), grey(200), 0, "unlit");
}

#[test]
fn fog_follows_its_formulas() {
    let mut mesh = wall([0.0; 3], [32.0; 2], WHITE);
    for (fog, left) in [
        (Fog::linear(BLUE, 80.0, 160.0), 0.75),
        (Fog::exponential(BLUE, 0.005), (-0.5f32).exp()),
        (Fog::exponential_squared(BLUE, 0.005), (-0.25f32).exp()),
    ] {
        let image = see_in(&mut Scene::new(flat_camera()).with_fog(fog), &mut mesh);
        assert_filled(&image, BLUE.lerp(WHITE, left), 1, format!("{fog:?}"));
    }
    // Under a perspective it is the distance from the eye: this pixel sees (12.5, 0.5, 0).
    let mut scene = Scene::new(deep_camera()).with_fog(Fog::linear(BLACK, 0.0, 40.0));
    assert_color(pixel(&see_in(&mut scene, &mut mesh), 28, 15), grey(126));
    mesh.fogged = false;
    assert_filled(&see_in(&mut scene, &mut mesh), WHITE, 0, "unfogged");
}

#[test]
fn colours_come_out_the_same_on_linear_targets() -> Result {
    let orange = Color::rgb(200, 120, 40);
    let mut meshes = [
        wall([-8.0, 0.0, 0.0], [16.0, 32.0], orange),
        wall([8.0, 0.0, 0.0], [16.0, 16.0], WHITE).texture(solid([2, 2], orange)),
    ];
    for (format, samples) in [(GAMMA, 4), (LINEAR, 1), (LINEAR, 4)] {
        let target = RenderTexture::with_format([SIDE; 2], format);
        let mut scene = Scene::new(flat_camera()).with_background(orange).with_samples(samples);
        gpu().render(&target, |frame| frame.draw(&mut scene, &mut meshes))?;
        assert_filled(&gpu().read_image(&target)?, orange, 1, format!("{format:?} x{samples}"));
    }
    Ok(())
}

#[test]
fn multisampled_scenes_share_a_target_by_their_viewports() -> Result {
    // Its right edge halves a pixel.
    let mut mesh = wall([-50.0, 0.0, 0.0], [101.0, 100.0], WHITE);
    let view = |x| Scene::new(flat_camera().viewport(PixelRect::new([x, 0], [16, 32]))).with_background(BLUE);
    let (mut left, mut right, mut hud) = (view(0).with_samples(4), view(16).with_samples(4), shapes([dot(1, RED)]));
    let image = gpu().render_image([SIDE; 2], |frame| -> Result {
        frame.draw(&mut left, &mut mesh)?;
        frame.draw(&mut right, &mut mesh)?;
        Ok(frame.draw(&mut SpriteRenderer::new(), &mut hud)?)
    })?;
    assert_pixels(&image, 1, "split", |x, y| match x % 16 {
        _ if (x, y) == (1, 0) => Some(RED),
        ..8 => Some(WHITE),
        8 => Some(Color::rgb(128, 128, 255)),
        _ => Some(BLUE),
    });
    Ok(())
}

#[test]
fn bad_scenes_are_refused_by_name_and_draw_again_once_mended() {
    let (mut stage, mut mesh) = (Stage::new(flat_camera()), wall([0.0; 3], [32.0; 2], RED));
    type Fault = fn(&mut Scene);
    let faults: [(Fault, &str); 6] = [
        (|scene| scene.set_camera(Camera::perspective(1.0, 2.0, 1.0)), "near < far"),
        (|scene| scene.set_fog(Fog::linear(BLUE, 5.0, 5.0)), "fog"),
        (|scene| scene.lights_mut().push(Light::directional(Vec3::ZERO, RED, 1.0)), "light"),
        (|scene| scene.lights_mut().push(Light::point([0.0; 3], -1.0, RED, 1.0)), "point light"),
        (|scene| *scene.lights_mut() = vec![Light::directional(Vec3::X, RED, 1.0); 33], "33 lights"),
        (|scene| scene.set_samples(3), "that many samples"),
    ];
    for (fault, cause) in faults {
        fault(&mut stage.scene);
        let error = stage.try_frame(&mut mesh).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        stage.scene = Scene::new(flat_camera());
    }
    let mut lost = wall([f64::NAN; 3], [32.0; 2], MAGENTA);
    *stage.scene.lights_mut() = vec![Light::directional(Vec3::X, BLACK, 1.0); 32];
    stage.frame((&mut mesh, &mut lost));
    assert_filled(&stage.image(), RED, 0, "mended");
}

#[test]
fn dropping_frees_the_gpu_and_another_device_draws_the_same() {
    let mut mesh = wall([0.0; 3], [20.0; 2], WHITE).texture(distinct([8, 8]));
    let (mut stage, mut system) = (Stage::new(deep_camera()), squares([square([0.0, 0.0, 1.0], 4.0, RED)]));
    stage.scene.set_samples(4);
    stage.frame((&mut mesh, system.in_scene()));
    let first = stage.image();

    stage.gpu = private_gpu();
    let held = stage.frame((&mut mesh, system.in_scene())).memory;
    assert_image(&stage.image(), &first, 0, "on a second device");
    let Stage { gpu, .. } = { stage };
    drop((mesh, system));
    // One white texel stays, and the pipeline's shared buffers and the upload memory.
    assert!(held.texture_bytes > 32 * 32 * 4 && gpu.memory().texture_bytes <= 4, "{:?}", gpu.memory());
}

/// Notes when it is rendered.
#[derive(Clone, Default)]
struct Probe {
    name: char,
    place: Option<(Bucket, i32, Option<f64>)>,
    log: Arc<Mutex<String>>,
}

impl Renderable for Probe {
    fn bucket(&self) -> Option<Bucket> {
        self.place.map(|(bucket, ..)| bucket)
    }

    fn order(&self) -> i32 {
        self.place.map_or(0, |(_, order, _)| order)
    }

    fn prepare(&mut self, _: &mut Frame<'_>, _: &ViewInfo, slot: &mut DrawSlot) -> Result<(), ItemError> {
        *slot.get() = self.clone();
        if self.name == '!' { Err("out of paint".into()) } else { Ok(()) }
    }

    fn center(&mut self) -> Option<DVec3> {
        self.place?.2.map(|z| DVec3::Z * z)
    }
}

impl Draw for Probe {
    fn render(&self, _: &mut wgpu::RenderPass<'_>) {
        self.log.lock().unwrap().push(self.name);
    }
}

spriggan::lend_renderable!(Probe);

#[test]
fn items_go_by_bucket_then_order_then_distance() {
    use Bucket::{Direct, Opaque, Transparent};
    let log = Arc::<Mutex<String>>::default();
    let mut probes = [
        ('i', Some((Transparent, 1, Some(-50.0)))),
        ('h', Some((Transparent, 0, None))),
        ('f', Some((Transparent, 0, Some(5.0)))),
        ('g', Some((Transparent, 0, Some(5.0)))),
        ('e', Some((Transparent, 0, Some(-5.0)))),
        ('x', None),
        ('d', Some((Direct, -9, None))),
        ('c', Some((Opaque, 1, None))),
        ('a', Some((Opaque, 0, Some(5.0)))),
        ('b', Some((Opaque, 0, Some(-5.0)))),
    ]
    .map(|(name, place)| Probe { name, place, log: Arc::clone(&log) });
    let mut stage = Stage::new(flat_camera());
    stage.frame(&mut probes);
    assert_eq!(*log.lock().unwrap(), "abcdefghi");

    probes[3].name = '!';
    assert_eq!(stage.try_frame(&mut probes).unwrap_err().to_string(), "item 3 of the scene: out of paint");
}
