use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
};

use spriggan::Result;

/// Text from a file, with nothing left in it that a terminal would obey.
pub(crate) fn inert(text: impl Display) -> String {
    let escape = |letter: char| if letter.is_control() { letter.escape_debug().collect() } else { letter.to_string() };
    text.to_string().chars().map(escape).collect()
}

/// A line on stderr.
pub(crate) fn report(kind: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{kind}: {}", inert(message));
}

/// A reader that has heard enough, such as `head`, is no error.
pub(crate) fn print(text: &str) -> Result {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A heading that counts its rows, and those in two columns.
pub(crate) fn section(noun: &str, rows: Vec<(String, String)>) -> String {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).min(40);
    let heading = format!("\n\n{}", counted(rows.len(), noun));
    rows.into_iter().fold(heading, |text, (name, rest)| text + "\n  " + format!("{name:width$}  {rest}").trim_end())
}

/// With the digits that an `f32` has, and no sign on zero.
pub(crate) fn number_of(value: f32) -> serde_json::Value {
    (value + 0.0).to_string().parse().unwrap_or(serde_json::Value::Null)
}
