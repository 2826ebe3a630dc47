//! The binary form: blocks of little-endian numbers.

use super::record::{Record, bad_font};
use crate::TextError;

const VERSION: u8 = 3;

/// Each number of a record, with its size in bytes, which is negative if the number may be.
type Layout = &'static [(&'static str, i8)];

const INFO: Layout = &[("size", -2)];
const COMMON: Layout = &[("lineHeight", 2), ("base", 2), ("scaleW", 2), ("scaleH", 2), ("pages", 2), ("packed", 1)];
const CHAR: Layout = &[
    ("id", -4),
    ("x", 2),
    ("y", 2),
    ("width", 2),
    ("height", 2),
    ("xoffset", -2),
    ("yoffset", -2),
    ("xadvance", -2),
    ("page", 1),
    ("chnl", 1),
];
const KERNING: Layout = &[("first", -4), ("second", -4), ("amount", -2)];

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    matches!(bytes, [b'B', b'M', b'F', ..=8, ..])
}

pub(super) fn records(bytes: &[u8]) -> Result<Vec<Record<'_>>, TextError> {
    if bytes[3] != VERSION {
        return Err(bad_font(format_args!(
            "byte 3: this is version {} of the binary form, and only 3 is read",
            bytes[3]
        )));
    }
    let (mut records, mut offset) = (Vec::new(), 4);
    while offset < bytes.len() {
        let cut_short = || bad_font(format_args!("byte {offset}: this block is cut short"));
        let (&[kind, length @ ..], rest) = bytes[offset..].split_first_chunk::<5>().ok_or_else(cut_short)?;
        let (block, start) = (rest.get(..u32::from_le_bytes(length) as usize).ok_or_else(cut_short)?, offset + 5);
        let mut add = |tag, layout: Layout, is_list: bool| {
            let size = layout.iter().map(|(_, size)| usize::from(size.unsigned_abs())).sum();
            let used = if is_list { Some(block).filter(|block| block.len() % size == 0) } else { block.get(..size) };
            let items = used.ok_or_else(cut_short)?.chunks(size).zip((start..).step_by(size));
            records.extend(items.map(|(item, offset)| numbers(tag, layout, item, offset)));
            Ok::<_, TextError>(())
        };
        match kind {
            1 => add("info", INFO, false)?,
            2 => add("common", COMMON, false)?,
            3 => {
                for (id, name) in block.split(|&byte| byte == 0).filter(|name| !name.is_empty()).enumerate() {
                    let name = str::from_utf8(name);
                    let name = name.map_err(|_| bad_font(format_args!("byte {start}: a page's name is not UTF-8")))?;
                    let values = vec![("id".into(), id.to_string().into()), ("file".into(), name.into())];
                    records.push(Record { tag: "page", values, file: None, offset: start });
                }
            }
            4 => add("char", CHAR, true)?,
            5 => add("kerning", KERNING, true)?,
            _ => {}
        }
        offset = start + block.len();
    }
    Ok(records)
}

fn numbers(tag: &'static str, layout: Layout, mut bytes: &[u8], offset: usize) -> Record<'static> {
    let value = |&(name, size): &(&'static str, i8)| {
        let own = bytes.split_off(..usize::from(size.unsigned_abs())).unwrap_or_default();
        let sign = if size < 0 && own.last() >= Some(&0x80) { -1 } else { 0 };
        (name.into(), own.iter().rfold(sign, |high: i64, &byte| high << 8 | i64::from(byte)).to_string().into())
    };
    Record { tag, values: layout.iter().map(value).collect(), file: None, offset }
}
