use std::{
    fmt::Display,
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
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

/// Call it for all the outputs before writing any.
pub(crate) fn check_inputs_survive<'a>(outputs: impl IntoIterator<Item = &'a PathBuf>, inputs: &[PathBuf]) -> Result {
    let inputs: std::collections::HashSet<_> = inputs.iter().filter_map(|input| fs::canonicalize(input).ok()).collect();
    match outputs.into_iter().find(|output| fs::canonicalize(output).is_ok_and(|real| inputs.contains(&real))) {
        Some(output) => {
            Err(format!("{} is an input, and would be overwritten: choose another output", output.display()).into())
        }
        None => Ok(()),
    }
}

/// Makes its folders first.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    Ok(written.map_err(|error| format!("{}: {error}", path.display()))?)
}
