//! WGSL has one namespace, so a shader's own names get a prefix before it joins Spriggan's module. No name that a later
//! version adds can then collide with one that a program already uses.

use crate::{
    ShaderError,
    dialect::Dialect,
    tokens::{Token, tokens},
};

pub(crate) const PREFIX: &str = "user_";

/// A shader's text, with its own names prefixed.
pub(crate) struct Namespaced {
    pub(crate) text: String,
    /// Where `fn fragment` is named in the original.
    pub(crate) entry_offset: usize,
    /// Whether it has the name of its dialect's [`optional`](Dialect::optional) input anywhere.
    pub(crate) mentions_optional: bool,
    /// The type of the second argument of `fn fragment`, if it has one.
    #[cfg(feature = "params")]
    pub(crate) params_type: Option<String>,
    /// It stops in the middle of a declaration, so a parser runs on into whatever follows.
    pub(crate) is_unfinished: bool,
    /// Where each prefix is in `text`.
    prefixes: Vec<usize>,
}

impl Namespaced {
    /// `provided` are further names of the shader's own, which Spriggan declares for it.
    pub(crate) fn new(source: &str, provided: &[String], dialect: &Dialect) -> Result<Self, ShaderError> {
        let tokens = tokens(source).map_err(|offset| ShaderError::at(source, offset, "this comment never ends"))?;
        let declared = declarations(source, &tokens)?;
        let entry = declared.iter().find(|name| name.text == "fragment");
        let entry = entry.ok_or_else(|| ShaderError::at(source, 0, dialect.wrong_entry))?;

        let (mut text, mut prefixes, mut copied, mut in_struct) = (String::new(), Vec::new(), 0, false);
        for (index, token) in tokens.iter().enumerate() {
            let [before, after] =
                [index.wrapping_sub(1), index + 1].map(|i| tokens.get(i).map_or("", |token| token.text));
            in_struct = token.text == "struct" || (in_struct && token.text != "}");
            let is_member_or_attribute = matches!(before, "." | "@") || (in_struct && after == ":");
            let is_own =
                declared.iter().any(|name| name.text == token.text) || provided.iter().any(|name| name == token.text);
            // A local that already has the prefix gets another, so that it cannot capture a renamed use.
            if (is_own || token.text.starts_with(PREFIX)) && !is_member_or_attribute {
                text.push_str(&source[copied..token.offset]);
                prefixes.push(text.len());
                text.push_str(PREFIX);
                copied = token.offset;
            }
        }
        text.push_str(&source[copied..]);
        text.push('\n');
        let mentions_optional = tokens.iter().any(|token| token.text == dialect.optional);
        let is_unfinished = tokens.last().is_some_and(|last| last.depth > 0 || !matches!(last.text, "}" | ";"));
        Ok(Self {
            text,
            entry_offset: entry.offset,
            mentions_optional,
            #[cfg(feature = "params")]
            params_type: second_argument(&tokens, entry.offset),
            is_unfinished,
            prefixes,
        })
    }

    /// Where an offset of `text` was in the original.
    pub(crate) fn original_offset(&self, offset: usize) -> usize {
        offset.saturating_sub(PREFIX.len() * self.prefixes.partition_point(|&prefix| prefix < offset))
    }
}

/// A message of naga's, with the names as the shader has them. `str::replace` would add a kilobyte to the program.
pub(crate) fn without_prefixes(message: &str) -> String {
    let (mut plain, mut rest) = (String::new(), message.chars());
    loop {
        rest = rest.as_str().strip_prefix(PREFIX).map_or(rest, str::chars);
        let Some(next) = rest.next() else { return plain };
        plain.push(next);
    }
}

/// The type of the second argument of the function that is named at `offset`.
#[cfg(feature = "params")]
fn second_argument(tokens: &[Token<'_>], offset: usize) -> Option<String> {
    let signature = tokens.iter().skip_while(|token| token.offset < offset).take_while(|token| token.text != ")");
    signature.skip_while(|token| token.text != ",").nth(3).map(|token| token.text.to_owned())
}

/// The names declared outside any function.
fn declarations<'a>(source: &str, tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, ShaderError> {
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.depth == 0) {
        match token.text {
            "fn" | "const" | "struct" | "alias" => names.extend(tokens.get(index + 1)),
            "@" | "var" | "override" | "enable" | "requires" | "diagnostic" => {
                let message = "a custom shader can declare only functions, constants, structs and aliases";
                return Err(ShaderError::at(source, token.offset, message));
            }
            _ => {}
        }
    }
    Ok(names)
}
