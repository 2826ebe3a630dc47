use serde_json::{Value, json};
use spriggan::{
    Color, Result, Vec2,
    map::{Level, LevelLayer, MapFile, MapFormat, MapObject, Properties, Property, Shape},
};

use crate::output::{counted, inert, number_of, section};

pub(super) fn list(map: &MapFile, as_json: bool) -> Result<String> {
    if as_json {
        let levels: Value = map.levels.iter().map(level_json).collect();
        let listing = json!({ "format": map.format.feature(), "levels": levels, "warnings": map.warnings });
        return Ok(serde_json::to_string_pretty(&listing)?);
    }
    let mut text = match map.format {
        MapFormat::Ldtk => "LDtk project",
        _ if map.levels.iter().any(|level| !level.world.is_empty()) => "Tiled world",
        _ => "Tiled map",
    }
    .to_owned();
    for level in &map.levels {
        let (Vec2 { x, y }, size) = (level.bounds.min, level.bounds.size());
        let kinds = counted(level.tile_set.kinds().len(), "kind");
        text += &format!("\n\n{}: {}x{} at ({x}, {y}), {kinds} of tile", inert(&level.name), size.x, size.y);
        text += &section("layer", level.layers.iter().map(layer_row).collect());
        text += &section("object", level.objects().map(object_row).collect());
    }
    Ok(text + &section("warning", map.warnings.iter().map(|warning| (inert(warning), String::new())).collect()))
}

fn count_tiles(layer: &LevelLayer) -> usize {
    layer.tile_maps.iter().map(|map| map.tiles().count()).sum()
}

fn layer_row(layer: &LevelLayer) -> (String, String) {
    let path: Vec<_> = layer.groups.iter().chain([&layer.name]).map(inert).collect();
    let notes = [
        layer.tile_map().map(|_| counted(count_tiles(layer), "tile")),
        (!layer.objects.is_empty()).then(|| counted(layer.objects.len(), "object")),
        layer.picture.map(|_| "a picture".to_owned()),
        (layer.sprites.opacity() < 1.0).then(|| format!("opacity {}", layer.sprites.opacity())),
        (layer.parallax != Vec2::ONE).then(|| format!("parallax ({}, {})", layer.parallax.x, layer.parallax.y)),
        (layer.parallax_scale != 1.0).then(|| format!("scale {} (parallaxScaling)", layer.parallax_scale)),
        (!layer.sprites.is_visible()).then(|| "hidden".to_owned()),
    ];
    (path.join("/"), notes.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn object_row(object: &MapObject) -> (String, String) {
    let names = [&object.id, &object.name, &object.class].into_iter().filter(|name| !name.is_empty());
    let (shape, Vec2 { x, y }) = (shape_name(&object.shape), object.position);
    let properties = object.properties.iter().map(|(name, value)| format!(", {name} = {}", property_json(value)));
    let text = format!("{shape} at ({x}, {y}){}", properties.collect::<String>());
    (names.map(inert).collect::<Vec<_>>().join(" "), inert(text))
}

fn level_json(level: &Level) -> Value {
    json!({
        "name": level.name,
        "world": level.world,
        "depth": level.depth,
        "position": pair(level.bounds.min),
        "size": pair(level.bounds.size()),
        "background": level.background.map(color_json),
        "properties": properties_json(&level.properties),
        "layers": level.layers.iter().map(layer_json).collect::<Value>(),
    })
}

fn layer_json(layer: &LevelLayer) -> Value {
    json!({
        "name": layer.name,
        "groups": layer.groups,
        "class": layer.class,
        "visible": layer.sprites.is_visible(),
        "opacity": number_of(layer.sprites.opacity()),
        "parallax": pair(layer.parallax),
        "parallax_scale": number_of(layer.parallax_scale),
        "properties": properties_json(&layer.properties),
        "tiles": count_tiles(layer),
        "picture": layer.picture.is_some(),
        "objects": layer.objects.iter().map(object_json).collect::<Value>(),
    })
}

fn object_json(object: &MapObject) -> Value {
    json!({
        "id": object.id,
        "name": object.name,
        "class": object.class,
        "shape": shape_name(&object.shape),
        "position": pair(object.position),
        "size": pair(object.size),
        "picture": object.frame.is_some(),
        "properties": properties_json(&object.properties),
    })
}

fn properties_json(properties: &Properties) -> Value {
    properties.iter().map(|(name, value)| (name.clone(), property_json(value))).collect()
}

fn property_json(property: &Property) -> Value {
    match property {
        Property::Bool(flag) => json!(flag),
        Property::Int(number) => json!(number),
        Property::Float(number) => json!(number),
        Property::Color(color) => color_json(*color),
        Property::Point(point) => pair(*point),
        Property::List(items) => items.iter().map(property_json).collect(),
        Property::Class(members) => properties_json(members),
        other => json!(other.as_str()),
    }
}

fn color_json(Color { r, g, b, a }: Color) -> Value {
    format!("#{r:02x}{g:02x}{b:02x}{a:02x}").into()
}

fn pair(pair: Vec2) -> Value {
    pair.to_array().into_iter().map(number_of).collect()
}

fn shape_name(shape: &Shape) -> &'static str {
    match shape {
        Shape::Ellipse => "ellipse",
        Shape::Capsule => "capsule",
        Shape::Point => "point",
        Shape::Polygon(_) => "polygon",
        Shape::Polyline(_) => "polyline",
        Shape::Text(_) => "text",
        Shape::Tile(_) => "tile",
        _ => "rectangle",
    }
}
