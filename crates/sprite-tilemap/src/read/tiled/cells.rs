//! A tile layer's numbers. The `tiled` crate would drop the flag for a third of a turn, trusts their count, and needs a
//! C library for Zstandard.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD};
use spriggan_engine_core::glam::IVec2;
use spriggan_source_file::xml::Node;

use crate::MapFault;

/// In one file: a gigabyte of numbers.
pub(super) const MOST_CELLS: usize = 1 << 28;

/// A finite layer, or one chunk of an infinite one.
pub(super) struct Block {
    pub(super) origin: IVec2,
    pub(super) size: IVec2,
    pub(super) gids: Vec<u32>,
}

/// `budget` is how many more cells the file may have.
pub(super) fn blocks_of(layer: Node<'_, '_>, budget: &mut usize) -> Result<Vec<Block>, MapFault> {
    let Some(data) = layer.children().find(|child| child.has_tag_name("data")) else { return Ok(Vec::new()) };
    let mut chunks: Vec<_> =
        data.children().filter(|child| child.has_tag_name("chunk")).map(|chunk| (chunk, chunk)).collect();
    let is_infinite = layer.document().root_element().attribute("infinite") == Some("1");
    chunks.extend((chunks.is_empty() && !is_infinite).then_some((layer, data)));
    let block = |(measured, content): (Node<'_, '_>, Node<'_, '_>)| {
        let number = |name| match measured.attribute(name) {
            Some(text) => text.trim().parse().map_err(|_| MapFault::invalid(format!("its {name} is {text:?}"))),
            None => Ok(0),
        };
        let origin = if measured == content { IVec2::new(number("x")?, number("y")?) } else { IVec2::ZERO };
        let size = IVec2::new(number("width")?, number("height")?).max(IVec2::ZERO);
        let count = (size.x as usize).saturating_mul(size.y as usize);
        *budget = budget.checked_sub(count).ok_or(MapFault::invalid(format!("the map has over {MOST_CELLS} cells")))?;
        let gids = decode(content, data.attribute("encoding"), data.attribute("compression").unwrap_or(""), count)?;
        match gids.len() == count {
            true => Ok(Block { origin, size, gids }),
            false => {
                Err(MapFault::invalid(format!("it has {} cells where {}x{} are needed", gids.len(), size.x, size.y)))
            }
        }
    };
    chunks.into_iter().map(block).collect()
}

fn decode(
    content: Node<'_, '_>,
    encoding: Option<&str>,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>, MapFault> {
    let text = content.text().unwrap_or_default();
    let gid = |text: &str| {
        text.trim().parse().map_err(|_| MapFault::invalid(format!("{:?} is no tile's number", text.trim())))
    };
    match encoding {
        None => content
            .children()
            .filter(|child| child.has_tag_name("tile"))
            .map(|tile| gid(tile.attribute("gid").unwrap_or("0")))
            .collect(),
        Some("csv") => text.trim().split_terminator(',').map(gid).collect(),
        Some("base64") => {
            let packed = STANDARD
                .decode(text.split_whitespace().collect::<String>())
                .map_err(|error| MapFault::invalid(format!("its base64 is broken: {error}")))?;
            let reader: Box<dyn Read> = match compression {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(MapFault::invalid)?),
                other => return Err(MapFault::invalid(format!("its compression {other:?} is unknown"))),
            };
            let mut bytes = Vec::new();
            reader
                .take(4 * (count as u64 + 1))
                .read_to_end(&mut bytes)
                .map_err(|error| MapFault::invalid(format!("its {compression} is broken: {error}")))?;
            Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
        }
        Some(other) => Err(MapFault::invalid(format!("its encoding {other:?} is unknown"))),
    }
}
