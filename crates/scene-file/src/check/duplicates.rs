//! A key that stands twice in one object, of which parsing has silently kept the second.

use std::{collections::HashSet, fmt};

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Report, Spot};

pub(super) fn check(text: &str, root: &Spot<'_, '_>, report: &mut Report<'_>) {
    // It has been parsed once already.
    let _ = Walk(root, report).deserialize(&mut serde_json::Deserializer::from_str(text));
}

struct Walk<'a, 'v, 'r>(&'a Spot<'a, 'v>, &'a mut Report<'r>);

impl<'de> DeserializeSeed<'de> for Walk<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($visit:ident($($scalar:ty)?)),+) => {
        $(fn $visit<E>(self $(, _: $scalar)?) -> Result<(), E> {
            Ok(())
        })+
    };
}

impl<'de> Visitor<'de> for Walk<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    pass_over!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut index = 0;
        while items.next_element_seed(Walk(&self.0.index(index), self.1))?.is_some() {
            index += 1;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut seen = HashSet::new();
        while let Some(key) = entries.next_key::<String>()? {
            entries.next_value_seed(Walk(&self.0.key(&key), self.1))?;
            if let Some(key) = seen.replace(key) {
                self.1.invalid(&self.0.key(&key), "this key is given more than once");
            }
        }
        Ok(())
    }
}
