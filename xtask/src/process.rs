//! Runs other programs, with errors that name the command.

use std::{
    iter,
    process::{Command, Stdio},
};

use crate::Result;

pub(crate) trait CommandExt {
    /// Runs it to the end. It is an error if it fails.
    fn run(&mut self) -> Result;
    /// Runs it and returns its standard output. Its standard error goes to ours.
    fn read_bytes(&mut self) -> Result<Vec<u8>>;
    /// The same, as text.
    fn read(&mut self) -> Result<String> {
        Ok(String::from_utf8(self.read_bytes()?)?)
    }
}

impl CommandExt for Command {
    fn run(&mut self) -> Result {
        self.stdout(Stdio::inherit()).read_bytes().map(drop)
    }

    fn read_bytes(&mut self) -> Result<Vec<u8>> {
        match self.stdin(Stdio::inherit()).stderr(Stdio::inherit()).output() {
            Ok(output) if output.status.success() => Ok(output.stdout),
            Ok(output) => Err(format!("`{}` failed ({})", spelled_out(self), output.status).into()),
            Err(error) => Err(format!("`{}` could not start: {error}", spelled_out(self)).into()),
        }
    }
}

fn spelled_out(command: &Command) -> String {
    let words = iter::once(command.get_program()).chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
