//! The kinds of file that Spriggan reads itself.

use spriggan_engine_core::{Image, Resource};
use spriggan_source_file::Files;
use spriggan_sprite_atlas::{Atlas, AtlasError, FrameId, Grid, Sheet, SheetParts};
#[cfg(feature = "shader")]
use spriggan_sprite_shader::SpriteShader;
#[cfg(feature = "text")]
use spriggan_sprite_text::Font;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
use spriggan_sprite_tilemap::{Level, MapFile};

use crate::{Asset, Assets, error::Cause};

/// How one kind of art enters an atlas, changes in it, and leaves it.
struct InPlace<T, P> {
    add: fn(&Atlas, P) -> Result<T, AtlasError>,
    replace: fn(&Atlas, &T, P) -> Result<T, AtlasError>,
    remove: fn(&Atlas, &T) -> Result<(), AtlasError>,
}

const SHEET: InPlace<Sheet, SheetParts> =
    InPlace { add: Atlas::add_parts, replace: Atlas::replace_sheet, remove: Atlas::remove_sheet };

/// # Art that reloads in place
///
/// Its ids stay valid, so sprites show the new art at once and go on playing their clips. Once it has been taken, it stays
/// in the atlas until the program removes it.
impl Assets {
    /// A picture, as one frame.
    pub fn image(&mut self, name: &str) -> Asset<FrameId> {
        let kind = InPlace::<FrameId, Image> {
            add: |atlas, image| atlas.add_image(image),
            replace: |atlas, &frame, image| atlas.replace_image(frame, image).map(|()| frame),
            remove: |atlas, &frame| atlas.remove_image(frame),
        };
        self.load_in_place(name, |_, bytes, _| Ok(Image::decode(bytes)?), kind)
    }

    /// A picture of equal cells.
    pub fn grid(&mut self, name: &str, grid: Grid) -> Asset<Sheet> {
        self.load_in_place(name, move |_, bytes, _| Ok(SheetParts::grid(Image::decode(bytes)?, grid)?), SHEET)
    }

    /// A sheet in any format that is turned on, Aseprite's own files included. Take it again to get the names that a reload
    /// has added.
    #[cfg(feature = "sheet")]
    pub fn sheet(&mut self, name: &str) -> Asset<Sheet> {
        let read = |name: &str, bytes: &[u8], files: &mut Files<'_>| {
            Ok(spriggan_sprite_sheet::SheetFile::read(name, bytes, files)?.parts)
        };
        self.load_in_place(name, read, SHEET)
    }

    fn load_in_place<T: Clone + Resource, P: Resource>(
        &mut self,
        name: &str,
        read: impl Fn(&str, &[u8], &mut Files<'_>) -> Result<P, Cause> + Resource,
        InPlace { add, replace, remove }: InPlace<T, P>,
    ) -> Asset<T> {
        let (atlas, mut placed) = (self.atlas.clone(), None);
        self.load_in_steps(name, read, move |new, inbox| {
            let value = match &placed {
                Some(old) => replace(&atlas, old, new)?,
                None => {
                    let (value, atlas) = (add(&atlas, new)?, atlas.clone());
                    let added = value.clone();
                    inbox.undo = Some(Box::new(move || drop(remove(&atlas, &added))));
                    value
                }
            };
            inbox.latest = Some(placed.insert(value).clone());
            Ok(())
        })
    }
}

/// # Art that reloads as a new value
///
/// [Take](Asset::take) each version, and give it to whatever had the last. A level's or a font's pictures leave the atlas when
/// it is dropped.
impl Assets {
    /// The first level of a map. Give a later version to [`Level::replace_with`].
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub fn level(&mut self, name: &str) -> Asset<Level> {
        let atlas = self.atlas.clone();
        self.load_whole(name, move |name, bytes, files| {
            Ok(MapFile::read(&atlas, name, bytes, files)?.levels.swap_remove(0))
        })
    }

    /// Every level of a map, a world or a project, and its reader's warnings.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub fn map(&mut self, name: &str) -> Asset<MapFile> {
        let atlas = self.atlas.clone();
        self.load_whole(name, move |name, bytes, files| Ok(MapFile::read(&atlas, name, bytes, files)?))
    }

    /// A bitmap font. Give a later version to [`Labels::replace_font`](spriggan_sprite_text::Labels::replace_font).
    #[cfg(feature = "text")]
    pub fn font(&mut self, name: &str) -> Asset<Font> {
        let atlas = self.atlas.clone();
        self.load(name, move |bytes, files| Font::read_bitmap(&atlas, bytes, files))
    }

    /// A TrueType or OpenType font.
    #[cfg(feature = "truetype")]
    pub fn truetype(&mut self, name: &str, options: spriggan_sprite_text::TrueTypeOptions) -> Asset<Font> {
        let atlas = self.atlas.clone();
        self.load(name, move |bytes, _| Font::truetype(&atlas, [bytes.to_vec()], options))
    }

    /// A custom shader with no textures of its own, in UTF-8. Give a later version to `set_shader`, or to a batch's
    /// `replace_shader`.
    #[cfg(feature = "shader")]
    pub fn shader(&mut self, name: &str) -> Asset<SpriteShader> {
        self.load_whole(name, |_, bytes, _| Ok(SpriteShader::new(str::from_utf8(bytes)?)?))
    }
}
