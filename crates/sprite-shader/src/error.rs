/// Why a custom shader, or a value for one, was refused.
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
    /// A parameter cannot be given that value. It keeps the one that it had.
    #[cfg(feature = "params")]
    #[error("the parameter {name:?} {problem}")]
    Param {
        /// The name that was given.
        name: String,
        /// What is wrong.
        problem: String,
    },
}

impl ShaderError {
    /// A mistake `offset` bytes into `source`.
    pub(crate) fn at(source: &str, offset: usize, message: impl Into<String>) -> Self {
        let (mut line, mut column) = (1, 1);
        for (_, character) in source.char_indices().take_while(|&(start, _)| start < offset) {
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        Self::Wgsl { line, column, message: message.into() }
    }
}
