//! Cocos property lists, formats 0 to 3. A turned frame is stored clockwise, its size is that before the turn, and its
//! offset is from centre to centre with +Y up.

mod binary;
mod plist;

use spriggan_engine_core::{PixelRect, UVec2, Vec2};
use spriggan_source_file::Text;
use spriggan_sprite_atlas::{AtlasFrame, Turn};

use self::plist::{Fault, Item};
use crate::{
    SheetFault, SheetFormat,
    description::{Description, PageRequest},
    number,
    polygon::Polygon,
};

pub(crate) fn parse_text(text: &Text<'_>) -> Result<Description, SheetFault> {
    let root = plist::from_xml(text)?;
    describe(&root).map_err(|(offset, message)| SheetFault::at(text, offset, message))?.ok_or(SheetFault::UnknownFormat)
}

pub(crate) fn parse_binary(bytes: &[u8]) -> Result<Description, SheetFault> {
    let described = binary::parse(bytes).and_then(|root| describe(&root));
    described.map_err(|(offset, message)| SheetFault::Corrupt { offset, message })?.ok_or(SheetFault::UnknownFormat)
}

/// `None` if it is a property list of some other kind.
fn describe(root: &Item) -> Result<Option<Description>, Fault> {
    let Some(frames) = root.get("frames") else { return Ok(None) };
    let mut description = Description::new(SheetFormat::Cocos);
    description.images.push(root.get("metadata").map(page).transpose()?.unwrap_or_default());
    for (number, (name, entry)) in frames.members()?.iter().enumerate() {
        let named = |(offset, message): Fault| (offset, format!("frame {name:?}: {message}"));
        description.parts.frames.push((name.clone(), frame(entry).map_err(named)?));
        description.polygons.extend(polygon(entry).map_err(named)?.map(|polygon| (number, polygon)));
        for alias in entry.get("aliases").map_or(&[][..], Item::elements) {
            description.parts.aliases.push((alias.text().map_err(named)?.to_owned(), number));
        }
    }
    Ok(Some(description))
}

fn page(metadata: &Item) -> Result<PageRequest, Fault> {
    let names =
        ["realTextureFileName", "textureFileName"].map(|key| metadata.get(key).and_then(|name| name.text().ok()));
    Ok(PageRequest {
        name: names.into_iter().flatten().find(|name| !name.trim().is_empty()).unwrap_or_default().to_owned(),
        declared_size: metadata.read("size", pair)?.map(|size| size.as_uvec2()),
        is_premultiplied: metadata.read("premultiplyAlpha", number::flag)? == Some(true),
        ..PageRequest::default()
    })
}

/// It goes by the keys that are there, since `format` is sometimes missing or wrong.
fn frame(entry: &Item) -> Result<AtlasFrame, Fault> {
    let either = |keys: [&str; 2]| Ok::<_, Fault>(entry.read(keys[0], pair)?.or(entry.read(keys[1], pair)?));
    let apart = |keys: [&str; 2]| {
        let (x, y) = (entry.read(keys[0], number::real)?, entry.read(keys[1], number::real)?);
        Ok::<_, Fault>(x.zip(y).map(|(x, y)| Vec2::new(x as f32, y as f32)))
    };
    let rect = entry.read("textureRect", rectangle)?.or(entry.read("frame", rectangle)?);
    let rect = rect.or(apart(["x", "y"])?.zip(apart(["width", "height"])?));
    let (origin, size) =
        rect.ok_or_else(|| entry.fault("it has no `frame`, `textureRect`, or `x`, `y`, `width` and `height`"))?;
    // Exporters disagree on whether `textureRect` has been turned.
    let size = entry.read("spriteSize", pair)?.unwrap_or(size);
    let source_size = either(["spriteSourceSize", "sourceSize"])?.or(apart(["originalWidth", "originalHeight"])?);
    let source_size = source_size.filter(|size| *size != Vec2::ZERO).map_or(size, Vec2::abs);
    let shift = either(["spriteOffset", "offset"])?.or(apart(["offsetX", "offsetY"])?).unwrap_or_default();

    // Old exporters round a half-pixel shift, and then the rectangle of colour says which way.
    let offset = (source_size - size) / 2.0 + shift * Vec2::new(1.0, -1.0);
    let colored = entry.read("sourceColorRect", rectangle)?.map(|(origin, _)| origin);
    let offset = colored.filter(|colored| (*colored - offset).abs().max_element() < 1.0).unwrap_or(offset);

    let pixels = |pair: Vec2| {
        let [x, y] = pair.to_array().map(|value| number::count(value.into()).map_err(|message| entry.fault(message)));
        Ok::<_, Fault>(UVec2::new(x?, y?))
    };
    let is_turned = entry.read("textureRotated", number::flag)?.or(entry.read("rotated", number::flag)?);
    let turn = if is_turned == Some(true) { Turn::Clockwise } else { Turn::Upright };
    let frame = AtlasFrame::new(PixelRect::new(pixels(origin)?, turn.apply(pixels(size)?))).turned(turn);
    let pivot = entry.read("anchor", pair)?.map_or(frame.pivot, |anchor| Vec2::new(anchor.x, 1.0 - anchor.y));
    Ok(frame.trimmed(pixels(source_size)?, offset).pivot(pivot))
}

fn polygon(entry: &Item) -> Result<Option<Polygon>, Fault> {
    let Some(corners) = entry.read("triangles", numbers)?.filter(|corners| !corners.is_empty()) else {
        return Ok(None);
    };
    let points = entry.read("verticesUV", numbers)?.unwrap_or_default();
    let points: Vec<_> = points.as_chunks().0.iter().copied().map(Vec2::from_array).collect();
    let corners: Vec<_> = corners.into_iter().map(|corner| corner as u32).collect();
    Polygon::new(&points, &corners).map(Some).map_err(|message| entry.fault(message))
}

/// Those of `{{1, 2}, {3, 4}}` or `1 2 3 4`.
fn numbers(text: &str) -> Result<Vec<f32>, String> {
    let words =
        text.split(|letter: char| "{},".contains(letter) || letter.is_whitespace()).filter(|word| !word.is_empty());
    words.map(|word| number::real(word).map(|number| number as f32)).collect()
}

fn pair(text: &str) -> Result<Vec2, String> {
    numbers(text)?.try_into().map(Vec2::from_array).map_err(|_| format!("{text:?} is not {{x, y}}"))
}

fn rectangle(text: &str) -> Result<(Vec2, Vec2), String> {
    let [x, y, width, height] =
        numbers(text)?.try_into().map_err(|_| format!("{text:?} is not {{{{x, y}}, {{w, h}}}}"))?;
    Ok((Vec2::new(x, y), Vec2::new(width, height)))
}
