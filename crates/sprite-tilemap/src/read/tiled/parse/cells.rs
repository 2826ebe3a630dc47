//! A tile layer's numbers.

use std::{borrow::Cow, io::Read};

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use spriggan_engine_core::glam::IVec2;
use spriggan_source_file::{Budget, xml};

use super::element::{Element, Form, LARGEST, whole};
use crate::{
    MapFault,
    read::tiled::model::{Block, Gid},
};

/// `map_size` stands in for the layer's own, if that is left out.
pub(super) fn blocks_of(layer: &Element<'_>, map_size: IVec2, budget: &mut Budget) -> Result<Vec<Block>, MapFault> {
    // In JSON, the layer itself has what its `data` has in XML.
    let element = matches!(layer.form, Form::Xml(_)).then(|| layer.child("data")).flatten();
    let data = element.as_ref().unwrap_or(layer);
    let size_of = |block: &Element<'_>, absent: IVec2| {
        let [width, height] = ["width", "height"].map(|side| block.whole(side, 0..=LARGEST));
        Ok::<_, MapFault>(IVec2::new(width?.unwrap_or(absent.x), height?.unwrap_or(absent.y)))
    };
    let mut blocks = Vec::new();
    let mut add = |content: &Element<'_>, origin: IVec2, size: IVec2| {
        let gids = decode(data, content, size, budget)?;
        blocks.extend((!gids.is_empty()).then_some(Block { origin, width: size.x, gids }));
        Ok::<_, MapFault>(())
    };
    add(data, layer.cell(["startx", "starty"])?, size_of(layer, map_size)?)?;
    for chunk in data.children("chunk", "chunks") {
        add(&chunk, chunk.cell(["x", "y"])?, size_of(&chunk, IVec2::ZERO)?)?;
    }
    Ok(blocks)
}

/// `data` says how they are written, and `content` has them, or has none.
fn decode(data: &Element<'_>, content: &Element<'_>, size: IVec2, budget: &mut Budget) -> Result<Vec<Gid>, MapFault> {
    let fault = |message: String| content.fault_in("data", message);
    let count = size.x as u64 * size.y as u64;
    let (mut encoding, tiles) = (data.value("encoding"), content.children("tile", ""));
    let text: Cow<'_, str> = match (&content.form, content.member("data")) {
        (Form::Xml(node), _) => xml::content(*node).into(),
        (_, Some(list)) if list.is_array() => {
            encoding = Some("csv".into());
            list.source()[1..list.source().len() - 1].into()
        }
        _ => content.value("data").unwrap_or_default(),
    };
    if text.trim().is_empty() && tiles.is_empty() {
        return Ok(Vec::new());
    }
    let mut gids = match encoding.as_deref() {
        _ if !tiles.is_empty() => tiles.iter().map(gid_of).collect::<Result<_, _>>()?,
        Some("base64") => {
            budget.spend(count)?;
            let compression = data.value("compression").unwrap_or_default();
            base64(&text).and_then(|packed| unpack(&packed, &compression, count)).map_err(fault)?
        }
        Some("csv") => {
            let cell = |text: &str| gid(text).ok_or_else(|| fault(format!("{:?} is no tile's number", text.trim())));
            text.trim().split_terminator(',').map(cell).collect::<Result<_, _>>()?
        }
        Some(other) => return Err(fault(format!("its encoding {other:?} is unknown"))),
        None => return Err(fault("its cells have no `encoding`".to_owned())),
    };
    // Elements alone may stop short.
    if gids.len() as u64 > count || (tiles.is_empty() && gids.len() as u64 != count) {
        let given = if gids.len() as u64 > count { "more".to_owned() } else { gids.len().to_string() };
        return Err(fault(format!("it has {given} cells where {}x{} are needed", size.x, size.y)));
    }
    gids.shrink_to_fit();
    Ok(gids)
}

pub(super) fn gid_of(element: &Element<'_>) -> Result<Gid, MapFault> {
    Ok(element.parsed("gid", "a tile's number", gid)?.unwrap_or(Gid(0)))
}

/// Some tools write the first flag as a sign.
fn gid(text: &str) -> Option<Gid> {
    let number = if text.trim().is_empty() { 0 } else { whole(text)? };
    (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&number).then_some(Gid(number as u32))
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, String> {
    let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let engine = GeneralPurpose::new(&alphabet::STANDARD, lenient.with_decode_allow_trailing_bits(true));
    engine.decode(text.split_whitespace().collect::<String>()).map_err(|error| format!("its base64 is broken: {error}"))
}

/// It stops one past `count`.
fn unpack(packed: &[u8], compression: &str, count: u64) -> Result<Vec<Gid>, String> {
    let broken = |error: &dyn std::fmt::Display| format!("its {compression} is broken: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        // Tiled tells these two apart by their headers.
        "zlib" | "gzip" if packed.starts_with(b"\x1f\x8b") => Box::new(flate2::read::GzDecoder::new(packed)),
        "zlib" | "gzip" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| broken(&error))?),
        other => return Err(format!("its compression {other:?} is unknown")),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count + 1)).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|&bytes| Gid(u32::from_le_bytes(bytes))).collect())
}
