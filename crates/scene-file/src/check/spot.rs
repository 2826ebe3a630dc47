use std::fmt;

use serde_json::Value;

use super::Json;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// A value of the file, and the way to it. One that is missing is null, and so is all inside it, which lets a rule
/// pass over whatever the schema has already refused.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot<'a, 'v> {
    pub(super) value: &'v Json<'v>,
    from: Option<(&'a Self, Step<'a>)>,
}

impl<'v> Spot<'_, 'v> {
    pub(super) fn root(value: &'v Json<'v>) -> Self {
        Self { value, from: None }
    }

    pub(super) fn key<'a>(&'a self, key: &'a str) -> Spot<'a, 'v> {
        Spot { value: &self.value[key], from: Some((self, Step::Key(key))) }
    }

    pub(super) fn index(&self, index: usize) -> Spot<'_, 'v> {
        Spot { value: &self.value[index], from: Some((self, Step::Index(index))) }
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Spot<'_, 'v>> {
        (0..self.value.items().len()).map(|index| self.index(index))
    }

    pub(super) fn text(&self) -> Option<&'v str> {
        self.value.text()
    }

    /// Those of a list's items, for a suggestion, in the file's order.
    pub(super) fn names(&self) -> impl Iterator<Item = &'v str> + use<'v> {
        self.value.items().iter().filter_map(|item| item["name"].text())
    }

    /// From the root.
    pub(super) fn steps(&self) -> Vec<Step<'_>> {
        let mut steps: Vec<_> =
            std::iter::successors(self.from, |(before, _)| before.from).map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }
}

impl fmt::Display for Spot<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |key: &str| key.starts_with(char::is_alphabetic) && key.chars().all(char::is_alphanumeric);
        f.write_str("$")?;
        self.steps().into_iter().try_for_each(|step| match step {
            Step::Key(key) if is_plain(key) => write!(f, ".{key}"),
            Step::Key(key) => write!(f, "[{}]", Value::from(key)),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}
