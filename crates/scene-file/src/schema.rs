//! Generates `scene.schema.json`.

use schemars::{Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::Value;

use crate::format::SceneData;

/// A key that may be left out may not be null, a number is a number, and a comment's line breaks mean nothing.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    for key in ["type", "enum"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| !choice.is_null() && choice != "null");
        }
    }
    if let Some([only]) = schema.get("type").and_then(Value::as_array).map(Vec::as_slice) {
        schema.insert("type".into(), only.clone());
    }
    if let Some(Value::Array(mut or_null)) = schema.remove("anyOf")
        && let Value::Object(present) = or_null.swap_remove(0)
    {
        present.into_iter().for_each(|(key, value)| _ = schema.ensure_object().entry(key).or_insert(value));
    }
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = text.replace('\n', " ");
    }
}

#[test]
fn the_shipped_schema_is_that_of_the_types() {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let schema = settings.with_transform(RecursiveTransform(tidy)).into_generator().into_root_schema_for::<SceneData>();
    let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    if std::env::var_os("SPRIGGAN_WRITE_SCHEMA").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/scene.schema.json"), &text).unwrap();
    }
    assert!(text.lines().eq(crate::SCHEMA.lines()), "the schema is stale: run this test with SPRIGGAN_WRITE_SCHEMA=1");
}

#[test]
fn the_check_knows_every_keyword_of_the_schema() {
    let mut schema: Schema = serde_json::from_str(crate::SCHEMA).unwrap();
    let mut check = |schema: &mut Schema| {
        for keyword in schema.as_object().into_iter().flat_map(|object| object.keys()) {
            let is_remark = ["$schema", "title", "description", "default"].contains(&keyword.as_str());
            assert!(is_remark || crate::check::KEYWORDS.contains(&keyword.as_str()), "{keyword}");
        }
    };
    schemars::transform::Transform::transform(&mut RecursiveTransform(&mut check), &mut schema);
}
