//! Objects, and the templates that they start from.

use std::rc::Rc;

use spriggan_engine_core::Vec2;
use spriggan_source_file::{json, xml};

use super::{
    Element, Expected, Form, Reader,
    cells::gid_of,
    element::{real, whole},
    properties,
};
use crate::{
    MapFault, MapObject, Shape,
    read::{
        cost,
        tiled::model::{Numbering, Object, ObjectTile},
    },
};

impl Reader<'_, '_> {
    /// Without a `numbering` they are the shapes on a tile. Those show no tiles, so files cannot lead in a circle.
    pub(super) fn objects(
        &mut self,
        group: &Element<'_>,
        numbering: Option<&Numbering>,
    ) -> Result<Vec<Object>, MapFault> {
        let object = |element: Element<'_>| {
            let base = match element.text("template")? {
                name if name.is_empty() => blank(),
                name => {
                    let template = self.template(&element, &name, numbering.is_some())?;
                    self.files.budget().spend(cost::of_object(&template.described))?;
                    Object::clone(&template)
                }
            };
            overlay(base, &element, numbering)
        };
        group.children("object", "objects").into_iter().map(object).collect()
    }

    fn template(&mut self, user: &Element<'_>, name: &str, with_tile: bool) -> Result<Rc<Object>, MapFault> {
        let key = (self.files.locate(name).map_err(|error| user.place(error))?, with_tile);
        if let Some(known) = self.templates.get(&key) {
            return Ok(Rc::clone(known));
        }
        let template = self.open(user, &key.0, Expected("template", &["object"]), |this, root| {
            let numbering = with_tile.then(|| this.numbering(root, "tileset")).transpose()?;
            overlay(blank(), &root.child("object").ok_or_else(|| root.fault("it has no object"))?, numbering.as_ref())
        })?;
        Ok(Rc::clone(self.templates.entry(key).or_insert(template.into())))
    }
}

fn blank() -> Object {
    Object { described: MapObject { visible: true, ..MapObject::default() }, tile: None, opacity: 1.0 }
}

/// What `element` says replaces what `object` has.
fn overlay(mut object: Object, element: &Element<'_>, numbering: Option<&Numbering>) -> Result<Object, MapFault> {
    let own = &mut object.described;
    // Before 0.11 objects had no ids, and some games have put words there.
    own.id = element.checked(element.value("id").unwrap_or("0".into()))?;
    own.id = whole(&own.id).map_or(own.id.clone(), |id| id.to_string());
    for (kept, given) in [(&mut own.name, element.text("name")?), (&mut own.class, element.class()?)] {
        if !given.is_empty() {
            *kept = given;
        }
    }
    own.position = element.pair(["x", "y"], 0.0)?;
    let size = element.pair(["width", "height"], 0.0)?;
    if size.min_element() > 0.0 || own.size == Vec2::ZERO {
        own.size = size;
    }
    own.rotation = element.real("rotation")?.map_or(own.rotation, f32::to_radians);
    own.visible = element.flag("visible")?.unwrap_or(own.visible);
    if let Some(shape) = shape(element)? {
        own.shape = shape;
    }
    own.properties.extend(properties::of(element)?);
    object.opacity = element.real("opacity")?.unwrap_or(object.opacity).clamp(0.0, 1.0);

    let gid = gid_of(element)?;
    if let Some(numbering) = numbering.filter(|_| gid.number() != 0) {
        // Like a tile that its set lacks, this is only warned of.
        let (set, id) =
            numbering.find(gid).map_or_else(|_| (Rc::default(), gid.number()), |(set, id)| (Rc::clone(set), id));
        object.tile = Some(ObjectTile { set, id, gid });
    }
    Ok(object)
}

fn shape(object: &Element<'_>) -> Result<Option<Shape>, MapFault> {
    if let Some(text) = object.child("text") {
        return Ok(Some(Shape::Text(match text.form {
            Form::Xml(node) => text.checked(xml::content(node))?,
            Form::Json(_) => text.text("text")?,
        })));
    }
    if let Some(points) = points(object, "polygon")? {
        return Ok(Some(Shape::Polygon(points)));
    }
    if let Some(points) = points(object, "polyline")? {
        return Ok(Some(Shape::Polyline(points)));
    }
    let is_marked =
        |name| object.child(name).is_some() || object.member(name).is_some_and(|flag| flag.source() == "true");
    let marks = [("point", Shape::Point), ("ellipse", Shape::Ellipse), ("capsule", Shape::Capsule)];
    Ok(marks.into_iter().find(|(name, _)| is_marked(name)).map(|(_, shape)| shape))
}

fn points(object: &Element<'_>, name: &str) -> Result<Option<Vec<Vec2>>, MapFault> {
    if let Form::Json(_) = object.form {
        let listed = || object.children("", name).iter().map(|point| point.pair(["x", "y"], 0.0)).collect();
        return object.member(name).is_some_and(json::Node::is_array).then(listed).transpose();
    }
    let Some(shape) = object.child(name) else { return Ok(None) };
    let point = |text: &str| {
        let point = text.split_once(',').and_then(|(x, y)| Some(Vec2::new(real(x)?, real(y)?)));
        point.ok_or_else(|| shape.fault(format_args!("{text:?} is not a point, such as 3,4")))
    };
    shape.value("points").unwrap_or_default().split_whitespace().map(point).collect::<Result<_, _>>().map(Some)
}
