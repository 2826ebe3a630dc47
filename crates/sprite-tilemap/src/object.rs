use spriggan_engine_core::Vec2;
use spriggan_sprite_atlas::FrameId;
use spriggan_sprite_handle::Handle;
use spriggan_sprite_store::Sprite;

use crate::{Properties, Tile};

/// Something that was placed on a map: one of Tiled's objects, or one of LDtk's entities.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// What the editor knows it by.
    pub id: String,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, or in LDtk the identifier of its definition.
    pub class: String,
    /// Where its pivot is in the world.
    pub position: Vec2,
    /// Its width and height. On an isometric or oblique map these, and the points of a shape that is no tile, are along the grid.
    pub size: Vec2,
    /// Its pivot, in fractions of its size from its top left.
    pub pivot: Vec2,
    /// Its rotation about that, in radians, clockwise.
    pub rotation: f32,
    /// Whether the editor shows it.
    pub visible: bool,
    /// What it is.
    pub shape: Shape,
    /// Its properties, or its fields.
    pub properties: Properties,
    /// For a tile, its sprite in its layer's [`sprites`](crate::LevelLayer::sprites). Nothing else is drawn.
    pub sprite: Option<Handle>,
    /// The tile that the editor shows for it, with its borders if it is a nine-slice.
    pub frame: Option<FrameId>,
    /// For one of LDtk's entities, that tile as the editor fits it to its size, placed in the world: one sprite, or up to
    /// nine for a nine-slice. They are in no layer, since a game usually makes its own things of entities.
    pub picture: Vec<Sprite>,
}

/// The outline of a [`MapObject`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// All of its size.
    #[default]
    Rectangle,
    /// Inside its size.
    Ellipse,
    /// Inside its size, with round ends.
    Capsule,
    /// Only its position.
    Point,
    /// Through these points, from its position, and back to the first.
    Polygon(Vec<Vec2>),
    /// The same, but open.
    Polyline(Vec<Vec2>),
    /// Text, for the game to make a label of.
    Text(String),
    /// A tile of its level's tile set.
    Tile(Tile),
}
