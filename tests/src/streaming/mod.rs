//! Art that comes and goes.

mod companions;
mod levels;
mod loading;
mod memory;
mod random_changes;
mod removal;
mod replacement;
mod targets;

use std::time::Duration;

use spriggan::{AtlasError, AtlasFrame, DrawError, GpuError, Packer, SheetParts, SpriteError, Turn, map::MapFile};

use crate::support::*;

/// Like [`solid`], and quick enough for hundreds of megabytes.
fn flat(size: [u32; 2], color: Color) -> Image {
    Image::from_rgba(size, [color.r, color.g, color.b, color.a].repeat((size[0] * size[1]) as usize)).unwrap()
}

/// A pixel of the top row for each frame.
fn swatches(atlas: &Atlas, frames: impl IntoIterator<Item = FrameId>) -> Layer {
    layer_of(atlas, frames.into_iter().zip(0..).map(|(frame, x)| dot(x, WHITE).frame(frame)))
}

/// The first pixels of the top row.
fn colors(canvas: &mut Canvas, layer: &mut Layer) -> Vec<Color> {
    canvas.draw(&mut *layer).pixels()[..layer.len()].to_vec()
}

fn page_count(atlas: &Atlas) -> usize {
    atlas.contents().pages().iter().filter(|page| page.size() != UVec2::ZERO).count()
}

fn is_removed<T>(outcome: Result<T, SpriteError>) -> bool {
    matches!(outcome, Err(SpriteError::Atlas(AtlasError::RemovedFrame)))
}

/// Named pictures on one page, in a row with a magenta margin, each turned as `turn` says.
fn packed(pictures: &[(&str, &Image)], margin: u32, turn: Turn) -> SheetParts {
    let (mut corner, mut stored, mut frames) = (UVec2::splat(margin), Vec::new(), Vec::new());
    for (name, picture) in pictures {
        let rect = PixelRect::new(corner, turn.apply(picture.size()));
        stored.push((rect, turned(picture, turn)));
        frames.push((*name, AtlasFrame::new(rect).turned(turn)));
        corner.x = rect.end().x + margin;
    }
    let size = stored.iter().fold(UVec2::ONE, |size, (rect, _)| size.max(rect.end() + margin));
    let color_at = |at: UVec2| stored.iter().find_map(|(rect, image)| image.pixel(at.checked_sub(rect.origin)?));
    SheetParts::new([paint(size, |x, y| color_at(UVec2::new(x, y)).unwrap_or(MAGENTA))], frames)
}

/// A Tiled map of one row of 4x4 tiles from `tiles.png`, of which the first is animated, and a tile object below it.
fn map_text(cells: &[u32]) -> String {
    let (width, cells) = (cells.len(), cells.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="1" tilewidth="4" tileheight="4">
          <tileset firstgid="1" name="tiles" tilewidth="4" tileheight="4"><image source="tiles.png"/>
            <tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
          </tileset>
          <layer name="ground" width="{width}" height="1"><data encoding="csv">{cells}</data></layer>
          <objectgroup name="things"><object id="1" gid="1" x="0" y="8" width="4" height="4"/></objectgroup>
        </map>"#
    )
}

fn tiles_of(colors: &[Color]) -> Image {
    paint([4 * colors.len() as u32, 4], |x, _| colors[x as usize / 4])
}

fn level_of(atlas: &Atlas, cells: &[u32], tiles: &Image) -> Level {
    let mut files = Files::from_fn(|_| Ok::<_, &str>(tiles.clone()));
    MapFile::read(atlas, "level.tmx", map_text(cells).as_bytes(), &mut files).unwrap().levels.remove(0)
}

const EVERYWHERE: Rect = Rect { min: Vec2::ZERO, max: Vec2::splat(1000.0) };
