//! Starling and Sparrow XML, and TexturePacker's generic XML, which has the same root. In both, a turned frame is stored
//! clockwise and its rectangle gives the size after the turn.

use spriggan_engine_core::{PixelRect, UVec2, Vec2};
use spriggan_source_file::{
    Text,
    xml::{self, Node},
};
use spriggan_sprite_atlas::{AtlasFrame, Turn};

use crate::{
    SheetFault, SheetFormat,
    description::{Description, PageRequest},
    number,
};

/// The attributes of a frame in one of the two dialects.
struct Dialect {
    name: &'static str,
    size: [&'static str; 2],
    turned: &'static str,
    offset: [&'static str; 2],
    /// Starling says where the picture is from what was kept.
    offset_sign: f32,
    source_size: [&'static str; 2],
    pivot: [&'static str; 2],
    pivot_is_in_pixels: bool,
}

const STARLING: Dialect = Dialect {
    name: "name",
    size: ["width", "height"],
    turned: "rotated",
    offset: ["frameX", "frameY"],
    offset_sign: -1.0,
    source_size: ["frameWidth", "frameHeight"],
    pivot: ["pivotX", "pivotY"],
    pivot_is_in_pixels: true,
};

const GENERIC: Dialect = Dialect {
    name: "n",
    size: ["w", "h"],
    turned: "r",
    offset: ["oX", "oY"],
    offset_sign: 1.0,
    source_size: ["oW", "oH"],
    pivot: ["pX", "pY"],
    pivot_is_in_pixels: false,
};

pub(crate) fn parse(text: &mut Text<'_>) -> Result<Description, SheetFault> {
    let was_mended = xml::mend(text);
    let document = xml::parse(text).map_err(SheetFault::malformed)?;
    let (root, mut description) = (document.root_element(), Description::new(SheetFormat::Starling));
    if was_mended {
        description.warn("it has a bare `&` or `<` in a name, which is taken as it stands".to_owned());
    }
    let placed = |node, message| SheetFault::at(text, xml::offset_of(text, node), message);
    description.images.push(page(root).map_err(|message| placed(root, message))?);

    let (mut inherited, mut rounded) = (None::<(String, Vec2)>, Vec::new());
    for node in root.children().filter(Node::is_element) {
        let dialect = match node.tag_name().name() {
            "SubTexture" => &STARLING,
            "sprite" => &GENERIC,
            other => {
                description.warn(format!("a <{other}> is not a frame, and is passed over"));
                continue;
            }
        };
        let name =
            node.attribute(dialect.name).ok_or_else(|| placed(node, format!("a frame has no `{}`", dialect.name)))?;
        let name = &*xml::restored(name);
        let read =
            Element(node).frame(dialect).map_err(|message| placed(node, format!("frame {name:?}: {message}")))?;
        rounded.extend(read.was_rounded.then(|| name.to_owned()));

        // Adobe writes a pivot on a symbol's first frame only.
        let symbol = name.len().checked_sub(4).and_then(|length| name.split_at_checked(length));
        let symbol = symbol.filter(|(_, digits)| digits.bytes().all(|byte| byte.is_ascii_digit())).map(|split| split.0);
        let own = read.pivot_in_pixels;
        let pivot =
            own.or(inherited.take().filter(|(earlier, _)| Some(earlier.as_str()) == symbol).map(|(_, pivot)| pivot));
        inherited = pivot.and_then(|pivot| Some((symbol?.to_owned(), pivot)));
        let size = read.frame.source_size.max(UVec2::ONE).as_vec2();
        description
            .parts
            .frames
            .push((name.to_owned(), pivot.map_or(read.frame, |pivot| read.frame.pivot(pivot / size))));
    }
    if let Some(first) = rounded.first() {
        description
            .warn(format!("{} frames lie between pixels and are rounded, the first being {first:?}", rounded.len()));
    }
    Ok(description)
}

fn page(root: Node<'_, '_>) -> Result<PageRequest, String> {
    Ok(PageRequest {
        name: xml::restored(root.attribute("imagePath").unwrap_or_default()).into_owned(),
        declared_size: Element(root).pair(["width", "height"])?.map(|size| size.as_uvec2()),
        scale: Element(root).get("scale", number::real)?.map(|scale| scale as f32),
        ..PageRequest::default()
    })
}

struct Read {
    frame: AtlasFrame,
    pivot_in_pixels: Option<Vec2>,
    was_rounded: bool,
}

struct Element<'a, 'b>(Node<'a, 'b>);

impl Element<'_, '_> {
    fn frame(&self, dialect: &Dialect) -> Result<Read, String> {
        let needed = |names: [&str; 2]| self.pair(names)?.ok_or(format!("it has no `{}`", names[0]));
        let (origin, size) = (needed(["x", "y"])?, needed(dialect.size)?);
        let source_size = self.pair(dialect.source_size)?.filter(|size| *size != Vec2::ZERO);
        if origin.min(size).min(source_size.unwrap_or_default()).min_element() < 0.0 {
            return Err("its place or size is negative".to_owned());
        }
        for mirror in ["flipX", "flipY"] {
            if self.get(mirror, number::flag)? == Some(true) {
                return Err(format!("`{mirror}` is not supported: export it as it is to be shown"));
            }
        }
        let turn = if self.get(dialect.turned, number::flag)? == Some(true) { Turn::Clockwise } else { Turn::Upright };
        let mut frame =
            AtlasFrame::new(PixelRect::new(origin.round().as_uvec2(), size.round().as_uvec2())).turned(turn);
        let offset = self.either(dialect.offset)?.map_or(Vec2::ZERO, |offset| offset * dialect.offset_sign + 0.0);
        frame = frame.trimmed(source_size.map_or(frame.source_size, |size| size.round().as_uvec2()), offset);

        let pivot = self.either(dialect.pivot)?;
        frame.pivot = pivot.filter(|_| !dialect.pivot_is_in_pixels).unwrap_or(frame.pivot);
        let was_rounded = origin != origin.round() || size != size.round();
        Ok(Read { frame, pivot_in_pixels: pivot.filter(|_| dialect.pivot_is_in_pixels), was_rounded })
    }

    /// Two that go together.
    fn pair(&self, names: [&str; 2]) -> Result<Option<Vec2>, String> {
        match names.map(|name| self.0.has_attribute(name)) {
            [true, false] | [false, true] => Err(format!("it has only one of `{}` and `{}`", names[0], names[1])),
            _ => self.either(names),
        }
    }

    /// Two of which one may be left out, as zero.
    fn either(&self, names: [&str; 2]) -> Result<Option<Vec2>, String> {
        let (x, y) = (self.get(names[0], number::real)?, self.get(names[1], number::real)?);
        Ok(x.or(y).map(|_| Vec2::new(x.unwrap_or(0.0) as f32, y.unwrap_or(0.0) as f32)))
    }

    fn get<T>(&self, name: &str, read: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
        self.0.attribute(name).map(read).transpose().map_err(|message| format!("`{name}`: {message}"))
    }
}
