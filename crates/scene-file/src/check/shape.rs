//! Holds a file against the schema. A general validator would say that a component matches none of its choices; this
//! one goes by the component's `type`, and names the key.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;
use serde_json::Value;

use super::{Json, Report, Spot};
use crate::{SCHEMA, refusal::suggestion};

#[cfg(test)]
pub(crate) const KEYWORDS: [&str; 14] = [
    "type",
    "const",
    "enum",
    "oneOf",
    "properties",
    "additionalProperties",
    "required",
    "items",
    "minItems",
    "maxItems",
    "minLength",
    "minimum",
    "maximum",
    "exclusiveMinimum",
];

/// Well inside an `f32`, so that sums and reciprocals are too.
const LARGEST: f64 = 1e30;

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Rule {
    r#type: String,
    r#const: Option<Value>,
    r#enum: Vec<String>,
    one_of: Vec<Self>,
    /// No object may have any others.
    properties: BTreeMap<String, Self>,
    required: Vec<String>,
    items: Option<Box<Self>>,
    min_items: usize,
    max_items: Option<usize>,
    min_length: usize,
    minimum: Option<f64>,
    maximum: Option<f64>,
    exclusive_minimum: Option<f64>,
}

pub(super) fn check(root: &Spot<'_, '_>, report: &mut Report<'_>) {
    static RULE: LazyLock<Rule> = LazyLock::new(|| serde_json::from_str(SCHEMA).unwrap_or_default());
    RULE.check(root, report);
}

impl Rule {
    fn check(&self, at: &Spot<'_, '_>, report: &mut Report<'_>) {
        let wanted = if self.one_of.is_empty() { &*self.r#type } else { "object" };
        let fault = match (wanted, at.value) {
            ("object", Json::Object(_)) if !self.one_of.is_empty() => return self.check_choice(at, report),
            ("object", Json::Object(_)) => return self.check_object(at, report),
            ("array", Json::List(items)) => {
                self.items.iter().for_each(|rule| at.items().for_each(|item| rule.check(&item, report)));
                self.fault_of_count(items.len())
            }
            ("string", Json::Text(text)) => self.fault_of_text(text),
            ("number" | "integer", Json::Number(number)) => self.fault_of_number(*number),
            ("boolean", Json::Bool(_)) => None,
            (_, found) => Some(format!("this must be {}, not {}", in_words(wanted), in_words(type_of(found)))),
        };
        fault.into_iter().for_each(|fault| report.invalid(at, fault));
    }

    fn check_choice(&self, at: &Spot<'_, '_>, report: &mut Report<'_>) {
        let (tag, tags) = (at.key("type"), self.one_of.iter().filter_map(Self::tag));
        match self.one_of.iter().find(|choice| choice.tag() == tag.text()) {
            Some(choice) => choice.check(at, report),
            None => report.invalid(&tag, not_among(tag.text(), tags)),
        }
    }

    fn tag(&self) -> Option<&str> {
        self.properties.get("type")?.r#const.as_ref()?.as_str()
    }

    fn check_object(&self, at: &Spot<'_, '_>, report: &mut Report<'_>) {
        for key in self.required.iter().filter(|&key| at.value.get(key).is_none()) {
            report.invalid(&at.key(key), "this key is required");
        }
        for alike in at.value.entries().chunk_by(|a, b| a.0 == b.0) {
            let key = &*alike[0].0;
            if alike.len() > 1 {
                report.invalid(&at.key(key), "this key is given more than once");
            }
            if let Some(rule) = self.properties.get(key) {
                rule.check(&at.key(key), report);
                continue;
            }
            let known = self.properties.keys().map(String::as_str);
            let hint = Some(suggestion(key, known.clone())).filter(|hint| !hint.is_empty());
            let hint = hint.unwrap_or_else(|| format!("; the keys here are {}", known.collect::<Vec<_>>().join(", ")));
            report.invalid(&at.key(key), format_args!("this key is unknown{hint}"));
        }
    }

    fn fault_of_count(&self, count: usize) -> Option<String> {
        match self.max_items {
            Some(exactly) => (count != exactly).then(|| format!("this must have {exactly} items, not {count}")),
            None => (count < self.min_items).then(|| "this must not be empty".into()),
        }
    }

    fn fault_of_text(&self, text: &str) -> Option<String> {
        if !self.r#enum.is_empty() && !self.r#enum.iter().any(|choice| choice == text) {
            return Some(not_among(Some(text), self.r#enum.iter().map(String::as_str)));
        }
        (text.len() < self.min_length).then(|| "this must not be empty".into())
    }

    fn fault_of_number(&self, number: f64) -> Option<String> {
        let wanted = match (self.minimum, self.maximum, self.exclusive_minimum, &self.r#const) {
            (.., Some(only)) if only.as_f64() != Some(number) => only.to_string(),
            (Some(min), Some(max), ..) if !(min..=max).contains(&number) => format!("from {min} to {max}"),
            (Some(min), ..) if number < min => format!("at least {min}"),
            (_, _, Some(min), _) if number < min + LARGEST.recip() => format!("above {min}"),
            _ if number.abs() > LARGEST => format!("within {LARGEST:e} of zero"),
            _ if self.r#type == "integer" && number.fract() != 0.0 => "whole".into(),
            _ => return None,
        };
        Some(format!("this must be {wanted}, not {}", format!("{number:?}").trim_end_matches(".0")))
    }
}

fn not_among<'a>(given: Option<&str>, choices: impl Iterator<Item = &'a str> + Clone) -> String {
    let hint = given.map(|given| suggestion(given, choices.clone())).unwrap_or_default();
    format!("this must be one of {}{hint}", choices.map(|choice| format!("{choice:?}")).collect::<Vec<_>>().join(", "))
}

fn type_of(value: &Json<'_>) -> &'static str {
    match value {
        Json::Null => "null",
        Json::Bool(_) => "boolean",
        Json::Number(_) => "number",
        Json::Text(_) => "string",
        Json::List(_) => "array",
        Json::Object(_) => "object",
    }
}

fn in_words(kind: &str) -> &str {
    match kind {
        "boolean" => "true or false",
        "number" | "integer" => "a number",
        "string" => "a string",
        "array" => "a list",
        "object" => "an object",
        other => other,
    }
}
