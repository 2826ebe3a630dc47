//! Where Tiled puts things.

use spriggan_engine_core::{UVec2, Vec2, glam::IVec2};
use spriggan_sprite_2d::Rect;
use tiled::{Orientation, RenderOrder, StaggerAxis, StaggerIndex};

use crate::{MapFault, Stagger, TileGrid};

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub(super) grid: TileGrid,
    pub(super) orientation: Orientation,
}

impl Geometry {
    pub(super) fn of(map: &tiled::Map) -> Result<Self, MapFault> {
        let cell = UVec2::new(map.tile_width, map.tile_height);
        let stagger = match (map.stagger_axis, map.stagger_index) {
            (StaggerAxis::Y, StaggerIndex::Odd) => Stagger::OddRows,
            (StaggerAxis::Y, StaggerIndex::Even) => Stagger::EvenRows,
            (StaggerAxis::X, StaggerIndex::Odd) => Stagger::OddColumns,
            (StaggerAxis::X, StaggerIndex::Even) => Stagger::EvenColumns,
        };
        // Interlocking cells are cut down to whole halves.
        let (even, side) = ((cell / 2 * 2).as_vec2(), map.hex_side_length.unwrap_or(0) as f32);
        let grid = match map.orientation {
            Orientation::Orthogonal => TileGrid::orthogonal(cell.as_vec2())?.reversed(
                matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp),
                matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
            ),
            Orientation::Isometric => {
                TileGrid::isometric(cell.as_vec2())?.at([(map.height as f32 - 1.0) * cell.x as f32 / 2.0, 0.0])
            }
            Orientation::Staggered => TileGrid::staggered(even, stagger)?,
            Orientation::Hexagonal => TileGrid::hexagonal(even, side, stagger)?,
            other => return Err(MapFault::invalid(format!("{other} maps are not supported"))),
        };
        Ok(Self { grid, orientation: map.orientation })
    }

    /// An isometric map measures objects along its grid, in cell heights.
    pub(super) fn to_world(self, point: Vec2) -> Vec2 {
        let size = self.grid.cell_size();
        let Vec2 { x, y } = point / size.y;
        match self.orientation {
            Orientation::Isometric => self.grid.origin() + Vec2::new(x - y + 1.0, x + y) * size / 2.0,
            _ => point,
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
