use fastrand::Rng;
use spriggan_engine_core::Vec2;
use spriggan_sprite_store::Flip;

use super::*;

const STAGGERS: [Stagger; 4] = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

#[test]
fn a_tile_keeps_its_number_flips_and_turn() {
    let flip = Flip { x: true, y: false, diagonal: true };
    let tile = Tile::new(70_000).turned(11).flipped(Flip::Y).flipped(flip);
    assert_eq!((tile.number(), tile.flip(), tile.sixths(), size_of::<Tile>()), (Some(70_000), flip, 5, 4));
    assert_eq!(Tile::EMPTY.flipped(flip).turned(1), Tile::EMPTY);
}

#[test]
fn every_point_is_inside_the_outline_of_its_cell() {
    let (size, mut rng) = (Vec2::new(60.0, 38.0), Rng::with_seed(1));
    // Each with the half-lengths of its level and its upright sides.
    let mut grids = vec![(TileGrid::orthogonal(size), size / 2.0), (TileGrid::isometric(size), Vec2::ZERO)];
    for (stagger, flat) in STAGGERS.into_iter().zip([Vec2::Y, Vec2::Y, Vec2::X, Vec2::X]) {
        grids.extend([
            (TileGrid::staggered(size, stagger), Vec2::ZERO),
            (TileGrid::hexagonal(size, 20.0, stagger), flat * 10.0),
        ]);
    }
    for (grid, flats) in grids {
        let (grid, half) = (grid.unwrap().at([7.0, -3.0]), size / 2.0);
        for _ in 0..2000 {
            let point = (Vec2::new(rng.f32(), rng.f32()) - 0.5) * 900.0;
            let cell = grid.cell_at(point);
            let from_center = (point - grid.center_of(cell)).abs();
            let (top, side) = (Vec2::new(flats.x, half.y), Vec2::new(half.x, flats.y));
            let is_inside = from_center.cmple(half + 0.01).all() && (side - top).perp_dot(from_center - top) <= 0.5;
            assert!(is_inside && grid.cell_at(grid.center_of(cell)) == cell, "{point} in {cell} of {grid:?}");
        }
    }
}

#[test]
fn a_grid_with_no_area_is_refused() {
    assert!(TileGrid::orthogonal([0.0, 4.0]).is_err() && TileGrid::isometric([f32::NAN, 4.0]).is_err());
    assert!(TileGrid::hexagonal([8.0, 4.0], 5.0, Stagger::OddRows).is_err());
}
