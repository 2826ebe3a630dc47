use serde_json::Value;

use crate::output::counted;

/// A heading that counts its rows, and those in two columns.
pub(super) fn section(noun: &str, rows: Vec<(String, String)>) -> String {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(40);
    let heading = format!("\n\n{}", counted(rows.len(), noun));
    rows.into_iter().fold(heading, |text, (name, rest)| text + "\n  " + format!("{name:width$}  {rest}").trim_end())
}

/// With the digits that an `f32` has, and no sign on zero.
pub(super) fn number_of(value: f32) -> Value {
    (value + 0.0).to_string().parse().unwrap_or(Value::Null)
}
