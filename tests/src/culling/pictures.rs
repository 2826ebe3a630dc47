//! Random scenes under random edits, each drawn culled and not.

use std::time::Duration;

use spriggan::{SortMethod, Store};
use spriggan_sprite_store::Family;

use super::*;

const STEP: Duration = Duration::from_millis(10);

/// Effects that reach well outside their sprites, on containers too.
fn add_effects<F: Family>(random: &mut Rng, store: &mut Store<F>) {
    let long = Duration::from_secs(1);
    for _ in 0..store.len() / 4 {
        let mut sprite = store.edit(random.usize(..store.len())).unwrap();
        match random.u8(..3) {
            0 => sprite.outline(Outline::default().width(between(random, 1.0, 8.0))),
            1 => sprite.squash(Squash::new(0.8).anchor(around(random, 1.0).abs()).duration(long)),
            _ => sprite.shake(Shake::new(20.0).duration(long)),
        }
        .unwrap();
    }
    store.advance(long / 10);
}

/// One kind of change, so that each has to be noticed by itself.
fn edit<F: Family>(random: &mut Rng, store: &mut Store<F>, point: impl Fn(&mut Rng) -> F::Point) {
    let kind = random.u8(..6);
    for _ in 0..10 {
        let index = random.usize(..store.len());
        match kind {
            0 => _ = store.edit(index).unwrap().set_position(point(random)),
            1 => _ = store.edit(index).unwrap().set_size([70.0, 3.0]),
            2 => store.remove(index).unwrap(),
            3 => _ = store.bring_to_front(index).unwrap(),
            4 => store.advance(STEP),
            _ => {}
        }
    }
}

/// Two contexts draw the one store. Now and then they swap, so that each also starts and stops culling.
fn assert_alike<C>(
    random: &mut Rng,
    contexts: &mut [C; 2],
    what: &str,
    mut draw: impl FnMut(&mut C, Culling) -> Image,
) {
    if random.u8(..4) == 0 {
        contexts.reverse();
    }
    let [first, second] = contexts;
    // Whichever goes first takes the changes, and the other has to learn of them.
    let (culled, whole) = match random.bool() {
        true => (draw(first, Culling::Always), draw(second, Culling::Never)),
        false => {
            let whole = draw(second, Culling::Never);
            (draw(first, Culling::Always), whole)
        }
    };
    assert!(whole.pixels().iter().any(|&color| color != pixel(&whole, 0, 0)), "{what} is blank");
    assert_image(&culled, &whole, 0, what);
}

#[test]
fn layers_look_the_same() {
    for seed in 0..16 {
        let random = &mut Rng::with_seed(seed);
        let mut layer = random_layer(random, if seed % 8 < 2 { 9000 } else { 700 }, 130.0);
        match seed % 8 {
            0 => {}
            1..4 => layer.enable_y_sort(YSort::default()).unwrap(),
            4 => layer.enable_z_order(ZOrder::Sorted).unwrap(),
            5 => layer.enable_z_order(ZOrder::CUTOUT).unwrap(),
            _ => layer.enable_z_order(ZOrder::Hybrid).unwrap(),
        }
        layer.set_sort_method(if seed % 4 == 2 { SortMethod::Cpu } else { SortMethod::Gpu }).unwrap();
        if seed >= 8 {
            add_effects(random, &mut layer);
        }
        layer.set_snaps_to_pixels(random.bool());
        layer.edit(0).unwrap().set_position(Vec2::NAN);

        let mut renderers = [SpriteRenderer::new(), SpriteRenderer::new()];
        for step in 0..8 {
            if step % 3 == 0 {
                let (camera, viewport) =
                    (random_view(random), random.bool().then(|| PixelRect::new([5, 12], [30, 60])));
                for renderer in &mut renderers {
                    renderer.set_camera(camera);
                    renderer.set_viewport(viewport);
                }
            }
            edit(random, &mut layer, |random| around(random, 130.0));
            assert_alike(random, &mut renderers, &format!("seed {seed}, step {step}"), |renderer, culling| {
                layer.set_culling(culling);
                draw_with(renderer, [SIDE; 2], &mut layer)
            });
        }
    }
}

#[test]
fn billboards_look_the_same() {
    for seed in 0..8 {
        let random = &mut Rng::with_seed(seed);
        let mut system = random_billboards(random, if seed == 0 { 9000 } else { 900 }, 120.0);
        system.set_sort_method(if seed % 4 == 1 { SortMethod::Cpu } else { SortMethod::Gpu });
        system.set_cutoff((seed % 4 == 2).then_some(0.5)).unwrap();
        if seed % 4 == 3 {
            system.set_style(3, Orientation::UPRIGHT).unwrap();
            system.set_depth_bias(4.0).unwrap();
        }
        if seed >= 4 {
            add_effects(random, &mut system);
        }

        let mut scenes = [(); 2].map(|()| Scene::new(Camera::perspective(1.0, 1.0, 2.0)));
        for step in 0..8 {
            if step % 3 == 0 {
                let camera = random_camera(random).viewport(random.bool().then(|| PixelRect::new([5, 12], [30, 30])));
                scenes.iter_mut().for_each(|scene| scene.set_camera(camera));
            }
            edit(random, &mut system, |random| around(random, 40.0).extend(0.0).as_dvec3());
            assert_alike(random, &mut scenes, &format!("seed {seed}, step {step}"), |scene, culling| {
                system.set_culling(culling);
                gpu().render_image([SIDE; 2], |frame| frame.draw(scene, system.in_scene())).unwrap()
            });
        }
    }
}

#[test]
fn a_hosted_layer_looks_the_same() {
    let random = &mut Rng::with_seed(1);
    let mut layer = random_layer(random, 700, 130.0);
    layer.enable_hosting(Hosting::default()).unwrap();
    let camera = Camera::perspective(1.0, 1.0, 100.0).viewport(PixelRect::new([5, 12], [30, 30]));
    assert_alike(random, &mut [(); 2].map(|()| Scene::new(camera)), "a hosted layer", |scene, culling| {
        layer.set_culling(culling);
        gpu().render_image([SIDE; 2], |frame| frame.draw(scene, layer.in_scene())).unwrap()
    });
}

#[test]
fn a_culled_world_survives_an_empty_view_an_abandoned_frame_and_a_new_device() {
    let mut layer = random_layer(&mut Rng::with_seed(2), 700, 130.0);
    layer.enable_y_sort(YSort::default()).unwrap();
    layer.set_sort_method(SortMethod::Gpu).unwrap();
    let expected = draw([SIDE; 2], &mut layer);
    layer.set_culling(Culling::Always);

    let mut canvas = Canvas::new(&private_gpu(), [SIDE; 2]);
    canvas.renderer.set_camera(View::at([1e4, 0.0]));
    assert_filled(&canvas.draw(&mut layer), Color::BLACK, 0, "nothing in view");
    canvas.renderer.set_camera(View::IDENTITY);
    let abandoned = canvas.gpu.render(&canvas.target, |frame| -> Result {
        frame.draw(&mut canvas.renderer, &mut layer)?;
        Err("given up".into())
    });
    assert!(abandoned.is_err());
    assert_image(&canvas.draw(&mut layer), &expected, 0, "after an abandoned frame");
    lose(&canvas.gpu);
    canvas.gpu = private_gpu();
    assert_image(&canvas.draw(&mut layer), &expected, 0, "on a new device");
}
