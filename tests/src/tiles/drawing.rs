use std::time::Duration;

use spriggan::{
    PassInfo,
    map::{Stagger, TileKind},
};

use super::*;

fn map_of(atlas: &Atlas, cell: f32, pictures: impl IntoIterator<Item = Image>) -> TileMap {
    let frames = pictures.into_iter().map(|picture| atlas.add_image(picture).unwrap());
    TileMap::new(TileGrid::orthogonal([cell; 2]).unwrap(), TileSet::from_frames(frames))
}

fn fill(map: &mut TileMap, side: i32, mut tile: impl FnMut() -> Tile) {
    (0..side * side).for_each(|number| _ = map.set([number % side, number / side], tile()).unwrap());
}

fn look(map: &mut TileMap, layer: &mut Layer, camera: View, size: [u32; 2]) -> Image {
    map.show(layer, camera.visible_bounds(UVec2::from(size).as_vec2()).unwrap()).unwrap();
    draw_with(&mut SpriteRenderer::new().with_camera(camera), size, layer)
}

#[test]
fn no_seam_or_overlap_at_any_zoom() -> Result {
    let (atlas, mut random) = (Atlas::new(), fastrand::Rng::with_seed(8));
    let page = paint([48, 16], |x, _| [RED, GREEN, BLUE][x as usize / 16]);
    let tiles = TileSet::from_frames(atlas.add_grid(page, Grid::new([16, 16]))?.frames());
    let (mut map, mut layer) = (TileMap::new(TileGrid::orthogonal([16.0; 2])?, tiles), Layer::new(&atlas));
    fill(&mut map, 200, || Tile::new(1).flipped(Flip { x: random.bool(), y: random.bool(), diagonal: random.bool() }));
    // A pixel that is drawn twice is then too bright.
    layer.set_opacity(0.5)?;
    let mut renderer = SpriteRenderer::new();
    for (samples, sampling) in [(1, Sampling::NEAREST), (1, Sampling::LINEAR), (4, Sampling::LINEAR)] {
        let host = HostPass::new(gpu(), PassInfo::new([96, 96], GAMMA).samples(samples));
        layer.set_sampling(sampling);
        for step in 0..32 {
            let zoom = [0.73, 1.37, 2.5, 0.3 + random.f32() * 3.0][step % 4];
            let camera = View::at(Vec2::new(random.f32(), random.f32()) * 2800.0).zoom(zoom);
            map.show(&mut layer, camera.visible_bounds([96.0; 2])?)?;
            renderer.set_camera(camera);
            let encoder = host.prepare(|frame| renderer.prepare(frame, &host.info, &mut layer));
            let image = host.render(encoder, BLACK, |pass| renderer.render(pass));
            assert_filled(&image, Color::rgb(0, 128, 0), 1, format!("{camera:?}, {samples} samples"));
        }
    }
    Ok(())
}

#[test]
fn a_large_tile_stands_on_its_cell_under_every_flip() -> Result {
    let (atlas, picture) = (Atlas::with_sampling(Sampling::NEAREST), distinct([6, 9]));
    let (mut map, mut layer) = (map_of(&atlas, 4.0, [picture.clone()]), Layer::new(&atlas));
    for flip in FLIPS.into_iter().flat_map(|flip| [flip, Flip { diagonal: true, ..flip }]) {
        map.set([1, 2], Tile::new(0).flipped(flip))?;
        let shown = flipped(&picture, flip);
        let expected = placed(&shown, [4, 12 - shown.size().y], [16, 16], BLACK);
        assert_image(&look(&mut map, &mut layer, View::IDENTITY, [16, 16]), &expected, 0, format!("{flip:?}"));
        assert_eq!(layer.len(), 1);
    }
    Ok(())
}

#[test]
fn tiles_interleave() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let (mut map, mut layer) = (map_of(&atlas, 16.0, [solid([6, 48], RED), solid([2, 64], GREEN)]), Layer::new(&atlas));
    layer.enable_y_sort(YSort::default())?;
    layer.add(Sprite::new(atlas.add_image(solid([4, 56], BLUE))?).at([0.0, 64.0]).pivot([0.0, 1.0]))?;
    map.set([0, 2], Tile::new(0))?;
    map.set([0, 4], Tile::new(1))?;
    let expected = boxes([8, 80], &[(0..6, 0..48, RED), (0..4, 8..64, BLUE), (0..2, 16..80, GREEN)]);
    assert_image(&look(&mut map, &mut layer, View::IDENTITY, [8, 80]), &expected, 0, "tree, hero, tree");
    Ok(())
}

#[test]
fn panning_and_editing_never_reorder_tiles() -> Result {
    let (atlas, mut random) = (Atlas::with_sampling(Sampling::NEAREST), fastrand::Rng::with_seed(9));
    let tiles = map_of(&atlas, 4.0, (0..20).map(|number| solid([9, 7], numbered(number)))).tile_set().clone();
    let grids = [
        TileGrid::orthogonal([4.0; 2])?,
        TileGrid::isometric([4.0; 2])?.at([120.0, 0.0]),
        TileGrid::hexagonal([4.0; 2], 2.0, Stagger::OddColumns)?,
    ];
    for (grid, is_sorted) in grids.into_iter().flat_map(|grid| [(grid, false), (grid, true)]) {
        let new_layer = || {
            let mut layer = with_a_character(&atlas);
            is_sorted.then(|| layer.enable_y_sort(YSort::default()).unwrap());
            layer
        };
        let (mut map, mut layer) = (TileMap::new(grid, tiles.clone()), new_layer());
        fill(&mut map, 64, || Tile::new(random.u32(..20)));
        for _ in 0..10 {
            let corner = UVec2::new(random.u32(..220), random.u32(..220));
            map.set(map.cell_at(corner.as_vec2() + 9.0), Tile::new(random.u32(..20)))?;
            let whole = look(&mut map.clone(), &mut new_layer(), View::IDENTITY, [256, 256]);
            let part = look(&mut map, &mut layer, View::at(corner.as_vec2()), [32, 32]);
            assert_image(&part, &cropped(&whole, PixelRect::new(corner, [32, 32])), 0, format!("{grid:?}"));
        }
    }
    Ok(())
}

fn with_a_character(atlas: &Atlas) -> Layer {
    layer_of(atlas, [Sprite::rect([100.0, 100.0], [60.0, 60.0], WHITE)])
}

#[test]
fn only_what_is_in_view_becomes_sprites_and_a_still_map_costs_nothing() -> Result {
    let (atlas, mut canvas) = (Atlas::new(), Canvas::new(&private_gpu(), [8, 8]));
    let (mut map, mut layer) = (map_of(&atlas, 16.0, [solid([16, 16], RED)]), Layer::new(&atlas));
    let before = heap::live_bytes();
    fill(&mut map, 512, || Tile::new(0));
    assert!(heap::live_bytes() - before < 5 * 512 * 512);

    let view = Rect::from_corners([4000.0, 4000.0], [4320.0, 4180.0]);
    let mut frame = || map.show(&mut layer, view).map(|()| canvas.frame(&mut layer).upload_bytes).unwrap();
    (0..4).for_each(|_| _ = frame());
    assert_eq!(heap::allocations_outside_wgpu(|| assert_eq!(frame(), 0)), [""; 0]);
    assert!((20 * 12..2000).contains(&layer.len()), "{}", layer.len());

    let hit = Picker::in_layer_space().pick([4100.0, 4020.0], &layer)?.unwrap();
    assert_eq!(map.cell_of(hit.handle.unwrap()), Some(IVec2::new(256, 251)));
    assert_eq!(map.sprite_at([256, 251]), hit.handle);
    map.hide(&mut layer);
    assert!(layer.is_empty());
    Ok(())
}

#[test]
fn tiles_of_a_kind_are_in_step_whenever_they_come_into_view() -> Result {
    let atlas = Atlas::new();
    let (mut map, mut layer) = (map_of(&atlas, 2.0, COLORS.map(|color| solid([2, 2], color))), Layer::new(&atlas));
    let clip = Clip::new(map.tile_set().kinds().iter().map(|kind| kind.frame)).fps(10.0);
    let water = map.add_kind(TileKind::animated(clip));
    map.set([0, 0], water)?;
    map.set([900, 0], water)?;
    for (x, color) in [(0.0, RED), (0.0, GREEN), (1800.0, BLUE), (0.0, YELLOW), (0.0, RED)] {
        assert_filled(&look(&mut map, &mut layer, View::at([x, 0.0]), [2, 2]), color, 0, x);
        map.advance(Duration::from_millis(100));
    }
    assert!(map.set([0, 0], Tile::new(5)).is_err() && map.set([i32::MIN, 0], water).is_err());
    assert_eq!(map.get([0, 0]), water);
    Ok(())
}

/// A square of tiles of one pixel, in two colours.
fn dotted(side: i32) -> Result<(TileMap, Atlas)> {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let cells = atlas.add_grid(row(&[RED, GREEN]), Grid::new([1, 1]))?;
    let mut map = TileMap::new(TileGrid::orthogonal([1.0, 1.0])?, TileSet::from_frames(cells.frames()));
    (0..side * side).try_for_each(|cell| map.set([cell % side, cell / side], Tile::new(0)).map(drop))?;
    Ok((map, atlas))
}

#[test]
fn map_in_two_layers() -> Result {
    let ((mut map, atlas), all) = (dotted(16)?, Rect::new([0.0, 0.0], [16.0, 16.0]));
    let mut layers = [Layer::new(&atlas), Layer::new(&atlas)];
    for frame in 0..16 {
        map.set([frame, 0], Tile::new(1))?;
        for layer in &mut layers {
            map.show(layer, all)?;
            assert_eq!((layer.len(), map.cell_of(layer.handle(7_usize)?).is_some()), (256, true));
            assert_image(
                &draw([16, 16], layer),
                &boxes([16, 16], &[(0..16, 0..16, RED), (0..frame as u32 + 1, 0..1, GREEN)]),
                0,
                frame,
            );
        }
    }
    map.hide(&mut layers[0]);
    assert_eq!(layers.map(|layer| layer.len()), [0, 256]);
    Ok(())
}

#[test]
fn any_tile_whose_sprite_is_removed_comes_back() -> Result {
    let ((mut map, atlas), all) = (dotted(20)?, Rect::new([0.0, 0.0], [20.0, 20.0]));
    let mut layer = Layer::new(&atlas);
    for cell in [[0, 0], [5, 9], [19, 19]] {
        map.show(&mut layer, all)?;
        layer.remove(map.sprite_at(cell).ok_or("no sprite")?)?;
        map.show(&mut layer, all)?;
        assert_filled(&draw([20, 20], &mut layer), RED, 0, format!("{cell:?}"));
    }
    layer.clear();
    map.show(&mut layer, all)?;
    assert_eq!(layer.len(), 400);
    Ok(())
}

#[test]
fn tiles_get_the_same_indices_in_every_run() -> Result {
    let positions = || {
        let (mut map, atlas) = dotted(64)?;
        let mut layer = Layer::new(&atlas);
        map.show(&mut layer, Rect::from_corners(Vec2::NEG_INFINITY, Vec2::INFINITY))?;
        Result::<_>::Ok((layer.columns().positions.to_vec(), Vec::from_iter(map.tiles())))
    };
    assert!(positions()? == positions()?);
    Ok(())
}

#[test]
fn any_number_of_maps_can_be_shown_in_turn() -> Result {
    let ((map, atlas), all) = (dotted(1)?, Rect::new([0.0, 0.0], [1.0, 1.0]));
    let mut layer = layer_of(&atlas, [dot(1, BLUE)]);
    for mut map in std::iter::repeat_n(map.clone(), 33_000) {
        map.show(&mut layer, all)?;
        map.hide(&mut layer);
    }
    let [mut under, mut over] = [map.clone(), map];
    over.set([0, 0], Tile::new(1))?;
    [&mut under, &mut over].into_iter().try_for_each(|map| map.show(&mut layer, all))?;
    assert_image(&draw([2, 1], &mut layer), &row(&[GREEN, BLUE]), 0, "the later map in front");
    Ok(())
}

#[test]
fn player_after_level() -> Result {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    let mut level = Level::load(&atlas, concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/village/art/village.tmx"))?;
    for (number, layer) in (0..).zip(&mut level.layers) {
        layer.sprites.add(dot(0, numbered(number)))?;
    }
    let (top, mut player) = (numbered(level.layers.len() as u32 - 1), shapes([dot(0, MAGENTA)]));
    assert_filled(&draw([1, 1], (&mut level, &mut player)), MAGENTA, 0, "after it");
    assert_eq!(
        Picker::in_layer_space().pick([0.5, 0.5], (&level, &player))?.map(|hit| hit.layer),
        Some(level.layers.len())
    );
    assert_filled(&draw([1, 1], (&mut player, &mut level)), top, 0, "before it");
    player.set_order(0);
    assert_filled(&draw([1, 1], (&mut level, &mut player)), top, 0, "among its layers");
    Ok(())
}
