//! A map and its layers.

use spriggan_engine_core::{Color, Vec2, glam::IVec2};
use spriggan_source_file::xml::DEEPEST;

use super::{Element, Form, Reader, cells::blocks_of, element::LARGEST, properties};
use crate::{
    MapFault, Stagger,
    read::tiled::{
        geometry::{Geometry, Orientation},
        model::{Content, Layer, Map, Numbering},
    },
};

/// What a layer needs to know of its map.
#[derive(Clone, Copy)]
struct Around<'a> {
    numbering: &'a Numbering,
    size: IVec2,
    depth: usize,
}

impl Reader<'_, '_> {
    pub(super) fn map(&mut self, map: &Element<'_>) -> Result<Map, MapFault> {
        let size = IVec2::new(map.count("width")? as i32, map.count("height")? as i32);
        let (geometry, is_finite) = (geometry(map, size)?, map.flag("infinite")? != Some(true));
        if let Some(key) = ["width", "height"].into_iter().find(|key| is_finite && map.value(key).is_none()) {
            return Err(map.fault(format_args!("the map has no `{key}`")));
        }
        let numbering = self.numbering(map, "tilesets")?;
        Ok(Map {
            geometry,
            size: is_finite.then_some(size),
            background: map.color("backgroundcolor", self.warnings),
            parallax_origin: map.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
            properties: properties::of(map)?,
            layers: self.layers(map, Around { numbering: &numbering, size, depth: 0 })?,
            numbering,
        })
    }

    fn layers(&mut self, parent: &Element<'_>, around: Around<'_>) -> Result<Vec<Layer>, MapFault> {
        if around.depth > DEEPEST {
            return Err(parent.fault(format_args!("groups are nested over {DEEPEST} deep")));
        }
        let mut layers = Vec::new();
        for element in parent.children("*", "layers") {
            let name = || element.value("name").unwrap_or_default();
            let named = |fault: MapFault| match &*element.kind() {
                "group" => fault,
                _ => fault.within(format_args!("layer {:?}", name())),
            };
            match self.content(&element, around).map_err(named)? {
                Some(content) => layers.push(self.layer(&element, content).map_err(named)?),
                None if parent.member("layers").is_none() => {}
                None => self.warnings.push(format!("layer {:?} is of no known `type`, and is passed over", name())),
            }
        }
        Ok(layers)
    }

    /// `None` if it is no layer.
    fn content(&mut self, layer: &Element<'_>, around: Around<'_>) -> Result<Option<Content>, MapFault> {
        let has_cells = layer.member("data").or(layer.member("chunks")).is_some();
        Ok(Some(match if has_cells { "tilelayer".into() } else { layer.kind() }.as_ref() {
            "layer" | "tilelayer" => Content::Tiles {
                shift: layer.cell(["x", "y"])?,
                blocks: blocks_of(layer, around.size, self.files.budget())?,
            },
            "objectgroup" => Content::Objects {
                is_top_down: layer.value("draworder").is_none_or(|order| order != "index"),
                objects: self.objects(layer, Some(around.numbering))?,
            },
            "imagelayer" => Content::Picture {
                picture: self.picture(layer)?,
                repeats: [layer.flag("repeatx")? == Some(true), layer.flag("repeaty")? == Some(true)],
            },
            "group" => Content::Group(self.layers(layer, Around { depth: around.depth + 1, ..around })?),
            _ => return Ok(None),
        }))
    }

    fn layer(&mut self, layer: &Element<'_>, content: Content) -> Result<Layer, MapFault> {
        // Before 0.15, a picture's offset was its position. Tiled still takes it so, in XML alone.
        let is_old_picture = matches!(content, Content::Picture { .. })
            && layer.value("offsetx").is_none()
            && matches!(layer.form, Form::Xml(_));
        let offset = layer.pair(["offsetx", "offsety"], 0.0)?;
        let position = if is_old_picture { layer.pair(["x", "y"], 0.0)? } else { Vec2::ZERO };
        Ok(Layer {
            name: layer.text("name")?,
            class: layer.text("class")?,
            offset: offset + position,
            parallax: layer.pair(["parallaxx", "parallaxy"], 1.0)?,
            tint: layer.color("tintcolor", self.warnings).unwrap_or(Color::WHITE),
            opacity: layer.real("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            visible: layer.flag("visible")?.unwrap_or(true),
            blend_mode: layer.value("mode").unwrap_or_default().into_owned(),
            properties: properties::of(layer)?,
            content,
        })
    }
}

fn geometry(map: &Element<'_>, size: IVec2) -> Result<Geometry, MapFault> {
    let stagger = match (map.is("staggeraxis", "x"), map.is("staggerindex", "even")) {
        (false, false) => Stagger::OddRows,
        (false, true) => Stagger::EvenRows,
        (true, false) => Stagger::OddColumns,
        (true, true) => Stagger::EvenColumns,
    };
    let orientation = match map.value("orientation").as_deref() {
        Some("orthogonal") => Orientation::Orthogonal,
        Some("isometric") => Orientation::Isometric(size.y),
        Some("oblique") => Orientation::Oblique(map.pair(["skewx", "skewy"], 0.0)?),
        Some("staggered") => Orientation::Staggered(stagger),
        Some("hexagonal") => Orientation::Hexagonal(stagger, map.count("hexsidelength")? as i32),
        Some(other) => return Err(map.fault_in("orientation", format_args!("the orientation {other:?} is unknown"))),
        None => return Err(map.fault("the map has no `orientation`")),
    };
    let side = |key| map.whole(key, 1..=LARGEST)?.ok_or_else(|| map.fault(format_args!("the map has no `{key}`")));
    let order = map.value("renderorder").unwrap_or_default();
    let (cell, reversed) =
        (IVec2::new(side("tilewidth")?, side("tileheight")?), [order.starts_with("left-"), order.ends_with("-up")]);
    Geometry::new(orientation, cell, reversed).map_err(|error| map.place(error))
}
