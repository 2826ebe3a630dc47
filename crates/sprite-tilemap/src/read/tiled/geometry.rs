//! Where Tiled puts things.

use spriggan_engine_core::{Vec2, glam::IVec2};
use spriggan_sprite_2d::Rect;
use spriggan_sprite_store::{Flip, SpriteError};

use crate::{Stagger, Tile, TileGrid};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Orientation {
    Orthogonal,
    /// With the map's height in cells, which says where its top corner is.
    Isometric(i32),
    /// With its skew.
    Oblique(Vec2),
    Staggered(Stagger),
    /// With the length of a side.
    Hexagonal(Stagger, i32),
}

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub(super) grid: TileGrid,
    pub(super) orientation: Orientation,
}

impl Geometry {
    /// `reversed` says whether tiles overlap from right to left, and from the bottom up.
    pub(super) fn new(orientation: Orientation, cell: IVec2, reversed: [bool; 2]) -> Result<Self, SpriteError> {
        let (size, [x, y]) = (cell.as_vec2(), reversed);
        // The slanted parts of interlocking cells are cut down to whole pixels.
        let interlocking = |stagger, side: i32| {
            let is_flat = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
            let sides = side * if is_flat { IVec2::X } else { IVec2::Y };
            TileGrid::interlocking(((cell - sides) / 2 * 2 + sides).as_vec2(), side as f32, stagger)
        };
        let grid = match orientation {
            Orientation::Orthogonal => TileGrid::orthogonal(size)?.reversed(x, y),
            Orientation::Oblique(skew) => TileGrid::oblique(size, skew)?.reversed(x, y),
            Orientation::Isometric(height) => {
                TileGrid::isometric(size)?.at([(height as f32 - 1.0) * size.x / 2.0, 0.0])
            }
            Orientation::Staggered(stagger) => interlocking(stagger, 0)?,
            Orientation::Hexagonal(stagger, side) => interlocking(stagger, side)?,
        };
        Ok(Self { grid, orientation })
    }

    /// Isometric and oblique maps measure objects along their grids, the first in cell heights.
    pub(super) fn to_world(self, point: Vec2) -> Vec2 {
        let size = self.grid.cell_size();
        let Vec2 { x, y } = point / size.y;
        match self.orientation {
            Orientation::Isometric(_) => self.grid.origin() + Vec2::new(x - y + 1.0, x + y) * size / 2.0,
            Orientation::Oblique(skew) => point + skew * Vec2::new(y, point.x / size.x),
            _ => point,
        }
    }

    /// The steps that [`to_world`](Self::to_world) takes for a unit of x and of y, unless it leaves them alone.
    pub(super) fn slant(self) -> Option<[Vec2; 2]> {
        let size = self.grid.cell_size();
        match self.orientation {
            Orientation::Isometric(_) => Some([1.0, -1.0].map(|sign| Vec2::new(sign * size.x / size.y / 2.0, 0.5))),
            Orientation::Oblique(skew) => Some([Vec2::new(1.0, skew.y / size.x), Vec2::new(skew.x / size.y, 1.0)]),
            _ => None,
        }
    }

    /// That of a tile object whose tile set does not say.
    pub(super) fn pivot(self) -> Vec2 {
        Vec2::new(if matches!(self.orientation, Orientation::Isometric(_)) { 0.5 } else { 0.0 }, 1.0)
    }

    /// Among hexagons, two of a cell's flags are turns.
    pub(super) fn flagged(self, tile: Tile, [x, y, diagonal, third]: [bool; 4]) -> Tile {
        match self.orientation {
            Orientation::Hexagonal(..) => {
                tile.flipped(Flip { x, y, diagonal: false }).turned(u32::from(diagonal) + 2 * u32::from(third))
            }
            _ => tile.flipped(Flip { x, y, diagonal }),
        }
    }

    /// The box around a block of cells.
    pub(super) fn bounds_of(self, min: IVec2, size: IVec2) -> Rect {
        let max = min.saturating_add(size.max(IVec2::ONE) - 1);
        // The second line may be the one that is staggered.
        let lines = |min: i32, max: i32| [min, min.saturating_add(1).min(max), max];
        let cells = lines(min.y, max.y).into_iter().flat_map(|y| lines(min.x, max.x).map(|x| IVec2::new(x, y)));
        Rect::around(cells.flat_map(|cell| self.grid.bounds_of(cell).corners()))
    }
}
