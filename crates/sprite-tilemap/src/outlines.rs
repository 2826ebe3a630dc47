//! What is solid in a map, as outlines that shadows can be cast from.

use std::f32::consts::{PI, TAU};

use spriggan_engine_core::{
    Color, Vec2,
    glam::{Affine2, IVec2},
};
use spriggan_sprite_2d::{Contours, Rect};
use spriggan_sprite_atlas::Atlas;
use spriggan_sprite_store::SpriteError;

use crate::{LevelLayer, MapObject, Shape, Tile, TileGrid, TileKind, TileMap};

/// In a whole turn of an ellipse or of a capsule's ends.
const ROUND_SIDES: u32 = 24;
/// A corner this near to its tile's border, as a share of the tile, was meant to be on it.
const NEAR_BORDER: f32 = 1.0 / 50.0;

/// # Outlines
impl TileMap {
    /// The outlines of its cells that are not empty. Cells that touch are joined.
    ///
    /// # Errors
    ///
    /// Its grid is so large that a corner is not finite.
    pub fn solid_outlines(&self) -> Result<Contours, SpriteError> {
        self.outlines_where(|_, _| true)
    }

    /// The same, for the cells and tiles that `is_solid` chooses.
    ///
    /// # Errors
    ///
    /// As for [`solid_outlines`](Self::solid_outlines).
    pub fn outlines_where(&self, mut is_solid: impl FnMut(IVec2, Tile) -> bool) -> Result<Contours, SpriteError> {
        let cells = self.tiles().filter(|&(cell, tile)| is_solid(cell, tile)).map(|(cell, _)| cell);
        Contours::union(polygons_of(self.grid(), cells))
    }

    /// The outlines of the collision [shapes](crate::TileKind::shapes) of its tiles, flipped and turned with them. `atlas` has
    /// their pictures. A shape that has no inside, such as a point or an open line, is left out. A corner that is within a
    /// fiftieth of its tile from the border is put on it, so that shapes drawn by hand meet their neighbours.
    ///
    /// # Errors
    ///
    /// A tile's frame is not in `atlas`, or a shape is not finite.
    pub fn shape_outlines(&self, atlas: &Atlas) -> Result<Contours, SpriteError> {
        Contours::union(self.shapes(atlas, &mut |_| true)?)
    }

    fn shapes(&self, atlas: &Atlas, counts: &mut dyn FnMut(&TileKind) -> bool) -> Result<Vec<Vec<Vec2>>, SpriteError> {
        let mut polygons = Vec::new();
        for (cell, tile) in self.tiles() {
            let Some(kind) = self.tiles.kind(tile).filter(|kind| !kind.shapes.is_empty() && counts(kind)) else {
                continue;
            };
            let (own, size) = (atlas.frame(kind.frame)?.source_size.as_vec2(), kind.size_of(kind.frame, atlas)?);
            let parts = kind.sprite(tile, kind.frame, size, self.grid().foot_of(cell), Color::WHITE).into_parts();
            let (axes, pivot) = (parts.look.axes(), parts.pivot.get().unwrap_or_default());
            // Dividing the axes first keeps whole pixels whole, so that the shapes of neighbours meet.
            let [across, down] = [axes.x_axis / own.x, axes.y_axis / own.y];
            // Tiled measures along an isometric grid in heights of a cell, and puts its one cell at the picture's bottom left.
            let to_picture = kind.shape_grid.map_or(Affine2::IDENTITY, |cell| {
                let step = cell / cell.y / 2.0;
                Affine2::from_cols(step, step * Vec2::new(-1.0, 1.0), Vec2::new(cell.x / 2.0, own.y - cell.y))
            });
            let corner = parts.position - axes * pivot;
            let placed = |point: Vec2| corner + across * point.x + down * point.y;
            for shape in &kind.shapes {
                let mut points = polygon_of(shape, to_picture);
                if !matches!(shape.shape, Shape::Ellipse | Shape::Capsule) {
                    snap_to_borders(&mut points, own);
                }
                polygons.push(points.into_iter().map(placed).collect());
            }
        }
        Ok(polygons)
    }
}

/// # Outlines
impl LevelLayer {
    /// The outlines of its cells that have a tile, or in one of LDtk's `IntGrid` layers, a value.
    ///
    /// # Errors
    ///
    /// Its grid is so large that a corner is not finite.
    pub fn solid_outlines(&self) -> Result<Contours, SpriteError> {
        if self.values.0.is_empty() {
            let cells = |map| polygons_of(TileMap::grid(map), map.tiles().map(|(cell, _)| cell));
            return Contours::union(self.tile_maps.iter().flat_map(cells));
        }
        self.value_outlines(|value| value != 0)
    }

    /// The outlines of the cells of an `IntGrid` layer whose [values](Self::value) `is_solid` chooses.
    ///
    /// # Errors
    ///
    /// As for [`solid_outlines`](Self::solid_outlines).
    pub fn value_outlines(&self, mut is_solid: impl FnMut(u32) -> bool) -> Result<Contours, SpriteError> {
        let (values, width) = (&self.values.0, self.values.1.max(1));
        let solid = values.iter().enumerate().filter(|&(_, &value)| is_solid(value));
        let cells = solid.map(|(index, _)| IVec2::new((index % width) as i32, (index / width) as i32));
        Contours::union(self.tile_map().map(|map| polygons_of(map.grid(), cells)).unwrap_or_default())
    }

    /// The [outlines of the collision shapes](TileMap::shape_outlines) of its tiles.
    ///
    /// # Errors
    ///
    /// A shape is not finite.
    pub fn shape_outlines(&self) -> Result<Contours, SpriteError> {
        self.shape_outlines_where(|_| true)
    }

    /// The same, for the kinds of tile that `counts` chooses.
    ///
    /// # Errors
    ///
    /// A shape is not finite.
    pub fn shape_outlines_where(&self, mut counts: impl FnMut(&TileKind) -> bool) -> Result<Contours, SpriteError> {
        let shapes = self.tile_maps.iter().map(|map| map.shapes(self.sprites.atlas(), &mut counts));
        Contours::union(shapes.collect::<Result<Vec<_>, _>>()?.into_iter().flatten())
    }
}

/// Square cells that follow one another in a row become one rectangle, which leaves far less to join.
fn polygons_of(grid: &TileGrid, cells: impl Iterator<Item = IVec2>) -> Vec<Vec<Vec2>> {
    let (mut polygons, mut last) = (Vec::<Vec<Vec2>>::new(), None);
    for cell in cells {
        let corners = grid.corners_of(cell);
        match polygons.last_mut().filter(|_| grid.has_straight_rows() && last == Some(cell - IVec2::X)) {
            Some(run) => run[1..3].copy_from_slice(&corners[1..3]),
            None => polygons.push(corners),
        }
        last = Some(cell);
    }
    polygons
}

fn snap_to_borders(points: &mut [Vec2], tile: Vec2) {
    // A thin shape along a border must not be flattened onto it.
    let reach = (tile * NEAR_BORDER).min(Rect::around(points.iter().copied()).size() / 4.0);
    for point in points {
        let border = (*point / tile).round() * tile;
        *point = Vec2::select((*point - border).abs().cmple(reach), border, *point);
    }
}

fn polygon_of(object: &MapObject, to_picture: Affine2) -> Vec<Vec2> {
    let bounds = Rect::new(-object.pivot * object.size, object.size);
    let (center, half) = (bounds.center(), bounds.size() / 2.0);
    let points = match &object.shape {
        Shape::Rectangle | Shape::Tile(_) => bounds.corners().into(),
        Shape::Ellipse => (0..ROUND_SIDES)
            .map(|side| center + half * Vec2::from_angle(TAU * side as f32 / ROUND_SIDES as f32))
            .collect(),
        Shape::Capsule => {
            let (radius, steps) = (half.min_element(), ROUND_SIDES / 2);
            let along = if half.x > half.y { Vec2::X } else { Vec2::Y };
            let end = |sign: f32| {
                let arc = (0..=steps).map(move |step| Vec2::from_angle(PI * (step as f32 / steps as f32 - 0.5)));
                arc.map(move |turn| center + sign * (half - radius + radius * along.rotate(turn)))
            };
            end(1.0).chain(end(-1.0)).collect()
        }
        Shape::Polygon(points) => points.clone(),
        _ => Vec::new(),
    };
    let (position, turn) = (to_picture.transform_point2(object.position), Vec2::from_angle(object.rotation));
    points.into_iter().map(|point| position + turn.rotate(to_picture.transform_vector2(point))).collect()
}
