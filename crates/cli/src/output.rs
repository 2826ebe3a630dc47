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
