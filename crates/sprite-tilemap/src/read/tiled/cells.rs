//! A tile layer's numbers. The `tiled` crate would drop the flag for a third of a turn, trusts their count, and needs a
//! C library for Zstandard.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD};
use spriggan_engine_core::{Image, glam::IVec2};
use spriggan_source_file::xml::Node;

use crate::MapFault;

/// A finite layer, or one chunk of an infinite one.
pub(super) struct Block {
    pub(super) origin: IVec2,
    pub(super) size: IVec2,
    pub(super) gids: Vec<u32>,
}

/// Before any is unpacked. A cell is as large as a pixel, and has the same limit.
pub(super) fn check_cell_count(map: Node<'_, '_>, file_bytes: usize) -> Result<(), MapFault> {
    let is_infinite = map.attribute("infinite") == Some("1");
    let has_chunks = |layer: Node<'_, '_>| layer.descendants().any(|node| node.has_tag_name("chunk"));
    let is_block = |node: &Node<'_, '_>| {
        node.has_tag_name("chunk") || (node.has_tag_name("layer") && !is_infinite && !has_chunks(*node))
    };
    let side =
        |block: Node<'_, '_>, name| block.attribute(name).and_then(|text| text.trim().parse().ok()).unwrap_or(0u64);
    let areas =
        map.descendants().filter(is_block).map(|block| side(block, "width").saturating_mul(side(block, "height")));
    let (cells, limit) = (areas.fold(0, u64::saturating_add), Image::most_pixels_in(file_bytes));
    if cells > limit {
        return Err(MapFault::invalid(format!(
            "it claims {cells} cells, and the limit for a file of its size is {limit}"
        )));
    }
    Ok(())
}

pub(super) fn blocks_of(layer: Node<'_, '_>) -> Result<Vec<Block>, MapFault> {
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
