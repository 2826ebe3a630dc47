use spriggan::{Alpha, AtlasError, DeviceStatus, DrawError, Page};

use super::*;

#[test]
fn device_loss_twice() -> Result {
    let (mut game, mut gpu) = (Game::new()?, private_gpu());
    let outline_font = Font::truetype(game.world.atlas(), [dejavu::sans::regular()], TrueTypeOptions::default())?;
    game.world.spawn_label([30.0, 20.0], Label::new(&outline_font, "g"))?;
    let before = game.image(&gpu)?;
    assert!([RED, GREEN, BLUE, WHITE].iter().all(|color| before.pixels().contains(color)));

    for loss in 1..=2 {
        lose(&gpu);
        assert!(matches!(gpu.status(), DeviceStatus::Lost(_)));
        assert_eq!(game.image(&gpu).unwrap_err().to_string(), "the GPU device was lost");
        gpu = private_gpu();
        assert_image(&game.image(&gpu)?, &before, 0, format!("after loss {loss}"));
        assert_eq!(game.world.get(game.hero)?.position(), Vec2::new(8.0, 40.0));
    }
    assert!(game.world.atlas().unrestorable_pages().is_empty());
    Ok(())
}

#[test]
fn textures_that_cannot_be_restored_are_reported() -> Result {
    let mut canvas = Canvas::new(&private_gpu(), [2, 2]);
    let (drawn, hosts) = (RenderTexture::new([2, 2]), RenderTexture::new([2, 2]));
    let texture = spriggan::AsTarget::as_target(&hosts, &canvas.gpu)?.texture().ok_or("it has none")?.clone();
    let pages =
        [Page::from(&drawn), Page::from_texture(&canvas.gpu, &texture, Alpha::Straight)?, solid([2, 2], RED).into()];
    let mut layers = pages.map(|page| {
        let atlas = Atlas::new();
        layer_of(&atlas, [from_corner(atlas.add_image(page).unwrap())])
    });
    canvas.frame(&mut layers);
    layers[2].atlas().discard_pixels();

    lose(&canvas.gpu);
    canvas.gpu = private_gpu();
    assert_filled(&canvas.draw(&mut layers[0]), BLACK, 0, "a render texture is blank");
    assert!(matches!(canvas.try_frame(&mut layers[1]), Err(DrawError::ForeignTexture)));
    assert!(matches!(canvas.try_frame(&mut layers[2]), Err(DrawError::Atlas(AtlasError::NoPixels))));
    for layer in &mut layers {
        assert_eq!(layer.atlas().unrestorable_pages(), [0]);
        layer.atlas().replace_page(0, solid([2, 2], GREEN))?;
        assert_filled(&canvas.draw(layer), GREEN, 0, "with a new page");
    }
    Ok(())
}
