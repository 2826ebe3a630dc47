//! Names, parents and components.

use super::{Report, Spot, sprites};
use crate::{pictures::Pictures, refusal::suggestion};

/// Placing an entity walks up to its root, so with no limit a long chain would take its length squared.
const MOST_ANCESTORS: usize = 256;

pub(super) fn check(root: &Spot<'_, '_>, pictures: &mut Pictures<'_, '_>, report: &mut Report<'_>) {
    let entities = root.key("entities");
    check_parents(&entities, report);
    for entity in entities.items() {
        let mut has_sprite = false;
        for component in entity.key("components").items() {
            match component.key("type").text() {
                Some("sprite") => {
                    if std::mem::replace(&mut has_sprite, true) {
                        report.invalid(&component, "an entity has at most one sprite: make this one a child");
                    }
                    sprites::check(&component, pictures, report);
                }
                Some("mesh") => {
                    let image = component.key("image");
                    if let Some(Err(fault)) = image.text().map(|path| pictures.image(path)) {
                        report.invalid(&image, fault);
                    }
                    pictures.take_warnings().iter().for_each(|warning| report.warn(&image, warning));
                }
                _ => continue,
            }
            report.check_color(&component.key("color"));
        }
    }
}

fn check_parents(entities: &Spot<'_, '_>, report: &mut Report<'_>) {
    let numbers = report.numbers_by_name(entities);
    let parent_of = |entity: Spot<'_, '_>| numbers.get(entity.value["parent"].text()?).copied();
    let parents: Vec<_> = entities.items().map(parent_of).collect();
    for (number, entity) in entities.items().enumerate() {
        let parent = entity.key("parent");
        let ancestors = || std::iter::successors(parents[number], |&ancestor| parents[ancestor]);
        match parent.text() {
            Some(name) if parents[number].is_none() => {
                let hint = suggestion(name, entities.names());
                report.invalid(&parent, format_args!("there is no entity {name:?}{hint}"));
            }
            _ if ancestors().take(MOST_ANCESTORS + 1).any(|ancestor| ancestor == number) => {
                report.invalid(&parent, "an entity cannot be inside itself");
            }
            _ if ancestors().nth(MOST_ANCESTORS).is_some() => {
                report.invalid(&parent, format_args!("its parents go round in a ring, or over {MOST_ANCESTORS} deep"));
            }
            _ => {}
        }
    }
}
