//! Several pictures joined in one atlas, which changes while it is in use.

use spriggan::{AtlasError, AtlasFrame, DrawError};

use crate::support::*;

/// Its textures are so small that a few pages need an array.
fn cramped_gpu() -> Gpu {
    limited_gpu(wgpu::Limits { max_texture_dimension_2d: 64, ..default_limits() })
}

/// Adds a page of one colour, and a dot after the layer's others that shows it.
fn add_swatch(layer: &mut Layer, size: [u32; 2]) {
    let number = layer.len() as u32;
    let frame = layer.atlas().add_image(solid(size, numbered(number))).unwrap();
    layer.add(dot(number, WHITE).frame(frame)).unwrap();
}

#[track_caller]
fn assert_swatches(image: &Image, count: usize) {
    let expected = paint(image.size(), |x, _| if x < count as u32 { numbered(x) } else { BLACK });
    assert_image(image, &expected, 1, format!("{count} pages"));
}

#[test]
fn joined_pages_show_every_texel_in_one_draw() -> Result {
    for gpu in [gpu().clone(), cramped_gpu()] {
        let (mut layer, mut canvas) = (Layer::new(&Atlas::new()), Canvas::new(&gpu, [64, 64]));
        // Each is drawn over the last and is smaller, so that all of them show.
        let pictures = [[64, 64], [60, 41], [50, 33], [9, 30], [5, 5]].map(distinct);
        for picture in &pictures {
            let frame = layer.atlas().add_image(picture.clone())?;
            layer.add(from_corner(frame))?;
        }
        assert_eq!(canvas.frame(&mut layer).draw_calls, 1);
        assert_pixels(&canvas.image(), 1, "five pages", |x, y| pictures.iter().rev().find_map(|p| p.pixel([x, y])));
    }
    Ok(())
}

#[test]
fn pages_too_large_to_share_a_layer_become_an_array() {
    let mut layer = Layer::new(&Atlas::new());
    [[2048, 1030], [2048, 1030], [3, 3]].into_iter().for_each(|size| add_swatch(&mut layer, size));
    assert_swatches(&draw([4, 1], &mut layer), 3);
}

#[test]
fn an_atlas_grows_between_frames_and_mostly_uploads_only_the_new_page() {
    for gpu in [private_gpu(), cramped_gpu()] {
        let (mut layer, mut canvas) = (Layer::new(&Atlas::new()), Canvas::new(&gpu, [64, 1]));
        let mut fitted = 0;
        for count in 1..=60 {
            add_swatch(&mut layer, [20, 28]);
            fitted += u32::from(canvas.frame(&mut layer).texture_upload_bytes == 20 * 28 * 4);
            assert_swatches(&canvas.image(), count);
        }
        assert!(fitted >= 45, "only {fitted} of 60 pages were uploaded alone");
    }
}

#[test]
fn an_atlas_can_be_repacked_between_two_draws_of_a_frame() -> Result {
    let atlas = Atlas::new();
    let (mut first, mut renderer) = (Layer::new(&atlas), SpriteRenderer::new());
    add_swatch(&mut first, [4, 4]);
    add_swatch(&mut first, [4, 4]);
    let image = gpu().render_image([3, 1], |frame| -> Result {
        frame.draw(&mut renderer, &mut first)?;
        let large = atlas.add_image(solid([90, 70], numbered(2)))?;
        Ok(frame.draw(&mut renderer, &mut layer_of(&atlas, [dot(2, WHITE).frame(large)]))?)
    })?;
    assert_swatches(&image, 3);
    Ok(())
}

#[test]
fn frames_cut_later_upload_no_texels() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&private_gpu(), [32, 1]));
    atlas.add_image(solid([5, 5], MAGENTA))?;
    atlas.add_image(distinct([32, 1]))?;
    let mut layer = layer_of(&atlas, [dot(0, CLEAR)]);
    canvas.frame(&mut layer);
    for x in 0..32 {
        layer.add(dot(x, WHITE).frame(atlas.add_frame(AtlasFrame::new(PixelRect::new([x, 0], [1, 1])).page(1))?))?;
        assert_eq!(canvas.frame(&mut layer).texture_upload_bytes, 0);
        assert_swatches(&canvas.image(), x as usize + 1);
    }
    Ok(())
}

#[test]
fn replace_page_uploads_only_that_page() -> Result {
    let (mut layer, mut canvas) = (Layer::new(&Atlas::new()), Canvas::new(&cramped_gpu(), [3, 1]));
    [[60, 60], [50, 40], [9, 9]].into_iter().for_each(|size| add_swatch(&mut layer, size));
    canvas.frame(&mut layer);
    layer.atlas().replace_page(1, solid([50, 40], WHITE))?;
    assert_eq!(canvas.frame(&mut layer).texture_upload_bytes, 50 * 40 * 4);
    assert_image(&canvas.image(), &row(&[numbered(0), WHITE, numbered(2)]), 1, "replaced");
    Ok(())
}

#[test]
fn discarded_pixels_are_freed_and_still_drawn() -> Result {
    let (mut layer, mut canvas) = (Layer::new(&Atlas::new()), Canvas::new(&private_gpu(), [1, 1]));
    add_swatch(&mut layer, [256, 256]);
    canvas.frame(&mut layer);
    let before = heap::live_bytes();
    layer.atlas().discard_pixels();
    assert!(before - heap::live_bytes() >= 256 * 256 * 4);
    assert_swatches(&canvas.draw(&mut layer), 1);

    let mut elsewhere = Canvas::new(&private_gpu(), [1, 1]);
    assert!(matches!(elsewhere.try_frame(&mut layer), Err(DrawError::Atlas(AtlasError::NoPixels))));
    assert_swatches(&canvas.draw(&mut layer), 1);
    layer.atlas().replace_page(0, solid([256, 256], RED))?;
    assert_filled(&elsewhere.draw(&mut layer), RED, 0, "given pixels again");
    Ok(())
}

#[test]
fn pages_may_fill_every_layer_that_the_device_allows() {
    let (mut layer, mut canvas) = (Layer::new(&Atlas::new()), Canvas::new(&cramped_gpu(), [64, 1]));
    let most = canvas.gpu.limits().max_texture_array_layers;
    (0..most).for_each(|_| add_swatch(&mut layer, [64, 64]));
    canvas.renderer.set_camera(View::at([(most - 64) as f32, 0.0]));
    assert_image(&canvas.draw(&mut layer), &paint([64, 1], |x, _| numbered(most - 64 + x)), 1, "the last pages");

    add_swatch(&mut layer, [64, 64]);
    let message = canvas.try_frame(&mut layer).unwrap_err().to_string();
    assert!(message.contains(&(most + 1).to_string()) && message.contains(&most.to_string()), "{message}");
}
