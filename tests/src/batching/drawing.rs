use std::time::Duration;

use spriggan::{AtlasError, AtlasFrame, DrawError, Packer, PassInfo, SpriteError, Turn, glam::Affine2};

use super::*;

const LARGE: u32 = Textures::LARGEST_SHARED + 1;

fn easel(size: impl PixelSize) -> Easel {
    Easel::new(gpu(), size, Textures::new().with_sampling(Sampling::NEAREST))
}

#[test]
fn each_key_outranks_all_that_follow_it() -> Result {
    let mut easel = easel([1, 1]);
    let [first, second] = given(easel.textures(), [solid([1, 1], WHITE), solid([1, 1], WHITE)]);
    let plain = SpriteShader::new("fn fragment(in: SpriteFragment) -> vec4f { return in.color; }")?;
    let shader = easel.batch.add_shader(&plain)?;
    let sprite = |high: [bool; 8], tint| {
        cell(if high[6] { &second } else { &first }, 0)
            .tint(tint)
            .z(if high[1] { -1.0 } else { -2.0 })
            .layer(if high[0] { 0 } else { -1 })
            .order(if high[2] { 1 } else { -1 })
            .shader(high[3].then_some(shader))
            .sampling(if high[4] { Sampling::NEAREST } else { Sampling::LINEAR })
            .blend(if high[5] { Blend::Opaque } else { Blend::Alpha })
            .id(u32::from(high[7]))
    };
    for key in 0..8 {
        let (front, back) = (std::array::from_fn(|other| other == key), std::array::from_fn(|other| other > key));
        assert_filled(&easel.draw([sprite(front, GREEN), sprite(back, MAGENTA)]), GREEN, 0, format!("key {key}"));
    }
    assert_filled(&easel.draw([sprite([true; 8], MAGENTA), sprite([true; 8], GREEN)]), GREEN, 0, "a full tie");
    Ok(())
}

#[test]
fn ties_go_by_texture_and_never_by_page() {
    let mut easel = easel([3, 1]);
    let [small, large, late] =
        given(easel.textures(), [solid([2, 2], RED), solid([LARGE, 1], GREEN), solid([2, 2], BLUE)]);
    let pairs = [(&large, &small), (&late, &large), (&late, &small)];
    let image = easel.draw(pairs.into_iter().zip(0..).flat_map(|((front, back), x)| [cell(front, x), cell(back, x)]));
    assert_image(&image, &row(&[GREEN, BLUE, BLUE]), 0, "later textures");
    assert_eq!(easel.renderer.stats().draw_calls, 3);
}

#[test]
fn small_textures_that_interleave_share_one_draw_across_pages() -> Result {
    let mut easel = easel([64, 1]);
    let textures = given::<64>(easel.textures(), std::array::from_fn(|i| solid([200, 200], numbered(i as u32))));
    for step in 0..640 {
        easel.batch.push(cell(&textures[step % 64], step as u32 % 64).z(step as f32))?;
        easel.batch.push(dot(step as u32 % 64, MAGENTA).z(step as f32 - 0.5))?;
    }
    let stats = easel.frame();
    assert_eq!((stats.draw_calls, stats.submits), (1, 1));
    assert_image(&easel.image(), &paint([64, 1], |x, _| numbered(x)), 0, "64 textures");
    Ok(())
}

#[test]
fn transparency_comes_before_fewer_draws() {
    let mut easel = easel([1, 1]);
    let [red, green] = given(easel.textures(), [solid([LARGE, 1], RED), solid([LARGE, 1], GREEN)]);
    let half = |texture, z| cell(texture, 0).opacity(0.5).z(z);
    let image = easel.draw([half(&red, 3.0), half(&red, 1.0), half(&green, 2.0)]);
    assert_filled(&image, Color::rgb(160, 64, 0), 1, "red, green, red");
    assert_eq!(easel.frame().draw_calls, 3);
}

#[test]
fn runs_of_any_length_draw_each_sprite_once() -> Result {
    let mut easel = easel([100, 80]);
    // Shorter runs follow longer ones, so that leftovers would show.
    for lengths in [[3000, 2, 2500, 1025], [1025, 1024, 1, 2048], [1500, 1, 1023, 3]] {
        easel.batch.clear();
        let mut count = 0;
        for (run, length) in (0..).zip(lengths) {
            for _ in 0..length {
                let sprite = Sprite::rect([(count % 100) as f32, (count / 100) as f32], Vec2::ONE, grey(50));
                easel.batch.push(sprite.layer(run).blend([Blend::Additive, Blend::OneOne][run as usize % 2]))?;
                count += 1;
            }
        }
        assert_pixels(&easel.image(), 0, count, |x, y| Some(if y * 100 + x < count { grey(50) } else { BLACK }));
        assert_eq!(easel.renderer.stats().draw_calls, 4);
    }
    Ok(())
}

#[test]
fn only_what_is_visible_and_changed_is_uploaded() {
    let mut easel = Easel::new(&private_gpu(), [8, 8], Textures::new());
    let mut uploaded = |x, far| {
        easel.batch.clear();
        easel.batch.extend((0..100).flat_map(|_| [dot(x, RED), dot(far, RED)])).unwrap();
        easel.frame().instance_upload_bytes
    };
    // A position, a look and a pivot.
    assert_eq!([uploaded(0, 50), uploaded(0, 60), uploaded(1, 60)], [100 * (8 + 20 + 8), 0, 100 * 8]);
}

#[test]
fn culling_goes_by_the_quad_and_keeps_what_it_cannot_judge() {
    let mut easel = easel([20, 20]);
    let (known, unknown) = (given(easel.textures(), [solid([10, 10], RED)])[0].clone(), Texture::new("missing"));
    let left = Sprite::new(&known).at([-8.0, 10.0]);
    let cases = [
        (left, false),
        (left.scale(2.0), true),
        (left.pivot([0.0, 0.5]), true),
        (left.pivot([0.0, 0.5]).flip_x(true), false),
        (left.size([2.0, 30.0]), false),
        (left.size([2.0, 30.0]).rotation(1.0), true),
        (left.at([f32::NAN, 0.0]), true),
        (left.at([f32::INFINITY, 0.0]), true),
        (left.frame(&unknown).at([-9000.0, 0.0]), true),
        (left.frame(&unknown).size([4.0, 4.0]), false),
    ];
    for (number, (sprite, is_visible)) in cases.into_iter().enumerate() {
        easel.draw([sprite]);
        let stats = easel.renderer.stats();
        let expected = (1, usize::from(is_visible), usize::from(!is_visible));
        assert_eq!((stats.candidates, stats.visible, stats.culled), expected, "case {number}");
    }
}

#[test]
fn trimmed_and_turned_frames_show_as_the_artist_drew_them() {
    let (picture, kept) = (distinct([9, 7]), PixelRect::new([2, 1], [5, 4]));
    for turn in TURNS {
        let mut easel = easel([9, 7]);
        let stored = turned(&cropped(&picture, kept), turn);
        let [_, sheet] = given(easel.textures(), [solid([30, 9], MAGENTA), placed(&stored, [3, 5], [20, 20], MAGENTA)]);
        let frame = AtlasFrame::new(PixelRect::new([3, 5], stored.size())).turned(turn).trimmed([9, 7], [2.0, 1.0]);
        let image = easel.draw([Sprite::new(sheet.with_frame(frame.pivot([1.0, 0.0]))).at([9.0, 0.0])]);
        assert_image(&image, &placed(&cropped(&picture, kept), [2, 1], [9, 7], BLACK), 0, format!("{turn:?}"));
    }
}

#[test]
fn a_texture_on_a_shared_page_repeats_and_never_bleeds() {
    let mut easel = easel([6, 2]);
    let [_, stripes, _] = given(easel.textures(), [solid([2, 2], MAGENTA), row(&[RED, GREEN]), solid([2, 2], MAGENTA)]);
    let tiled = cell(&stripes, 0).size([6.0, 1.0]).tiling([3.0, 1.0]).sampling(Sampling::NEAREST.wrap(Wrap::Repeat));
    let smooth = cell(&stripes, 0).at([0.0, 1.0]).size([6.0, 1.0]).sampling(Sampling::LINEAR);
    let ramp = [0, 0, 85, 170, 255, 255].map(|green| Color::rgb(255 - green, green, 0));
    let expected = |x, y| Some(if y == 0 { [RED, GREEN][x as usize % 2] } else { ramp[x as usize] });
    assert_pixels(&easel.draw([tiled, smooth]), 1, "stripes", expected);
}

#[test]
fn a_transform_shears_and_is_gone_in_the_next_frame() {
    let mut easel = easel([8, 4]);
    let (square, shear) =
        (Sprite::rect([1.0, 0.0], [2.0, 4.0], RED), Affine2::from_cols_array(&[1.0, 0.0, 1.0, 1.0, 0.25, 0.0]));
    let sheared = paint([8, 4], |x, y| if (y + 2..y + 4).contains(&(x + 1)) { RED } else { BLACK });
    assert_image(
        &easel.draw([square.at([0.0, 0.0]).transform(shear * Affine2::from_translation([0.5, 0.0].into()))]),
        &sheared,
        0,
        "sheared",
    );
    assert_image(&easel.draw([square]), &boxes([8, 4], &[(1..3, 0..4, RED)]), 0, "upright");
}

#[test]
fn an_added_atlas_is_followed_and_another_is_refused() -> Result {
    let (atlas, mut easel) = (Atlas::new(), easel([4, 1]));
    let mut packer = Packer::new(&atlas);
    let frame = packer.add(&solid([1, 1], RED))?;
    assert_eq!(
        easel.batch.extend([dot(0, RED), from_corner(frame)]),
        Err(SpriteError::Atlas(AtlasError::ForeignFrame))
    );
    assert!(easel.batch.is_empty());

    easel.textures().add_atlas(&atlas);
    let sprites = [dot(3, BLUE), from_corner(frame), from_corner(FrameId::EMPTY).scale(9.0)];
    assert_image(&easel.draw(sprites), &row(&[RED, BLACK, BLACK, BLUE]), 0, "added");
    assert_eq!(easel.frame().draw_calls, 1);
    packer.replace(frame, &solid([2, 1], GREEN))?;
    assert_image(&easel.image(), &row(&[GREEN, GREEN, BLACK, BLUE]), 0, "replaced");
    assert!(easel.textures().remove_atlas(&atlas) && easel.batch.push(from_corner(frame)).is_err());
    Ok(())
}

#[test]
fn custom_shaders_have_their_params_values_and_time() -> Result {
    let source = "fn fragment(in: SpriteFragment) -> vec4f { return vec4f(in.params.x, in.value.x, in.time, 1.0); }";
    let mut easel = easel([3, 1]);
    let shader = easel.batch.add_shader(&SpriteShader::new(source)?)?;
    easel.batch.set_shader_params(shader, [0.2, 0.0, 0.0, 0.0])?;
    easel.batch.advance(Duration::from_millis(600));
    let shaded = |x| dot(x, RED).shader(shader);
    let image = easel.draw([shaded(0).shader_value([0.4; 4]), shaded(1), dot(2, RED).batched()]);
    assert_image(&image, &row(&[Color::rgb(51, 102, 153), Color::rgb(51, 0, 153), RED]), 1, "shaded");
    assert_eq!(pixel(&easel.draw([shaded(0)]), 0, 0).g, 0);

    easel.batch.replace_shader(shader, &SpriteShader::new(&source.replace("in.time", "0.0"))?)?;
    assert_eq!(pixel(&easel.image(), 0, 0), Color::rgb(51, 0, 0));
    assert_eq!(Batch::new().push(shaded(0)), Err(SpriteError::ForeignShader));
    assert!(matches!(easel.batch.push(shaded(0).shader_value([f32::NAN; 4])), Err(SpriteError::NotFinite(_))));
    Ok(())
}

#[test]
fn two_views_with_their_own_layers_share_a_hosts_pass() -> Result {
    let mut batch = Batch::new();
    batch.extend([dot(0, RED).layer(0), dot(1, GREEN).layer(5), dot(50, BLUE).layer(0), dot(51, MAGENTA).layer(5)])?;
    let mut views = [0, 2].map(|x| BatchRenderer::hud().with_viewport(PixelRect::new([x, 0], [2, 1])));
    views[1].set_camera(View::at([50.0, 0.0]));
    views[1].set_layers(0..=4);

    let host = HostPass::new(gpu(), PassInfo::new([4, 1], GAMMA));
    let encoder =
        host.prepare(|frame| views.iter_mut().try_for_each(|view| view.prepare(frame, &host.info, &mut batch)));
    let image = host.render(encoder, YELLOW, |pass| views.iter().for_each(|view| view.render(pass)));
    assert_image(&image, &row(&[RED, GREEN, BLUE, YELLOW]), 0, "two views");
    assert_eq!(views.map(|view| (view.stats().candidates, view.stats().culled)), [(4, 2), (2, 1)]);
    Ok(())
}

#[test]
fn a_render_texture_is_a_texture_but_not_its_own() -> Result {
    let (mut easel, canvas) = (Easel::new(&private_gpu(), [1, 1], Textures::new()), RenderTexture::new([1, 1]));
    easel.gpu.render(&canvas, |frame| frame.clear(GREEN))?;
    easel.textures().replace("canvas", &canvas)?;
    assert_eq!(easel.colors([Texture::new("canvas")]), [GREEN]);
    let drawn = easel.gpu.render(&canvas, |frame| frame.draw(&mut easel.renderer, &mut easel.batch));
    assert!(matches!(drawn, Err(DrawError::Feedback)));
    assert_filled(&easel.image(), GREEN, 0, "after the error");
    Ok(())
}

#[test]
fn a_sheet_refuses_bad_frames_by_name() {
    let cell = AtlasFrame::new(PixelRect::new([0, 0], [4, 4]));
    let refusal = |name, frame| TextureSheet::new("a.png", [("idle", cell), (name, frame)]).unwrap_err().to_string();
    assert_eq!(refusal("idle", cell), "two frames are named \"idle\"");
    assert_eq!(refusal("", cell), "frame \"\": a frame has no name");
    assert_eq!(refusal("run", PixelRect::new([0, 0], [4, 0]).into()), "frame \"run\": a frame has no pixels");
    assert!(refusal("run", cell.pivot([f32::NAN, 0.0]).turned(Turn::Half)).contains("not finite"));
    assert!(refusal("run", PixelRect::new([u32::MAX, 0], [4, 4]).into()).contains("does not fit"));
    assert!(refusal("run", cell.page(1)).contains("no page 1"));
}
