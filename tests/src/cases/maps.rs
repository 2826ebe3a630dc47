use std::time::Duration;

use spriggan::map::{MapFile, Property};

use super::*;
use crate::tiles::export;

fn levels(path: &str) -> Vec<Level> {
    let file = MapFile::load(&Atlas::with_sampling(Sampling::NEAREST), case(path)).unwrap();
    assert_eq!(file.warnings, [""; 0]);
    file.levels
}

fn level(path: &str) -> Level {
    levels(path).remove(0)
}

#[test]
fn ldtk_parallax_scaling() -> Result {
    let mut room = level("ldtk-parallax-scaling/world.ldtk");
    let full = export(&mut room);
    assert_image(&full, &paint([32, 16], |x, y| pixel(&tiles(), x, y % 8)), 0, "as it is exported");
    // The editor shows the point p of the layer at p / 2 + camera / 2. This is at twice that size.
    for camera in [Vec2::new(16.0, 8.0), Vec2::new(20.0, 2.0)] {
        room.show(Rect::from_corners(camera - 32.0, camera + 32.0))?;
        let image = draw_with(&mut SpriteRenderer::new().with_camera(View::zoomed(2.0)), [64, 32], &mut room);
        assert_image(&image, &placed(&full, camera.as_uvec2(), [64, 32], BLACK), 0, camera);
    }
    Ok(())
}

#[test]
fn tiled_chunk_size() {
    let expected = placed(&tiles(), [0, 0], [128, 128], BLACK);
    assert_image(&export(&mut level("tiled-chunk-size/map.tmx")), &expected, 0, "the map");
}

#[test]
fn tiled_json_1_0_tiles() {
    let things = level("tiled-json-1.0-tiles/properties.json");
    assert_eq!(things.objects().next().unwrap().properties["solid"], Property::Bool(true));

    let mut animated = level("tiled-json-1.0-tiles/animation.json");
    for shown in [0, 1, 0] {
        assert_image(&cropped(&export(&mut animated), PixelRect::new([0, 0], [8, 8])), &tile(shown), 0, shown);
        animated.advance(Duration::from_millis(100));
    }
}

#[test]
fn tiled_no_tilecount() -> Result {
    for file in ["embedded.tmx", "external.tmx", "embedded.json"] {
        assert_image(&export(&mut level(&format!("tiled-no-tilecount/{file}"))), &tiles(), 0, file);
    }
    let one = Image::open(case("tiled-no-tilecount/one.png"))?;
    let expected = paint([32, 8], |x, y| one.pixel([x % 16, y]).unwrap_or(BLACK));
    assert_image(&export(&mut level("tiled-no-tilecount/collection.tmx")), &expected, 0, "the collection");
    Ok(())
}

#[test]
fn tiled_picture_formats() {
    for file in ["gif", "bmp", "embedded"] {
        assert_image(&export(&mut level(&format!("tiled-picture-formats/{file}.tmx"))), &tiles(), 0, file);
    }
}

#[test]
fn tiled_unset_colour() {
    for form in ["tmx", "tmj"] {
        assert_eq!(level(&format!("tiled-unset-colour/map.{form}")).properties["glow"], Property::Null);
    }
}

#[test]
fn tiled_world() {
    let mut both = levels("tiled-world/two.world");
    assert_eq!(both.iter().map(|level| level.bounds.min.y).collect::<Vec<_>>(), [0.0, 8.0]);
    for level in &mut both {
        assert_image(&export(level), &tiles(), 0, &level.name);
    }
}
