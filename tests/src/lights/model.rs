//! Random scenes, against a model that casts rays one by one.

use std::f32::consts::TAU;

use fastrand::Rng;
use spriggan::LightKind;

use super::*;

const RAYS: u32 = 48;

enum Solid {
    Polygon(Vec<Vec2>),
    Circle(Vec2, f32),
}

impl Solid {
    fn distance_to_outline(&self, point: Vec2) -> f32 {
        let to_edge = |(a, b): (&Vec2, &Vec2)| {
            point.distance(a.lerp(*b, ((point - a).dot(b - a) / a.distance_squared(*b)).clamp(0.0, 1.0)))
        };
        match self {
            Self::Polygon(points) => {
                points.iter().zip(points.iter().cycle().skip(1)).map(to_edge).fold(f32::MAX, f32::min)
            }
            Self::Circle(center, radius) => (point.distance(*center) - radius).abs(),
        }
    }

    /// How far along `ray` it first goes in, from outside.
    fn entry(&self, from: Vec2, ray: Vec2) -> Option<f32> {
        let found = match self {
            Self::Polygon(points) => {
                let edges =
                    points.iter().zip(points.iter().cycle().skip(1)).filter(|(a, b)| (*b - *a).perp_dot(ray) > 0.0);
                let hits = edges.map(|(a, b)| {
                    ((a - from).perp_dot(b - a) / ray.perp_dot(b - a), (a - from).perp_dot(ray) / ray.perp_dot(b - a))
                });
                hits.filter(|(along, on_edge)| *along >= 0.0 && (0.0..=1.0).contains(on_edge))
                    .map(|hit| hit.0)
                    .reduce(f32::min)?
            }
            Self::Circle(center, radius) => {
                let (along, aside) = (ray.dot(center - from), ray.perp_dot(center - from));
                (along - (radius * radius * ray.length_squared() - aside * aside).sqrt()) / ray.length_squared()
            }
        };
        (0.0..=1.0).contains(&found).then_some(found)
    }
}

struct Scene {
    lights: Vec<Light2d>,
    /// With the middle, the size and the height of each.
    solids: Vec<(Solid, Vec2, f32, f32)>,
    camera: View,
    /// One normal for each 16 units, on a floor of 128.
    normals: Image,
}

impl Scene {
    fn random(random: &mut Rng) -> Self {
        let place = |random: &mut Rng| Vec2::new(random.f32(), random.f32()) * 90.0 - 45.0;
        let solid = |random: &mut Rng| {
            let (middle, size, sides, turn) = (place(random), 2.0 + 5.0 * random.f32(), random.u8(2..9), random.f32());
            let corner = |side| {
                middle
                    + size
                        * (0.5 + 0.5 * random.f32())
                        * Vec2::from_angle(TAU * (turn + f32::from(side) / f32::from(sides)))
            };
            let solid =
                if sides == 2 { Solid::Circle(middle, size) } else { Solid::Polygon((0..sides).map(corner).collect()) };
            (solid, middle, size, f32::INFINITY)
        };
        let solids: Vec<_> = (0..random.u8(1..14)).map(|_| solid(random)).collect();
        let mut lights = vec![Light2d::ambient(numbered(random.u32(..99))).intensity(0.05)];
        while lights.len() < 5 {
            let (position, range, rotation) = (place(random), 30.0 + 60.0 * random.f32(), TAU * random.f32());
            let light = match random.u8(..5) {
                0 => Light2d::directional(Vec2::X).range(200.0).height(0.2 + random.f32()).intensity(0.2),
                1 => Light2d::spot(position, range, 1.0 + 3.0 * random.f32()),
                _ => Light2d::point(position, range).height(40.0 * random.f32()).falloff(1.0 + 2.0 * random.f32()),
            };
            let radius = 5.0 * random.f32();
            let shadows =
                random.choice([Shadows::None, Shadows::Hard, Shadows::Soft(radius), Shadows::Soft(radius)]).unwrap();
            if solids.iter().all(|(_, middle, size, _)| middle.distance(position) > size + radius + 1.0) {
                lights.push(light.rotation(rotation).shadows(shadows).color(numbered(random.u32(..99))));
            }
        }
        let camera = View::zoomed(0.8 + random.f32())
            .rotation(TAU * random.f32())
            .centered_on(place(random) / 4.0, [64.0, 48.0]);
        let normals = paint([8, 8], |_, _| Color::rgb(random.u8(50..206), random.u8(50..206), 220));
        Self { lights, solids, camera: camera.unwrap(), normals }
    }

    fn lights(&self) -> Lights {
        let occluder = |(solid, .., height): &(Solid, _, _, f32)| match solid {
            Solid::Polygon(points) => Occluder::polygon(points.iter().copied()).height(*height),
            Solid::Circle(center, radius) => Occluder::circle(*center, *radius).height(*height),
        };
        lights_of(self.lights.iter().copied(), self.solids.iter().map(occluder))
    }

    /// The share of rays that reach a light, weighted as a ball is thick.
    fn visibility(&self, light: &Light2d, point: Vec2) -> f32 {
        let radius = match light.shadows {
            Shadows::Hard => 0.0,
            Shadows::Soft(radius) => radius,
            _ => return 1.0,
        };
        let ray = if light.kind == LightKind::Directional {
            -Vec2::from_angle(light.rotation) * light.range
        } else {
            light.position - point
        };
        let near: Vec<_> = self
            .solids
            .iter()
            .filter(|(_, middle, size, _)| ray.normalize().perp_dot(middle - point).abs() < size + radius)
            .collect();
        let weight = |number: u32| {
            let side = (2 * number + 1) as f32 / RAYS as f32 - 1.0;
            let ray = ray + ray.normalize().perp() * side * radius;
            f32::from(near.iter().all(|(solid, ..)| solid.entry(point, ray).is_none())) * (1.0 - side * side) * 1.5
                / RAYS as f32
        };
        (0..RAYS).map(weight).sum::<f32>().min(1.0)
    }

    /// With no shadow.
    fn light(&self, light: &Light2d, point: Vec2, normal: Option<Vec3>) -> Vec3 {
        let (color, aim) = (
            Vec3::from_slice(&ColorSpace::Linear.decode(light.color)) * light.intensity,
            Vec2::from_angle(light.rotation),
        );
        let fade =
            (1.0 - point.distance_squared(light.position) / (light.range * light.range)).max(0.0).powf(light.falloff);
        let (strength, towards) = match light.kind {
            LightKind::Ambient => return color,
            LightKind::Directional => (1.0, -aim),
            LightKind::Spot { angle, inner_angle } => {
                let [outer, inner] = [angle, inner_angle].map(|angle| (angle / 2.0).cos());
                let inside =
                    (((point - light.position).normalize().dot(aim) - outer) / (inner - outer)).clamp(0.0, 1.0);
                (fade * inside * inside * (3.0 - 2.0 * inside), light.position - point)
            }
            _ => (fade, light.position - point),
        };
        color * strength * normal.map_or(1.0, |normal| normal.dot(towards.extend(light.height).normalize()).max(0.0))
    }

    /// `None` where two texels meet.
    fn normal(&self, point: Vec2) -> Option<Vec3> {
        let texel = point / 16.0 + 4.0;
        let stored = self
            .normals
            .pixel(texel.as_uvec2())
            .filter(|_| texel.min_element() > 0.0 && (texel - texel.round()).abs().min_element() > 0.01)?;
        let tilt = Vec2::new(f32::from(stored.r) / 127.5 - 1.0, 1.0 - f32::from(stored.g) / 127.5);
        Some(tilt.extend((1.0 - tilt.length_squared()).sqrt()))
    }
}

#[test]
fn random_scenes_agree_with_rays_cast_on_the_cpu() -> Result {
    let (mut error, mut shadowed, mut compared) = (0.0, 0.0, 0.0);
    for seed in 0..40 {
        let scene = Scene::random(&mut Rng::with_seed(seed));
        let atlas = Atlas::with_sampling(Sampling::NEAREST);
        let frame = atlas.add_image(solid([8, 8], WHITE))?;
        atlas.set_companion(frame, Companion::Normal, scene.normals.clone())?;
        let (lights, floor) = (scene.lights(), layer_of(&atlas, [Sprite::new(frame).size([128.0; 2])]));
        let image = draw_with(&mut SpriteRenderer::new().with_camera(scene.camera), SIZE, lights.on(floor));

        let point_at = |x, y| scene.camera.to_world(center(x, y)).unwrap();
        let map_of =
            |light| (0..48 * 64).map(|index| scene.visibility(light, point_at(index % 64, index / 64))).collect();
        let visible: Vec<Vec<f32>> = scene.lights.iter().map(map_of).collect();
        for (x, y) in (1..47).flat_map(|y| (1..63).map(move |x| (x, y))) {
            // A corner may reach into a pixel, and miss the rays from the middles of all those around.
            let is_clear = scene
                .solids
                .iter()
                .all(|(solid, ..)| solid.distance_to_outline(point_at(x, y)) * scene.camera.zoom > 1.0);
            let Some(normal) = scene.normal(point_at(x, y)).filter(|_| is_clear) else { continue };
            // The GPU's pixel has a width, so its shadow may be anywhere between those of the pixels around.
            let [mut least, mut middle, mut most, mut whole] = [Vec3::ZERO; 4];
            for (light, visible) in scene.lights.iter().zip(&visible) {
                let full = scene.light(light, point_at(x, y), Some(normal));
                let around = (0..9).map(|near| visible[((y + near / 3 - 1) * 64 + x + near % 3 - 1) as usize]);
                let slack = if light.shadows == Shadows::None { 0.0 } else { 0.05 };
                least += full * (around.clone().fold(1.0, f32::min) - slack).max(0.0);
                most += full * (around.fold(0.0, f32::max) + slack).min(1.0);
                middle += full * visible[(y * 64 + x) as usize];
                whole += full;
            }
            let [least, middle, most, whole] =
                [least, middle, most, whole].map(|light| ColorSpace::Linear.encode(light.extend(1.0).into()));
            let found = pixel(&image, x, y);
            let channels = |color: Color| [color.r, color.g, color.b].map(i32::from);
            let is_between = (0..3).all(|channel| {
                (channels(least)[channel] - 2..=channels(most)[channel] + 2).contains(&channels(found)[channel])
            });
            assert!(is_between, "seed {seed}: ({x}, {y}) is {found:?}, not from {least:?} to {most:?}");
            (error, compared) = (error + f32::from(difference(found, middle)), compared + 1.0);
            shadowed += f32::from(difference(middle, whole) > 8);
        }
    }
    assert!(
        error / compared < 1.0 && shadowed / compared > 0.15,
        "{} off on average, {} in shadow",
        error / compared,
        shadowed / compared
    );
    Ok(())
}

#[test]
fn questions_agree_with_those_rays() -> Result {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let scene = Scene::random(random);
        let lights = scene.lights();
        for point in (0..20).map(|_| Vec2::new(random.f32(), random.f32()) * 80.0 - 40.0) {
            let parts =
                scene.lights.iter().map(|light| (scene.light(light, point, None), scene.visibility(light, point)));
            let (expected, whole) =
                parts.fold((Vec3::ZERO, Vec3::ZERO), |sums, (full, left)| (sums.0 + full * left, sums.1 + full));
            let found = Vec3::from(lights.light_at(point, 1)?);
            assert!(
                (found - expected).abs().cmple(0.06 * whole + 1e-4).all(),
                "seed {seed}: {found} at {point}, not {expected}"
            );
        }
    }
    Ok(())
}

#[test]
fn the_gpu_and_the_questions_agree_on_low_occluders() -> Result {
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let mut scene = Scene::random(random);
        scene.solids.iter_mut().for_each(|solid| solid.3 = 20.0 * random.f32());
        // So close that a pixel's own width hardly counts.
        let (lights, camera) = (scene.lights(), View::at([-40.0, -30.0]).zoom(8.0));
        let mut dots = shapes((0..40 * 30).map(|index| {
            Sprite::rect(
                camera.to_world([index % 40, index / 40].map(|at| 16.0 * at as f32)).unwrap(),
                [0.125; 2],
                WHITE,
            )
        }));
        let image = draw_with(&mut SpriteRenderer::new().with_camera(camera), [640, 480], lights.on(&mut dots));
        let is_wrong = |index: &u32| {
            let [x, y] = [index % 40 * 16, index / 40 * 16];
            let [r, g, b] = lights.light_at(camera.to_world(center(x, y)).unwrap(), 1).unwrap();
            difference(pixel(&image, x, y), ColorSpace::Linear.encode([r, g, b, 1.0])) > 6
        };
        let wrong = (0..40 * 30).filter(is_wrong).count();
        assert!(wrong <= 12, "seed {seed}: {wrong} of 1,200 differ, which is more than lie on the edges of shadows");
    }
    Ok(())
}
