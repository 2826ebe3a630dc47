use spriggan_source_file::{
    Text,
    xml::{self, Node},
};

use crate::SheetFault;

/// An offset in the file, and what is wrong there.
pub(super) type Fault = (usize, String);

/// A value of a property list, and where it is in its file.
pub(super) struct Item {
    pub(super) offset: usize,
    pub(super) value: Value,
}

pub(super) enum Value {
    /// A string, a number or a flag. Exporters use them interchangeably.
    Scalar(String),
    Array(Vec<Item>),
    Dictionary(Vec<(String, Item)>),
}

impl Item {
    pub(super) fn fault(&self, message: impl Into<String>) -> Fault {
        (self.offset, message.into())
    }

    pub(super) fn text(&self) -> Result<&str, Fault> {
        if let Value::Scalar(text) = &self.value { Ok(text) } else { Err(self.fault("a single value is needed here")) }
    }

    pub(super) fn members(&self) -> Result<&[(String, Self)], Fault> {
        if let Value::Dictionary(members) = &self.value {
            Ok(members)
        } else {
            Err(self.fault("a dictionary is needed here"))
        }
    }

    /// A single value counts as an array of itself.
    pub(super) fn elements(&self) -> &[Self] {
        if let Value::Array(elements) = &self.value { elements } else { std::slice::from_ref(self) }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Self> {
        self.members().ok()?.iter().find(|(name, _)| name == key).map(|(_, item)| item)
    }

    pub(super) fn read<T>(&self, key: &str, read: fn(&str) -> Result<T, String>) -> Result<Option<T>, Fault> {
        let read = |item: &Self| read(item.text()?).map_err(|message| item.fault(format!("`{key}`: {message}")));
        self.get(key).map(read).transpose()
    }
}

pub(super) fn from_xml(text: &Text<'_>) -> Result<Item, SheetFault> {
    let document = xml::parse(text).map_err(SheetFault::malformed)?;
    let top = Some(document.root_element())
        .filter(|root| root.has_tag_name("plist"))
        .and_then(|root| root.first_element_child());
    item(text, top.ok_or(SheetFault::UnknownFormat)?).map_err(|(offset, message)| SheetFault::at(text, offset, message))
}

fn item(text: &str, node: Node<'_, '_>) -> Result<Item, Fault> {
    let mut children = node.children().filter(Node::is_element);

    let value = match node.tag_name().name() {
        flag @ ("true" | "false") => Value::Scalar(flag.to_owned()),
        "array" => Value::Array(children.map(|child| item(text, child)).collect::<Result<_, _>>()?),
        "dict" => {
            let mut members = Vec::new();
            while let Some(key) = children.next() {
                let value = children.next().filter(|value| key.has_tag_name("key") && !value.has_tag_name("key"));
                let value = value.ok_or_else(|| {
                    (xml::offset_of(text, key), "a <key> and then its value are needed here".to_owned())
                })?;
                members.push((xml::content(key), item(text, value)?));
            }
            Value::Dictionary(members)
        }
        _ => Value::Scalar(xml::content(node)),
    };
    Ok(Item { offset: xml::offset_of(text, node), value })
}
