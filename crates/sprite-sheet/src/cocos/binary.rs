//! The binary property lists that Xcode turns the XML ones into: a table of objects that name each other by number.

use super::plist::{Fault, Item, Value};
use spriggan_source_file::xml::DEEPEST;

const TRAILER: usize = 32;

struct Reader<'a> {
    bytes: &'a [u8],
    table: usize,
    offset_width: usize,
    reference_width: usize,
    /// Objects can be shared, so a small file could unfold without end.
    bytes_left: usize,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Item, Fault> {
    let trailer = bytes.len().saturating_sub(TRAILER);
    let mut reader =
        Reader { bytes, table: 0, offset_width: 0, reference_width: 0, bytes_left: bytes.len().saturating_mul(256) };
    (reader.offset_width, reader.reference_width) = (reader.size(trailer + 6, 1)?, reader.size(trailer + 7, 1)?);
    reader.table = reader.size(trailer + 24, 8)?;
    reader.object(reader.size(trailer + 16, 8)?, 0)
}

impl<'a> Reader<'a> {
    fn object(&mut self, number: usize, depth: usize) -> Result<Item, Fault> {
        let offset =
            self.size(self.table.saturating_add(number.saturating_mul(self.offset_width)), self.offset_width)?;
        let marker = self.slice(offset, 1)?[0];
        let (kind, small) = (marker >> 4, usize::from(marker & 15));
        let (start, count) = match (kind, small) {
            (4.., 15) => {
                let width = 1 << (self.slice(offset + 1, 1)?[0] & 3);
                (offset + 2 + width, self.size(offset + 2, width)?)
            }
            _ => (offset + 1, small),
        };
        let left = self.bytes_left.checked_sub(count.saturating_add(size_of::<Item>())).filter(|_| depth <= DEEPEST);
        self.bytes_left = left.ok_or((offset, "the list is nested too deep, or repeats too much".to_owned()))?;

        let mut child = |place: usize| {
            let reference = self.size(start + place * self.reference_width, self.reference_width)?;
            self.object(reference, depth + 1)
        };
        let value = match (kind, small) {
            (10, _) => Value::Array((0..count).map(child).collect::<Result<_, _>>()?),
            (13, _) => {
                let member = |place| Ok((child(place)?.text()?.to_owned(), child(count + place)?));
                Value::Dictionary((0..count).map(member).collect::<Result<_, Fault>>()?)
            }
            _ => Value::Scalar(self.scalar(marker, start, count)?),
        };
        Ok(Item { offset, value })
    }

    fn scalar(&self, marker: u8, start: usize, count: usize) -> Result<String, Fault> {
        let not_text = || (start, "a string is not Unicode".to_owned());
        Ok(match marker {
            0x08 | 0x09 => (marker == 0x09).to_string(),
            0x10..=0x13 => self.integer(start, 1 << count)?.cast_signed().to_string(),
            0x22 => f32::from_bits(self.integer(start, 4)? as u32).to_string(),
            0x23 => f64::from_bits(self.integer(start, 8)?).to_string(),
            0x50..=0x5f => str::from_utf8(self.slice(start, count)?).map_err(|_| not_text())?.to_owned(),
            0x60..=0x6f => {
                let units = self.slice(start, 2 * count)?.as_chunks().0.iter().copied().map(u16::from_be_bytes);
                char::decode_utf16(units).collect::<Result<_, _>>().map_err(|_| not_text())?
            }
            // Dates and raw data, which no key of a sheet has.
            _ => String::new(),
        })
    }

    fn size(&self, offset: usize, width: usize) -> Result<usize, Fault> {
        Ok(usize::try_from(self.integer(offset, width)?).unwrap_or(usize::MAX))
    }

    fn integer(&self, offset: usize, width: usize) -> Result<u64, Fault> {
        Ok(self.slice(offset, width)?.iter().fold(0, |high, &byte| high << 8 | u64::from(byte)))
    }

    fn slice(&self, offset: usize, length: usize) -> Result<&'a [u8], Fault> {
        let found = self.bytes.get(offset..).and_then(|rest| rest.get(..length));
        found.ok_or((offset.min(self.bytes.len()), "the file ends too soon".to_owned()))
    }
}
