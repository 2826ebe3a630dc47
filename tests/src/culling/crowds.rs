//! Random crowds that mix every feature, each drawn with its hidden sprites and without.
//!
//! Specks lie behind the larger sprites, so that a cell which is wrongly taken for covered soon loses one.

use std::{f32::consts::FRAC_PI_4, time::Duration};

use spriggan::{SortMethod, Store, Style};
use spriggan_sprite_store::Family;

use super::*;

const SIZE: [u32; 2] = [75, 66];
const SPECKS: usize = 2600;
const LARGE: usize = 44;

/// A software driver takes a second or two over each scene's shaders.
fn seeds(on_software: u64) -> std::ops::Range<u64> {
    0..on_software * if gpu().capabilities().is_emulated() { 1 } else { 12 }
}

/// A disc with a soft edge, a ragged side, and a few texels that are only nearly opaque or are clear.
fn blob(random: &mut Rng, size: [u32; 2]) -> Image {
    let half = UVec2::from(size).as_vec2() / 2.0;
    paint(size, |x, y| {
        let edge = (1.05 - ((UVec2::new(x, y).as_vec2() + 0.5 - half) / half).length()) * half.x;
        let flaw = if x < size[0] / 4 || random.u32(..size[0] * size[1]) < 3 {
            [0.0, 0.9, 1.0][random.usize(..3)]
        } else {
            1.0
        };
        numbered(x + 3 * y).with_alpha(edge.min(flaw))
    })
}

struct Art {
    atlas: Atlas,
    frames: Vec<FrameId>,
    clip: ClipId,
}

fn crowd_art(random: &mut Rng, sampling: Sampling) -> Art {
    let atlas = Atlas::with_sampling(sampling);
    let mut frames = vec![FrameId::SOLID];
    for turn in TURNS {
        frames.push(pack(&atlas, &blob(random, [10, 12]), PixelRect::new([1, 2], [9, 9]), turn));
        frames.push(pack_whole(&atlas, &blob(random, [101, 70]), turn));
    }
    // An opaque tile between clear ones.
    let tiles = paint([18, 6], |x, _| if (6..12).contains(&x) { BLUE } else { CLEAR });
    frames.push(atlas.add_grid(tiles, Grid::new([6, 6])).unwrap().frame(1).unwrap());
    frames.push(atlas.add_directional_frame([frames[1], frames[2], frames[3], frames[9]]).unwrap());
    let clip = atlas.add_clip(Clip::new([frames[1], frames[3], frames[5]])).unwrap();
    Art { atlas, frames, clip }
}

fn random_sampling(seed: u64) -> Sampling {
    [
        Sampling::default(),
        Sampling::default().mipmaps(true),
        Sampling::NEAREST,
        Sampling::default().clamp_to_frame(false),
        Sampling::default().mipmaps(true).premultiplied_filtering(false),
    ][seed as usize % 5]
}

fn large_sprite<P: Copy + Default>(random: &mut Rng, art: &Art) -> Sprite<P> {
    let side = if random.u8(..40) == 0 { 90.0 } else { between(random, 10.0, 34.0) };
    Sprite::new(art.frames[random.usize(..art.frames.len())])
        .size([side, side * between(random, 0.7, 1.4)])
        .rotation(if random.bool() { 0.0 } else { between(random, 0.0, 7.0) })
        .flip(Flip { x: random.bool(), y: random.bool(), diagonal: random.u8(..4) == 0 })
        .tint(Color::rgb(random.u8(..), random.u8(..), random.u8(..)))
        .opacity(if random.u8(..8) == 0 { 0.98 } else { 1.0 })
        .visible(random.u8(..20) > 0)
}

fn speck<P: Copy + Default>(random: &mut Rng) -> Sprite<P> {
    Sprite::new(FrameId::SOLID).size([between(random, 0.6, 1.4); 2]).tint(Color::rgb(255, random.u8(..), 255))
}

/// Gives some of the large sprites, which come last, what changes their shapes or makes holes in them.
fn dress<F: Family>(random: &mut Rng, store: &mut Store<F>, art: &Art, with_effects: bool) -> Result {
    let see_through = Palette::new(paint([1, 2], |_, y| if y == 0 { BLUE } else { RED.with_alpha(0.5) }))?;
    for index in SPECKS..SPECKS + LARGE {
        let mut sprite = store.edit(index)?;
        match random.u8(..8) {
            0 | 1 => _ = sprite.play(Play::new(art.clip).keep_size().starting_at(STEP * random.u32(..9)))?,
            // Half of these are exactly between two views.
            2 => _ = sprite.set_frame(art.frames[10])?.set_heading(FRAC_PI_4 * f32::from(random.u8(..8))),
            3 if with_effects => _ = sprite.silhouette(Silhouette::new(GREEN.with_alpha(between(random, 0.5, 1.5))))?,
            4 if with_effects => {
                _ = sprite.set_frame(art.frames[9])?.swap_palette(see_through.row(1).keeps_alpha(false))?;
            }
            5 if with_effects => _ = sprite.set_scroll(around(random, 1.0)).flash(Flash::default())?,
            _ if with_effects => start_random_effects(random, &mut sprite)?,
            _ => {}
        }
    }
    Ok(())
}

const STEP: Duration = Duration::from_millis(60);

fn crowd_layer(random: &mut Rng, seed: u64) -> Result<Layer> {
    let art = crowd_art(random, random_sampling(seed));
    let mut layer = Layer::new(&art.atlas);
    for index in 0..SPECKS + LARGE {
        let sprite = if index < SPECKS { speck(random) } else { large_sprite(random, &art) };
        layer.add(sprite.at(around(random, 42.0)).z(f32::from(random.u8(..2) + u8::from(index >= SPECKS))))?;
    }
    dress(random, &mut layer, &art, seed % 3 == 2)?;
    if seed % 4 == 1 {
        for _ in 0..6 {
            let container = Sprite::container().at(around(random, 9.0)).rotation(between(random, 0.0, 7.0));
            let faded = container.opacity(if random.bool() { 1.0 } else { 0.9 });
            let container = layer.add(faded.stretch(around(random, 0.4) + 1.0).z(2.0))?;
            layer.set_parent(SPECKS + random.usize(..LARGE), container)?;
        }
    }
    match seed % 6 {
        1 | 2 => layer.enable_y_sort(YSort::default())?,
        3 => layer.enable_z_order(ZOrder::Sorted)?,
        4 => layer.enable_z_order(ZOrder::Hybrid)?,
        5 if seed % 12 == 11 => layer.enable_z_order(ZOrder::CUTOUT)?,
        _ => {}
    }
    _ = layer.set_sort_method(if seed % 12 == 2 { SortMethod::Cpu } else { SortMethod::Gpu });
    layer.set_snaps_to_pixels(seed % 7 == 3);
    layer.set_snaps_to_units(seed % 7 == 5);
    layer.set_smooth_pixels(seed % 11 == 7);
    layer.set_blend([Blend::Alpha, Blend::Premultiplied, Blend::Alpha, Blend::Opaque][seed as usize / 3 % 4]);
    Ok(layer)
}

#[test]
fn layers_look_the_same() -> Result {
    let (mut in_view, mut drawn) = (0, 0);
    for seed in seeds(12) {
        let random = &mut Rng::with_seed(seed);
        let mut layer = crowd_layer(random, seed)?;
        let mut info = PassInfo::new(SIZE, if seed % 2 == 0 { GAMMA } else { LINEAR });
        info.samples = if seed % 4 >= 2 { 4 } else { 1 };
        info.depth = layer.z_order().map(|_| DepthInfo::reversed(wgpu::TextureFormat::Depth32Float));
        let (host, mut renderers) =
            (HostPass::new(gpu(), info).with_depth(0.0), [(); 2].map(|()| SpriteRenderer::new()));
        for step in 0..8 {
            let (zoom, rotation) =
                (between(random, 0.8, 2.2), if random.bool() { 0.0 } else { between(random, 0.0, 7.0) });
            let camera =
                View::zoomed(zoom).rotation(rotation).centered_on(around(random, 9.0), UVec2::from(SIZE).as_vec2())?;
            let clip = (step == 5).then(|| PixelRect::new([5, 12], [41, 90]));
            layer.advance(STEP);
            let [culled, whole] = [(0, Culling::Full), (1, Culling::Never)].map(|(number, culling)| {
                let renderer = &mut renderers[number];
                renderer.set_camera(camera);
                renderer.set_clip(clip);
                layer.set_culling(culling);
                // In a pass of its own, it knows where the centres of the pixels are.
                if step % 2 == 0 && info.samples == 1 {
                    let target = RenderTexture::with_format(SIZE, info.format);
                    gpu().render(&target, |frame| frame.draw(renderer, &mut layer)).unwrap();
                    return gpu().read_image(&target).unwrap();
                }
                let encoder = host.prepare(|frame| renderer.prepare(frame, &info, &mut layer));
                host.render(encoder, Color::BLACK, |pass| renderer.render(pass))
            });
            assert_image(&culled, &whole, 0, format!("seed {seed}, step {step}"));
            if step == 7 {
                in_view += count_drawn(&mut layer, Culling::Always, camera, SIZE);
                drawn += count_drawn(&mut layer, Culling::Full, camera, SIZE);
            }
        }
    }
    assert!(is_webgl2() || drawn < in_view * 4 / 5, "{drawn} of {in_view} were drawn, so little was put to the test");
    Ok(())
}

#[test]
fn billboards_look_the_same() -> Result {
    for seed in seeds(5) {
        let random = &mut Rng::with_seed(seed);
        let art = crowd_art(random, random_sampling(seed));
        let point = |random: &mut Rng| around(random, 34.0).extend(between(random, -34.0, 34.0));
        let (mut system, mut solids) = (Billboards::new(&art.atlas), Billboards::new(&art.atlas).with_cutoff(0.5)?);
        for index in 0..SPECKS + LARGE {
            system.add(if index < SPECKS { speck(random) } else { large_sprite(random, &art) }.at(point(random)))?;
        }
        // These leave depths that cut through the crowd.
        solids.extend((0..8).map(|_| large_sprite(random, &art).at(point(random))))?;
        solids.set_orientation(Orientation::UPRIGHT)?;
        dress(random, &mut system, &art, seed % 5 == 4)?;
        system.set_sort_method(if seed % 4 == 1 { SortMethod::Cpu } else { SortMethod::Gpu });
        system.set_upright_depth(seed % 3 == 2);
        system.set_depth_bias(if seed % 4 == 3 { 3.0 } else { 0.0 })?;
        if seed % 2 == 1 {
            for index in (SPECKS..SPECKS + LARGE).step_by(2) {
                let style = Style::from(Orientation::UPRIGHT).lit(random.bool());
                system.set_style(
                    index,
                    if random.bool() { style.cutoff(between(random, 0.0, 1.2).min(1.0)) } else { style },
                )?;
            }
        }

        let mut scenes = [(); 2].map(|()| Scene::new(Camera::perspective(1.0, 1.0, 2.0)));
        for step in 0..8 {
            let camera = random_camera(random).viewport((step == 5).then(|| PixelRect::new([5, 12], [50, 40])));
            system.advance(STEP);
            let [culled, whole] = [(0, Culling::Full), (1, Culling::Never)].map(|(number, culling)| {
                scenes[number].set_camera(camera);
                system.set_culling(culling);
                let items = (solids.in_scene(), system.in_scene());
                gpu().render_image(SIZE, |frame| frame.draw(&mut scenes[number], items)).unwrap()
            });
            assert_image(&culled, &whole, 0, format!("seed {seed}, step {step}"));
        }
    }
    Ok(())
}
