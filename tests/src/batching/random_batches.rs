//! Random batches, against layers of one sprite each that share no code with the batcher's own.

use fastrand::Rng;

use super::*;

const SIZE: [u32; 2] = [48, 40];
const BLENDS: [Blend; 3] = [Blend::Alpha, Blend::Additive, Blend::Multiply];

fn signed(rng: &mut Rng, reach: f32) -> f32 {
    (rng.f32() * 2.0 - 1.0) * reach
}

fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(signed(rng, reach), signed(rng, reach))
}

#[test]
fn a_batch_equals_its_sprites_drawn_alone_in_order() -> Result {
    let sizes = [[5, 3], [Textures::LARGEST_SHARED + 1, 2], [4, 8], [2, 2]];
    let smooth =
        |i: usize| paint(sizes[i], |x, y| numbered(i as u32).lerp(WHITE, (x + y) as f32 / 300.0).with_alpha(0.7));
    let images = [0, 1, 2, 3].map(smooth);
    let atlases = images.clone().map(|image| {
        let atlas = Atlas::new();
        (atlas.add_image(image).unwrap(), atlas)
    });
    let mut easel = Easel::new(gpu(), SIZE, Textures::new());
    let textures = given(easel.textures(), images);

    let mut culled = 0;
    for seed in 0..12 {
        let (rng, mut alone) = (&mut Rng::with_seed(seed), Vec::new());
        let camera = View::zoomed(0.4 + rng.f32() * 2.0).rotation(signed(rng, 4.0));
        easel.renderer.set_camera(camera.centered_on(point(rng, 9.0), UVec2::from(SIZE).as_vec2())?);
        easel.renderer.set_background(grey(90));
        easel.batch.clear();
        for pushed in 0..60 {
            let key @ (layer, z, order, blend, texture, id, _) =
                (rng.i32(-1..1), rng.i8(-1..2), rng.i32(0..2), rng.usize(..3), rng.usize(..4), rng.u32(..3), pushed);
            let (position, pivot, turn, flip) = (point(rng, 45.0), point(rng, 1.5), signed(rng, 7.0), rng.usize(..4));
            let (factors, has_pivot) = (point(rng, 20.0) / UVec2::from(sizes[texture]).as_vec2(), rng.bool());
            macro_rules! showing {
                ($picture:expr) => {{
                    let sprite = Sprite::new($picture).at(position).stretch(factors).rotation(turn).flip(FLIPS[flip]);
                    if has_pivot { sprite.pivot(pivot) } else { sprite }.tint(numbered(pushed))
                }};
            }
            let sprite = showing!(&textures[texture]).z(z.into()).layer(layer).order(order);
            easel.batch.push(sprite.blend(BLENDS[blend]).id(id))?;
            let (frame, atlas) = &atlases[texture];
            alone.push((key, layer_of(atlas, [showing!(*frame)]).with_blend(BLENDS[blend])));
        }
        alone.sort_by_key(|(key, _)| *key);
        let mut renderer = SpriteRenderer::new().with_background(grey(90)).with_camera(easel.renderer.camera());
        let expected = draw_with(&mut renderer, SIZE, alone.iter_mut().map(|(_, layer)| layer).collect::<Vec<_>>());
        assert_image(&easel.image(), &expected, 2, format!("seed {seed}"));
        culled += easel.renderer.stats().culled;
    }
    assert!(culled > 100, "only {culled} were culled");
    Ok(())
}
