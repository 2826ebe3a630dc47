/// Why a custom shader was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShaderError {
    /// The WGSL is wrong.
    #[error("line {line}, column {column}: {message}")]
    Wgsl {
        /// The line of the text that was given, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
        /// What is wrong there.
        message: String,
    },
    /// One of its textures is.
    #[error("the texture {name:?} {problem}")]
    Texture {
        /// The name that it was given.
        name: String,
        /// What is wrong with it.
        problem: &'static str,
    },
}

impl ShaderError {
    /// A mistake `offset` bytes into `source`.
    pub(crate) fn at(source: &str, offset: usize, message: impl Into<String>) -> Self {
        let before = &source[..source.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let (line, column) = (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1);
        Self::Wgsl { line, column, message: message.into() }
    }
}
