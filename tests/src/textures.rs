//! Sprites that show a host's texture or a render texture.

use spriggan::{Alpha, AtlasError, DrawError, Page};
use wgpu::{TextureFormat, TextureUsages};

use crate::support::*;

fn texture_of(gpu: &Gpu, bytes: &Image, format: TextureFormat) -> wgpu::Texture {
    let texture = host_texture(gpu, bytes.size(), format, 1, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
    write(gpu, &texture, bytes);
    texture
}

fn write(gpu: &Gpu, texture: &wgpu::Texture, bytes: &Image) {
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes.size().x * 4), ..Default::default() };
    gpu.queue().write_texture(texture.as_image_copy(), bytes.as_rgba(), layout, texture.size());
}

fn layer_showing(page: impl Into<Page>) -> Layer {
    let atlas = Atlas::new();
    layer_of(&atlas, [from_corner(atlas.add_image(page).unwrap())])
}

#[test]
fn a_hosts_texture_looks_the_same_in_either_alpha_and_either_space() -> Result {
    // Each is (200, 120, 40) at an alpha of 0.6, as that kind of texture stores it.
    let kinds = [
        (GAMMA, Alpha::Straight, [200, 120, 40]),
        (LINEAR, Alpha::Straight, [200, 120, 40]),
        (TextureFormat::Bgra8Unorm, Alpha::Straight, [40, 120, 200]),
        (GAMMA, Alpha::Premultiplied, [120, 72, 24]),
        (LINEAR, Alpha::Premultiplied, [159, 94, 29]),
    ];
    for (format, alpha, [r, g, b]) in kinds {
        let texture = texture_of(gpu(), &row(&[Color::rgba(r, g, b, 153)]), format);
        let mut layer = layer_showing(Page::from_texture(gpu(), &texture, alpha)?);
        for (target, expected) in [(GAMMA, Color::rgb(160, 112, 64)), (LINEAR, Color::rgb(169, 113, 71))] {
            let image = draw_over(grey(100), target, [1, 1], &mut layer);
            assert_filled(&image, expected, 2, format!("{alpha:?} {format:?} into {target:?}"));
        }
    }
    Ok(())
}

#[test]
fn a_hosts_texture_is_cut_into_frames_and_read_in_place() -> Result {
    let texture = texture_of(gpu(), &row(&[RED, GREEN, BLUE]), GAMMA);
    let atlas = Atlas::with_sampling(Sampling::LINEAR.mipmaps(true));
    let cells = atlas.add_grid(Page::from_texture(gpu(), &texture, Alpha::Straight)?, Grid::new([1, 1]))?;
    let mut layer = layer_of(&atlas, [from_corner(cells.frame(1)?).size([3.0, 1.0]), dot(3, WHITE)]);
    let mut canvas = Canvas::new(gpu(), [4, 1]);
    assert_image(&canvas.draw(&mut layer), &row(&[GREEN, GREEN, GREEN, WHITE]), 1, "at first");
    write(gpu(), &texture, &row(&[RED, YELLOW, BLUE]));
    assert_eq!(canvas.frame(&mut layer).texture_upload_bytes, 0);
    assert_image(&canvas.image(), &row(&[YELLOW, YELLOW, YELLOW, WHITE]), 1, "rewritten");
    Ok(())
}

#[test]
fn a_page_can_change_between_an_image_and_a_texture() -> Result {
    let (mut layer, mut canvas) = (showing(&solid([3, 3], RED)), Canvas::new(gpu(), [3, 3]));
    assert_filled(&canvas.draw(&mut layer), RED, 0, "an image");
    let texture = texture_of(gpu(), &distinct([3, 3]), GAMMA);
    layer.atlas().replace_page(0, Page::from_texture(gpu(), &texture, Alpha::Straight)?)?;
    assert_image(&canvas.draw(&mut layer), &distinct([3, 3]), 0, "a texture");
    layer.atlas().replace_page(0, solid([3, 3], BLUE))?;
    assert_filled(&canvas.draw(&mut layer), BLUE, 0, "an image again");
    Ok(())
}

#[test]
fn a_texture_that_cannot_be_sampled_is_an_error() -> Result {
    let gpu = private_gpu();
    let sampled = TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT;
    for (format, samples, usage) in
        [(GAMMA, 1, TextureUsages::COPY_DST), (GAMMA, 4, sampled), (TextureFormat::Rgba8Uint, 1, sampled)]
    {
        let page = Page::from_texture(&gpu, &host_texture(&gpu, [2, 2], format, samples, usage), Alpha::Straight);
        assert!(matches!(page, Err(AtlasError::UnsuitableTexture(_))), "{page:?}");
    }

    let texture = texture_of(&gpu, &row(&[RED]), GAMMA);
    let mut layer = layer_showing(Page::from_texture(&gpu, &texture, Alpha::Straight)?);
    assert!(matches!(Canvas::new(&private_gpu(), [1, 1]).try_frame(&mut layer), Err(DrawError::ForeignTexture)));
    let mut canvas = Canvas::new(&gpu, [1, 1]);
    assert_filled(&canvas.draw(&mut layer), RED, 0, "on its own device");
    texture.destroy();
    assert!(matches!(canvas.try_frame(&mut layer), Err(DrawError::Gpu(_))));
    Ok(())
}

#[test]
fn a_render_texture_is_drawn_as_a_sprite_in_the_same_frame() -> Result {
    for format in [GAMMA, LINEAR, TextureFormat::Rgba16Float] {
        let stage = RenderTexture::with_format([2, 2], format);
        let (mut screen, mut renderer) = (layer_showing(&stage), SpriteRenderer::new().with_background(grey(100)));
        for color in [Color::rgb(200, 120, 40), Color::rgb(50, 250, 150)] {
            let mut actors = shapes([dot(0, color), dot(1, color.with_alpha(0.6))]);
            let image = gpu().render_image([2, 2], |frame| {
                frame.draw_to(&stage, &mut SpriteRenderer::new().with_background(CLEAR), &mut actors)?;
                frame.draw(&mut renderer, &mut screen)
            })?;
            let expected = placed(&row(&[color, grey(100).lerp(color, 0.6)]), [0, 0], [2, 2], grey(100));
            assert_image(&image, &expected, 2, format!("through {format:?}"));
        }
    }
    Ok(())
}

#[test]
fn a_texture_cannot_be_drawn_into_itself() -> Result {
    let gpu = private_gpu();
    let mut canvas = Canvas::new(&gpu, [1, 1]);
    canvas.frame(&mut shapes([dot(0, RED)]));
    let mut mirror = layer_showing(&canvas.target);
    assert!(matches!(canvas.try_frame(&mut mirror), Err(DrawError::Feedback)));
    assert_filled(&Canvas::new(&gpu, [1, 1]).draw(&mut mirror), RED, 0, "the texture is as it was");

    let own = host_texture(&gpu, [1, 1], GAMMA, 1, TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT);
    let mut mirror = layer_showing(Page::from_texture(&gpu, &own, Alpha::Premultiplied)?);
    assert!(matches!(
        gpu.render(&own, |frame| frame.draw(&mut canvas.renderer, &mut mirror)),
        Err(DrawError::Feedback)
    ));
    Ok(())
}
