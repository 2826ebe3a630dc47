use std::{collections::HashMap, sync::Arc};

/// Exporters let names repeat. The second `fall` becomes `fall (2)`.
pub(crate) fn number_repeats<T>(what: &str, named: &mut [(String, T)], warnings: &mut Vec<String>) {
    // Every map of names has the type that the atlas uses, so that a program links only one.
    let mut uses = HashMap::<Arc<str>, usize>::new();
    for (name, _) in &*named {
        uses.insert(name.as_str().into(), 0);
    }
    for (name, _) in named {
        let mut number = uses.get(name.as_str()).copied().unwrap_or(0) + 1;
        let numbered = |number: usize| format!("{name} ({number})");
        while number > 1 && uses.contains_key(numbered(number).as_str()) {
            number += 1;
        }
        uses.insert(name.as_str().into(), number);
        if number > 1 {
            warnings.push(format!("more than one {what} is named {name:?}, so a later one is {:?}", numbered(number)));
            *name = numbered(number);
        }
    }
}
