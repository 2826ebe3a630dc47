//! Tiled's JSON says the same as its XML, and mostly in the same words. Rewriting it as that leaves one reader for both,
//! and lets a map in either name tile sets and templates in the other.

use std::fmt::Write;

use serde_json::{Map, Value};

use crate::MapFault;

type Object = Map<String, Value>;

pub(super) fn to_xml(text: &str) -> Result<String, MapFault> {
    let root: Object = serde_json::from_str(text).map_err(MapFault::invalid)?;
    let tag = ["layers", "object"].into_iter().zip(["map", "template"]).find(|(key, _)| root.contains_key(*key));
    let mut xml = Xml::default();
    xml.element(tag.map_or("tileset", |(_, tag)| tag), &root);
    Ok(xml.0)
}

#[derive(Default)]
struct Xml(String);

fn objects(list: Option<&Value>) -> impl Iterator<Item = &Object> {
    list.into_iter()
        .flat_map(|list| list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice))
        .filter_map(Value::as_object)
}

impl Xml {
    fn element(&mut self, tag: &str, object: &Object) {
        let is_attribute = |key: &str| match key {
            "properties" | "data" | "image" | "text" | "point" | "ellipse" | "capsule" => false,
            "type" => matches!(tag, "object" | "tile"),
            _ => key.bytes().all(|letter| letter.is_ascii_lowercase()) && !key.is_empty() && !key.starts_with("xml"),
        };
        self.open(tag, object.iter().map(|(key, value)| (key.as_str(), value)).filter(|(key, _)| is_attribute(key)));
        self.properties(object.get("properties"));
        self.image(object);
        for (key, tag) in [
            ("tileoffset", "tileoffset"),
            ("tilesets", "tileset"),
            ("tileset", "tileset"),
            ("tiles", "tile"),
            ("objectgroup", "objectgroup"),
            ("objects", "object"),
            ("object", "object"),
        ] {
            objects(object.get(key)).for_each(|child| self.element(tag, child));
        }
        for layer in objects(object.get("layers")) {
            let kind = layer
                .get("type")
                .and_then(Value::as_str)
                .filter(|kind| ["objectgroup", "imagelayer", "group"].contains(kind));
            self.element(kind.unwrap_or("layer"), layer);
        }
        if let Some(frames) = object.get("animation") {
            self.open("animation", []);
            objects(Some(frames)).for_each(|frame| self.element("frame", frame));
            self.close("animation");
        }
        match tag {
            "layer" => self.data(object),
            "chunk" => self.cells(object.get("data")),
            "object" => self.shape(object),
            _ => {}
        }
        self.close(tag);
    }

    fn image(&mut self, owner: &Object) {
        if owner.get("image").and_then(Value::as_str).is_some_and(|source| !source.is_empty()) {
            let names = [
                ("source", "image"),
                ("width", "imagewidth"),
                ("height", "imageheight"),
                ("trans", "transparentcolor"),
            ];
            self.open("image", names.into_iter().filter_map(|(name, key)| Some((name, owner.get(key)?))));
            self.close("image");
        }
    }

    fn data(&mut self, layer: &Object) {
        let csv = Value::from("csv");
        let compression = layer.get("compression").map(|compression| ("compression", compression));
        self.open("data", compression.into_iter().chain([("encoding", layer.get("encoding").unwrap_or(&csv))]));
        objects(layer.get("chunks")).for_each(|chunk| self.element("chunk", chunk));
        self.cells(layer.get("data"));
        self.close("data");
    }

    fn cells(&mut self, data: Option<&Value>) {
        for value in data.into_iter().flat_map(|data| data.as_array().map_or(std::slice::from_ref(data), Vec::as_slice))
        {
            self.value(value);
            self.0.push(if value.is_string() { ' ' } else { ',' });
        }
    }

    fn shape(&mut self, object: &Object) {
        for tag in
            ["point", "ellipse", "capsule"].into_iter().filter(|&tag| object.get(tag) == Some(&Value::Bool(true)))
        {
            self.element(tag, &Object::new());
        }
        for (tag, points) in
            ["polygon", "polyline"].into_iter().filter_map(|tag| Some((tag, object.get(tag)?.as_array()?)))
        {
            let points: Vec<_> = points.iter().map(|point| format!("{},{}", point["x"], point["y"])).collect();
            self.open(tag, [("points", &Value::from(points.join(" ")))]);
            self.close(tag);
        }
        if let Some(text) = object.get("text") {
            self.open("text", []);
            self.value(&text["text"]);
            self.close("text");
        }
    }

    /// Old files, and the members of a class, have an object where new files have a list.
    fn properties(&mut self, properties: Option<&Value>) {
        let Some(properties) = properties else { return };
        self.open("properties", []);
        match properties {
            Value::Object(members) => {
                members.iter().for_each(|(name, value)| self.property("property", &name.as_str().into(), None, value));
            }
            list => list
                .as_array()
                .into_iter()
                .flatten()
                .for_each(|each| self.property("property", &each["name"], each["type"].as_str(), &each["value"])),
        }
        self.close("properties");
    }

    fn property(&mut self, tag: &str, name: &Value, kind: Option<&str>, value: &Value) {
        let kind = Value::from(kind.unwrap_or(match value {
            Value::Bool(_) => "bool",
            Value::Number(number) if number.is_i64() => "int",
            Value::Number(_) => "float",
            Value::Object(_) => "class",
            Value::Array(_) => "list",
            _ => "string",
        }));
        let flag = value.as_bool().map(|flag| Value::from(flag.to_string()));
        self.open(tag, [("name", name), ("type", &kind), ("value", flag.as_ref().unwrap_or(value))]);
        match value {
            Value::Object(_) => self.properties(Some(value)),
            Value::Array(items) => items.iter().for_each(|item| {
                self.property("item", &Value::Null, item["type"].as_str(), item.get("value").unwrap_or(item));
            }),
            _ => {}
        }
        self.close(tag);
    }

    fn open<'a>(&mut self, tag: &str, attributes: impl IntoIterator<Item = (&'a str, &'a Value)>) {
        let _ = write!(self.0, "<{tag}");
        for (name, value) in
            attributes.into_iter().filter(|(_, value)| !(value.is_null() || value.is_array() || value.is_object()))
        {
            let _ = write!(self.0, " {name}=\"");
            self.value(value);
            self.0.push('"');
        }
        self.0.push('>');
    }

    fn close(&mut self, tag: &str) {
        let _ = write!(self.0, "</{tag}>");
    }

    fn value(&mut self, value: &Value) {
        let _ = match value {
            Value::Bool(flag) => write!(self.0, "{}", u8::from(*flag)),
            Value::Number(number) => write!(self.0, "{}", number.as_f64().unwrap_or_default()),
            Value::String(text) => text.chars().try_for_each(|letter| match letter {
                '<' | '>' | '&' | '"' | '\n' | '\r' | '\t' => write!(self.0, "&#{};", u32::from(letter)),
                ..' ' | '\u{fffe}' | '\u{ffff}' => self.0.write_char(char::REPLACEMENT_CHARACTER),
                _ => self.0.write_char(letter),
            }),
            _ => self.0.write_char('?'),
        };
    }
}
