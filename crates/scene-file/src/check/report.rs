use std::{
    collections::{HashMap, hash_map::Entry},
    fmt::Display,
};

use super::{Json, Spot, spot::Step};
use crate::{Code, Refusal, Refused, Warning, format::parse_color};

pub(super) struct Report<'v> {
    entities: &'v Json<'v>,
    /// Each with the number of its entity.
    refusals: Vec<(Option<usize>, Refusal)>,
    warnings: Vec<Warning>,
}

impl<'v> Report<'v> {
    pub(super) fn new(document: &'v Json<'v>) -> Self {
        Self { entities: &document["entities"], refusals: Vec::new(), warnings: Vec::new() }
    }

    /// Refuses with the code that has no more to say than whether the fault is in a sprite.
    pub(super) fn invalid(&mut self, at: &Spot<'_, '_>, message: impl Display) {
        let is_in_sprite = match at.steps()[..] {
            [Step::Key("entities"), Step::Index(entity), Step::Key("components"), Step::Index(component), ..] => {
                self.entities[entity]["components"][component]["type"].text() == Some("sprite")
            }
            _ => false,
        };
        self.refuse(if is_in_sprite { Code::SpriteInvalid } else { Code::SceneInvalid }, at, message);
    }

    pub(super) fn refuse(&mut self, code: Code, at: &Spot<'_, '_>, message: impl Display) {
        let (number, entity) = self.entity_at(at);
        self.refusals.push((number, Refusal { code, entity, path: at.to_string(), message: message.to_string() }));
    }

    pub(super) fn warn(&mut self, at: &Spot<'_, '_>, message: impl Display) {
        self.warnings.push(Warning {
            entity: self.entity_at(at).1,
            path: at.to_string(),
            message: message.to_string(),
        });
    }

    pub(super) fn check_color(&mut self, color: &Spot<'_, '_>) {
        if let Some(text) = color.text().filter(|text| parse_color(text).is_none()) {
            self.warn(color, format_args!("{text:?} is not #RRGGBB or #RGB, so it is left out"));
        }
    }

    /// The number of each item of a list by its `name`. A name that is used again is refused.
    pub(super) fn numbers_by_name<'n>(&mut self, list: &Spot<'_, 'n>) -> HashMap<&'n str, usize> {
        let mut numbers = HashMap::new();
        for (number, item) in list.items().enumerate() {
            let name = item.key("name");
            match name.text().map(|text| numbers.entry(text)) {
                Some(Entry::Vacant(entry)) => _ = entry.insert(number),
                Some(Entry::Occupied(first)) => {
                    self.invalid(&name, format_args!("{} has this name already", list.index(*first.get())));
                }
                None => {}
            }
        }
        numbers
    }

    fn entity_at(&self, at: &Spot<'_, '_>) -> (Option<usize>, Option<String>) {
        let [Step::Key("entities"), Step::Index(number), ..] = at.steps()[..] else { return (None, None) };
        (Some(number), self.entities[number]["name"].text().map(str::to_owned))
    }

    pub(super) fn finish(&mut self) -> Result<Vec<Warning>, Refused> {
        self.refusals.sort_by_key(|(entity, _)| *entity);
        let refusals: Vec<_> = self.refusals.drain(..).map(|(_, refusal)| refusal).collect();
        let warnings = std::mem::take(&mut self.warnings);
        if refusals.is_empty() { Ok(warnings) } else { Err(Refused { refusals, warnings }) }
    }
}
