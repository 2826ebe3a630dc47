//! Render textures that change their size, and that share an atlas.

use spriggan::{Alpha, Page};

use super::*;

fn fill(frame: &mut Frame<'_>, texture: &RenderTexture, color: Color) -> Result<(), DrawError> {
    frame.draw_to(texture, &mut SpriteRenderer::new().with_background(color), ())
}

#[test]
fn a_resized_texture_is_shown_whole_by_layers_and_batches() -> Result {
    let (atlas, texture, mut batch) =
        (Atlas::with_sampling(Sampling::NEAREST), RenderTexture::new([2, 2]), Batch::new());
    let mut layer = layer_of(&atlas, [from_corner(atlas.add_image(&texture)?)]);
    batch.textures_mut().replace("screen", &texture)?;
    batch.push(Sprite::new(Texture::new("screen")).pivot(Vec2::ZERO))?;
    for size in [[2, 2], [7, 3], [0, 0], [1, 5]] {
        texture.resize(size);
        let picture = if size == [0, 0] { Image::default() } else { distinct(size) };
        for by_batch in [false, true] {
            let image = gpu().render_image([8, 8], |frame| {
                frame.draw_to(
                    &texture,
                    &mut SpriteRenderer::new(),
                    &mut showing(&distinct(size.map(|side| side.max(1)))),
                )?;
                match by_batch {
                    true => frame.draw(&mut BatchRenderer::new(), &mut batch),
                    false => frame.draw(&mut SpriteRenderer::new(), &mut layer),
                }
            })?;
            assert_image(
                &image,
                &placed(&picture, [0, 0], [8, 8], BLACK),
                0,
                format!("{size:?}, by a batch: {by_batch}"),
            );
        }
    }
    Ok(())
}

#[test]
fn a_texture_follows_the_frames_target_until_it_is_given_a_size() -> Result {
    let (atlas, half, gpu) = (Atlas::new(), RenderTexture::following_target(0.5), private_gpu());
    let mut layer = layer_of(&atlas, [from_corner(atlas.add_image(&half)?).scale(2.0)]);
    let mut draw = |size: [u32; 2]| {
        gpu.render_image(size, |frame| {
            fill(frame, &half, GREEN).and_then(|()| frame.draw(&mut SpriteRenderer::new(), &mut layer))
        })
    };
    for (size, halved) in [([8, 6], [4, 3]), ([21, 40], [11, 20]), ([1, 1], [1, 1])] {
        assert_filled(&draw(size)?, GREEN, 0, format!("{size:?}"));
        assert_eq!((half.size(), gpu.memory().texture_bytes), (halved.into(), u64::from(4 * halved[0] * halved[1])));
    }
    half.resize([1, 2]);
    assert_image(&draw([4, 4])?, &boxes([4, 4], &[(0..2, 0..4, GREEN)]), 0, "a size of its own");
    Ok(())
}

#[test]
fn textures_of_every_kind_share_a_draw_with_images() -> Result {
    let (atlas, color) = (Atlas::with_sampling(Sampling::LINEAR.mipmaps(true)), Color::rgba(200, 120, 40, 153));
    let textures =
        [GAMMA, LINEAR, wgpu::TextureFormat::Rgba16Float].map(|format| RenderTexture::with_format([3, 5], format));
    let hosts =
        host_texture(gpu(), [1, 1], GAMMA, 1, wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST);
    gpu().queue().write_texture(hosts.as_image_copy(), row(&[color]).as_rgba(), Default::default(), hosts.size());
    let mut pages: Vec<Page> = textures.iter().map(Page::from).collect();
    pages.insert(1, flat([9, 9], color).into());
    pages.push(Page::from_texture(gpu(), &hosts, Alpha::Straight)?);
    let mut layer = swatches(&atlas, pages.into_iter().map(|page| atlas.add_image(page).unwrap()));
    let mut painter = shapes([dot(0, color).size([3.0, 5.0])]);
    for (format, expected) in [(GAMMA, Color::rgb(160, 112, 64)), (LINEAR, Color::rgb(169, 113, 71))] {
        let target = RenderTexture::with_format([5, 1], format);
        let stats = gpu().render(&target, |frame| {
            let mut clear = SpriteRenderer::new().with_background(CLEAR);
            textures.iter().try_for_each(|texture| frame.draw_to(texture, &mut clear, &mut painter))?;
            frame.draw(&mut SpriteRenderer::new().with_background(grey(100)), &mut layer)
        })?;
        assert_eq!(stats.draw_calls, 3 + 1);
        assert_filled(&gpu().read_image(&target)?, expected, 2, format!("into {format:?}"));
    }
    Ok(())
}

#[test]
fn a_minimap_can_be_drawn_from_the_atlas_that_it_is_in() -> Result {
    let (atlas, minimap) = (Atlas::new(), RenderTexture::new([2, 1]));
    let (grass, map) = (atlas.add_image(row(&[GREEN]))?, atlas.add_image(&minimap)?);
    let (mut world, mut hud) =
        (swatches(&atlas, [grass]), layer_of(&atlas, [from_corner(map).at([1.0, 0.0]), dot(3, WHITE).frame(grass)]));
    let image = gpu().render_image([4, 1], |frame| {
        frame.draw_to(&minimap, &mut SpriteRenderer::new().with_background(BLUE), &mut world)?;
        frame.draw(&mut SpriteRenderer::new(), &mut hud)
    })?;
    assert_image(&image, &row(&[BLACK, GREEN, BLUE, GREEN]), 0, "the HUD");
    let into_itself = gpu().render(&minimap, |frame| frame.draw(&mut SpriteRenderer::new(), &mut hud));
    assert!(matches!(into_itself, Err(DrawError::Feedback)));
    Ok(())
}

#[test]
fn an_atlas_takes_seven_textures_and_another_once_one_has_gone() -> Result {
    let (atlas, mut textures, gpu) = (Atlas::new(), Vec::new(), roomy_gpu());
    let mut frames = [[4096, 16], [16, 4096]]
        .into_iter()
        .zip(0..)
        .map(|(size, n)| atlas.add_image(flat(size, numbered(n))))
        .collect::<Result<Vec<_>, _>>()?;
    let mut check = |frames: &mut Vec<FrameId>, count: usize| -> Result {
        while frames.len() < count {
            frames.push(atlas.add_image(&*textures.push_mut(RenderTexture::new([2, 2])))?);
        }
        let image = gpu.render_image([count as u32, 1], |frame| {
            textures
                .iter()
                .rev()
                .zip((2..count as u32).rev())
                .try_for_each(|(texture, n)| fill(frame, texture, numbered(n)))?;
            frame.draw(&mut SpriteRenderer::new(), &mut swatches(&atlas, frames.clone()))
        })?;
        assert_image(&image, &distinct([count as u32, 1]), 1, format!("{count} pages"));
        Ok(())
    };
    [2, 4, 2 + Atlas::MAX_TEXTURES].into_iter().try_for_each(|count| check(&mut frames, count))?;
    assert_eq!(atlas.add_image(&RenderTexture::new([1, 1])), Err(AtlasError::TooManyTextures));
    frames.drain(2..).try_for_each(|frame| atlas.remove_image(frame))?;
    check(&mut frames, 3)
}
