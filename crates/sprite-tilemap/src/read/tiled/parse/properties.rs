//! Custom properties. One whose value is not of its type is kept as the text that it is.

use spriggan_source_file::{json, xml};

use super::element::{Element, Form, color, flag, whole};
use crate::{MapFault, Properties, Property};

pub(super) fn of(owner: &Element<'_>) -> Result<Properties, MapFault> {
    nested(owner, 0)
}

fn nested(owner: &Element<'_>, depth: usize) -> Result<Properties, MapFault> {
    let listed = match (&owner.form, owner.member("properties")) {
        (Form::Xml(_), _) => {
            owner.children("properties", "").iter().flat_map(|list| list.children("property", "")).collect()
        }
        (_, Some(values)) if values.is_object() => return by_name(owner, values, owner.member("propertytypes"), depth),
        _ => owner.children("", "properties"),
    };
    listed.iter().map(|property| Ok((property.text("name")?, value_of(property, depth)?))).collect()
}

/// Before 1.2 the values are one object and their types another. The members of a class have only the first.
pub(super) fn by_name<'a>(
    owner: &Element<'a>,
    values: json::Node<'a>,
    kinds: Option<json::Node<'a>>,
    depth: usize,
) -> Result<Properties, MapFault> {
    let kinds: std::collections::HashMap<_, _> = kinds.into_iter().flat_map(json::Node::members).collect();
    let property = |(name, value): (String, _)| {
        let kind = kinds.get(&name).and_then(|kind| kind.text()).unwrap_or_default();
        Ok((owner.checked(name)?, of_json(owner, &kind, value, depth)?))
    };
    values.members().into_iter().map(property).collect()
}

/// That of a property, or of an item in a list.
fn value_of(property: &Element<'_>, depth: usize) -> Result<Property, MapFault> {
    let kind = property.value("type").unwrap_or_default();
    let Form::Xml(node) = property.form else {
        return property.member("value").map_or(Ok(Property::Null), |value| of_json(property, &kind, value, depth));
    };
    Ok(match &*kind {
        "list" => Property::List(
            property.children("item", "").iter().map(|item| value_of(item, depth)).collect::<Result<_, _>>()?,
        ),
        _ if kind == "class" || property.child("properties").is_some() => Property::Class(nested(property, depth)?),
        // Text of several lines is the element's content.
        _ => {
            let lines = || Some(xml::content(node)).filter(|text| !text.trim().is_empty()).unwrap_or_default();
            typed(&kind, property.checked(property.value("value").map_or_else(lines, Into::into))?)
        }
    })
}

fn of_json<'a>(owner: &Element<'a>, kind: &str, value: json::Node<'a>, depth: usize) -> Result<Property, MapFault> {
    if depth > xml::DEEPEST {
        return Err(owner.fault(format_args!("a property is nested over {} deep", xml::DEEPEST)));
    }
    if value.is_object() {
        return Ok(Property::Class(by_name(owner, value, None, depth + 1)?));
    }
    if value.is_array() {
        // A list's items have types, unless it is a member of a class.
        let item = |item: json::Node<'a>| match Some(owner.of_json(item)).filter(|_| kind == "list" && item.is_object())
        {
            Some(typed) => value_of(&typed, depth + 1),
            None => of_json(owner, "", item, depth + 1),
        };
        return Ok(Property::List(value.elements().into_iter().map(item).collect::<Result<_, _>>()?));
    }
    let Some(text) = value.text() else { return Ok(Property::Null) };
    let kind = match &*text {
        _ if !kind.is_empty() || value.is_string() => kind,
        "true" | "false" => "bool",
        number if number.parse::<i64>().is_ok() => "int",
        _ => "float",
    };
    Ok(typed(kind, owner.checked(text)?))
}

fn typed(kind: &str, text: String) -> Property {
    let is_unset = text.trim().is_empty();
    let number = if is_unset { "0" } else { text.trim() };
    let converted = match kind {
        "bool" => flag(number).map(Property::Bool),
        "int" => whole(number).map(Property::Int),
        "float" => number.parse().ok().map(Property::Float),
        "color" if is_unset => Some(Property::Null),
        "color" => color(&text).map(Property::Color),
        "object" => whole(number).map(|id| if id == 0 { Property::Null } else { Property::Object(id.to_string()) }),
        "file" => return Property::File(text),
        _ => None,
    };
    converted.unwrap_or(Property::Text(text))
}
