use spriggan_source_file::xml::{self, Document, NotXml};
pub(crate) use spriggan_source_file::xml::{DEEPEST, offset_of};

use crate::SheetFault;

pub(crate) fn parse(text: &str) -> Result<Document<'_>, SheetFault> {
    xml::parse(text).map_err(|NotXml { place, message }| SheetFault::Malformed { place, message })
}
