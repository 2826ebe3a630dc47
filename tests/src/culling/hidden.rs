//! Which sprites are taken for hidden, and when any are looked for.

use spriggan::{Page, SortMethod, extend::ShaderHook};

use super::*;
use crate::support::heap::allocations_outside_wgpu;

const SIZE: [u32; 2] = [SIDE; 2];
const BEHIND: usize = 9;

/// Nine specks, and over them a sprite of `frame` that reaches well past them.
fn wall(atlas: &Atlas, frame: FrameId) -> Layer {
    let specks = (0..BEHIND)
        .map(|number| Sprite::rect([16 + 6 * (number % 3), 16 + 6 * (number / 3)].map(|x| x as f32), [2.0; 2], RED));
    layer_of(atlas, specks.chain([from_corner(frame).at([4.0; 2]).size([40.0; 2])]))
}

#[track_caller]
fn assert_hides(layer: &mut Layer, hidden: usize, what: &str) {
    let expected = layer.len() - if is_webgl2() { 0 } else { hidden };
    assert_eq!(count_drawn(layer, Culling::Full, View::IDENTITY, SIZE), expected, "{what}");
}

#[test]
fn an_opaque_sprite_hides_what_is_behind_all_but_its_holes() -> Result {
    let atlas = Atlas::new();
    // The texel over the middle speck is short of opaque by the least that it can be.
    let flawed = paint([40, 40], |x, y| if (x, y) == (18, 18) { Color::rgba(0, 0, 255, 254) } else { BLUE });
    let mut layer = wall(&atlas, atlas.add_image(flawed)?);
    assert_hides(&mut layer, BEHIND - 1, "a flaw");
    layer.bring_to_front(0)?;
    assert_hides(&mut layer, BEHIND - 2, "one in front");

    assert_hides(&mut wall(&atlas, FrameId::SOLID), BEHIND, "a solid fill");
    let mut layer = wall(&atlas, atlas.add_image(solid([4, 4], BLUE))?);
    layer.edit(BEHIND)?.outline(Outline::default())?;
    layer.edit(0)?.dissolve(Dissolve::default())?;
    assert_hides(&mut layer, BEHIND, "effects that leave it opaque");
    Ok(())
}

#[test]
fn what_lets_anything_through_hides_nothing() -> Result {
    const CUSTOM: &str = "fn fragment(in: SpriteFragment) -> vec4f { return in.tint; }";
    const TINT: &str = "fn own_color(at: Fragment, color: vec4f) -> vec4f { return color.bgra; }";
    let atlas = Atlas::new();
    let tile = atlas.add_image(solid([4, 4], BLUE))?;
    type Change = fn(&mut Layer);
    let changes: [(&str, Change); 7] = [
        ("a tint", |layer| _ = layer.edit(BEHIND).unwrap().set_opacity(0.99)),
        ("opacity", |layer| layer.set_opacity(0.999).unwrap()),
        ("adding", |layer| layer.set_blend(Blend::Additive)),
        ("multiplying", |layer| layer.set_blend(Blend::Multiply)),
        ("a dissolve", |layer| _ = layer.edit(BEHIND).unwrap().dissolve(Dissolve::default()).unwrap()),
        ("a hook", |layer| layer.slots_mut().set_hook(ShaderHook::new("own", TINT).color())),
        ("a custom shader", |layer| layer.set_shader(&SpriteShader::new(CUSTOM).unwrap())),
    ];
    for (what, change) in changes {
        let mut layer = wall(&atlas, tile);
        change(&mut layer);
        assert_hides(&mut layer, 0, what);
    }
    let mut layer = wall(&atlas, tile);
    layer.slots_mut().set_hook(ShaderHook::new("own", TINT).color().keeps_opaque());
    assert_hides(&mut layer, BEHIND, "a hook that says it lets nothing through");

    // It is opaque now, and may not be by the time that the pass runs.
    let texture = RenderTexture::new([4, 4]);
    gpu().render(&texture, |frame| frame.clear(BLUE))?;
    assert_hides(&mut wall(&atlas, atlas.add_image(Page::from(&texture))?), 0, "a render texture");
    Ok(())
}

#[test]
fn sprites_hide_by_their_keys_and_then_by_their_ties() -> Result {
    let mut layer = wall(&Atlas::new(), FrameId::SOLID);
    layer.enable_z_order(ZOrder::Sorted)?;
    for method in [SortMethod::Gpu, SortMethod::Cpu] {
        layer.set_sort_method(method)?;
        for (z, hidden) in [(-1.0, 0), (0.0, BEHIND), (1.0, BEHIND)] {
            layer.edit(BEHIND)?.set_z(z);
            assert_hides(&mut layer, hidden, &format!("{method:?} at {z}"));
        }
    }
    Ok(())
}

#[test]
fn it_follows_the_art_the_opacity_an_abandoned_frame_and_a_new_device() -> Result {
    let atlas = Atlas::new();
    let tile = atlas.add_image(solid([4, 4], BLUE))?;
    let (mut layer, mut canvas) = (wall(&atlas, tile), Canvas::new(&private_gpu(), SIZE));
    layer.set_culling(Culling::Full);
    let speck = |canvas: &mut Canvas, layer: &mut Layer| pixel(&canvas.draw(layer), 16, 16);
    assert_eq!(speck(&mut canvas, &mut layer), BLUE);
    assert_eq!(canvas.frame(&mut layer).culls, 0);
    layer.set_opacity(0.5)?;
    assert!(speck(&mut canvas, &mut layer).r > 50);
    layer.set_opacity(1.0)?;
    assert_eq!(speck(&mut canvas, &mut layer), BLUE);

    atlas.replace_image(tile, solid([4, 4], CLEAR))?;
    let abandoned = canvas.gpu.render(&canvas.target, |frame| -> Result {
        frame.draw(&mut canvas.renderer, &mut layer)?;
        Err("given up".into())
    });
    assert!(abandoned.is_err());
    assert_eq!(speck(&mut canvas, &mut layer), RED);
    lose(&canvas.gpu);
    canvas.gpu = private_gpu();
    assert_eq!(speck(&mut canvas, &mut layer), RED);
    Ok(())
}

#[test]
fn what_was_hidden_at_the_centres_of_pixels_shows_once_they_are_multisampled() -> Result {
    // The wall covers the centres of the speck's pixels, and not all of their samples.
    let mut layer = shapes([Sprite::rect([8.0; 2], [1.9; 2], RED), Sprite::rect([8.3; 2], [20.0; 2], BLUE)]);
    layer.set_culling(Culling::Full);
    let (mut renderer, mut info) = (SpriteRenderer::new(), PassInfo::new(SIZE, GAMMA));
    gpu().render(&RenderTexture::with_format(SIZE, GAMMA), |frame| frame.draw(&mut renderer, &mut layer))?;

    info.samples = 4;
    let host = HostPass::new(gpu(), info);
    let encoder = host.prepare(|frame| renderer.prepare(frame, &info, &mut layer));
    assert!(pixel(&host.render(encoder, Color::BLACK, |pass| renderer.render(pass)), 8, 8).r > 50);
    Ok(())
}

#[test]
fn only_a_deep_crowd_is_looked_at_and_only_while_much_of_it_is_hidden() -> Result {
    let atlas = Atlas::new();
    let mut canvas = Canvas::new(&private_gpu(), SIZE);
    let mut culls = |alpha: f32, count: usize| -> Result<Vec<u32>> {
        let sprite = Sprite::new(atlas.add_image(solid([4, 4], BLUE.with_alpha(alpha)))?).at([24.0; 2]).size([60.0; 2]);
        let mut layer = layer_of(&atlas, vec![sprite; count]);
        // Each quad has its area counted, and few of its pixels drawn.
        canvas.renderer = SpriteRenderer::new().with_clip(PixelRect::new([20, 20], [8, 8]));
        let mut frame = |x: u8| {
            canvas.renderer.set_camera(View::at([f32::from(x % 2), 0.0]));
            canvas.frame(&mut layer).culls
        };
        let culls = (0..4).map(&mut frame).collect();
        let found = allocations_outside_wgpu(|| _ = frame(0));
        assert!(found.is_empty() || is_webgl2(), "{} allocations, the first at\n{}", found.len(), found[0]);
        Ok(culls)
    };
    let looks = u32::from(!is_webgl2());
    assert_eq!(culls(1.0, 1000)?, [0; 4]);
    assert_eq!(culls(1.0, 8000)?, [looks; 4]);
    assert_eq!(culls(0.9, 8000)?, [looks, 0, 0, 0]);
    Ok(())
}

#[test]
fn a_crowd_of_billboards_is_thinned_out() -> Result {
    let (mut system, random) = (Billboards::new(&Atlas::new()), &mut Rng::with_seed(1));
    let card = |z: f32| Sprite::new(FrameId::SOLID).size([60.0; 2]).at(Vec3::Z * z).tint(numbered(z as u32));
    system.extend((0..8000).map(|_| card(between(random, 0.0, 50.0))).chain([card(55.0)]))?;
    let camera = Camera::orthographic(SIDE as f32, 0.0, 120.0).orbiting([0.0; 3], 0.0, 0.0, 60.0);
    let (gpu, target, mut scene) = (private_gpu(), RenderTexture::new(SIZE), Scene::new(camera));
    // It would stop after one frame, unless most were hidden.
    for step in 0..3 {
        system.edit(0)?.set_rotation(step as f32);
        let stats = gpu.render(&target, |frame| frame.draw(&mut scene, system.in_scene()))?;
        assert_eq!(stats.culls, u32::from(!is_webgl2()));
        assert_filled(&gpu.read_image(&target)?, numbered(55), 1, step);
    }
    Ok(())
}
