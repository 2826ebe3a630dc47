//! Lists whose items are found by name.

use std::collections::{HashMap, hash_map::Entry};

use super::{Report, Spot};

/// The number of each item of a list by its `name`. A name that is used again is refused.
pub(super) fn numbers_by_name<'v>(list: &Spot<'_, 'v>, report: &mut Report<'_>) -> HashMap<&'v str, usize> {
    let mut numbers = HashMap::new();
    for (number, item) in list.items().enumerate() {
        let name = item.key("name");
        match name.text().map(|text| numbers.entry(text)) {
            Some(Entry::Vacant(entry)) => _ = entry.insert(number),
            Some(Entry::Occupied(first)) => {
                report.invalid(&name, format_args!("{} has this name already", list.index(*first.get())));
            }
            None => {}
        }
    }
    numbers
}

/// For a suggestion, in the file's order.
pub(super) fn names<'v>(list: &Spot<'_, 'v>) -> impl Iterator<Item = &'v str> + use<'v> {
    list.value.items().iter().filter_map(|item| item["name"].text())
}
