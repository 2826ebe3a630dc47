//! What the `tiled` crate is given to read: XML in UTF-8 that has been checked for what would crash or swamp it.

use std::{
    collections::HashMap,
    io::{self, Cursor},
    ops::Range,
    path::Path,
};

use spriggan_source_file::{
    Files, join,
    xml::{self, Node},
};

use super::{
    cells::{Block, blocks_of, check_cell_count},
    json,
};
use crate::MapFault;

/// The crate makes a record for each tile that a set claims.
const MOST_TILES: f64 = 262_144.0;

/// What is taken out of the map on its way.
#[derive(Default)]
pub(super) struct Taken {
    /// Of each tile set, in order.
    pub(super) first_gids: Vec<u32>,
    /// Of each tile layer, in order, whatever group it is in.
    pub(super) layers: Vec<Vec<Block>>,
}

pub(super) struct Documents<'a, 'f> {
    pub(super) map: Option<String>,
    pub(super) files: &'a mut Files<'f>,
    /// The crate keeps what it has read, so it asks again only while it is still reading that file.
    pub(super) times_read: HashMap<String, u32>,
    /// The crate has no room for it in its own error.
    pub(super) fault: Option<MapFault>,
}

impl tiled::ResourceReader for Documents<'_, '_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Cursor<String>> {
        let name = join("", &path.to_string_lossy());
        let text = self
            .map
            .take()
            .map_or_else(|| self.read(&name).map_err(|fault| fault.within(format_args!("{name:?}"))), Ok);
        text.map(Cursor::new).map_err(|fault| io::Error::other(self.fault.insert(fault).to_string()))
    }
}

impl Documents<'_, '_> {
    fn read(&mut self, name: &str) -> Result<String, MapFault> {
        let times = self.times_read.entry(name.to_owned()).or_default();
        *times += 1;
        if *times > 8 {
            return Err(MapFault::invalid("it names itself, through other files"));
        }
        Ok(prepare(&self.files.text(name)?)?.0)
    }
}

pub(super) fn prepare(text: &str) -> Result<(String, Taken), MapFault> {
    let text = if text.trim_start().starts_with('{') { &json::to_xml(text)? } else { text.trim_start() };
    let document = xml::parse(text).map_err(MapFault::invalid)?;
    let (root, mut taken) = (document.root_element(), Taken::default());
    check_cell_count(root, text.len())?;
    let (mut prepared, mut copied) = (String::new(), root.range().start);
    let mut replace = |range: Range<usize>, with: &str| {
        prepared.extend([&text[std::mem::replace(&mut copied, range.end).min(range.start)..range.start], with]);
    };
    let mut dropped_until = 0;
    for node in root.descendants().filter(Node::is_element) {
        if node.range().start < dropped_until {
            continue;
        }
        let name = node.attribute("name").unwrap_or_default();
        match node.tag_name().name() {
            "tileset" => {
                check_tile_set(node).map_err(|fault| fault.within(format_args!("tile set {name:?}")))?;
                taken.first_gids.extend(node.attribute("firstgid").and_then(|gid| gid.parse::<u32>().ok()));
            }
            "template"
                if node.children().any(|child| child.has_attribute("gid"))
                    && !node.children().any(|child| child.has_tag_name("tileset")) =>
            {
                return Err(MapFault::invalid("its object is a tile of no tile set"));
            }
            "layer" => {
                taken.layers.push(blocks_of(node).map_err(|fault| fault.within(format_args!("layer {name:?}")))?);
            }
            "data" if node.parent().is_some_and(|parent| parent.has_tag_name("layer")) => {
                replace(node.range(), "");
                dropped_until = node.range().end;
                continue;
            }
            // A picture's real size is what counts, and an image layer may not have been given one.
            "image" => {
                let after_tag = node.range().start + "<image".len();
                for side in ["width", "height"].into_iter().filter(|&side| !node.has_attribute(side)) {
                    replace(after_tag..after_tag, &format!(" {side}=\"1\""));
                }
            }
            _ => {}
        }
        if let Some(closing) = needless_closing(node, text) {
            dropped_until = closing.end;
            replace(closing, "/>");
        }
    }
    replace(text.len()..text.len(), "");
    Ok((prepared, taken))
}

/// What to replace so that an element with no use for content closes itself. The crate takes a closing tag that it did
/// not expect for the parent's, and silently drops the rest of that.
fn needless_closing(node: Node<'_, '_>, text: &str) -> Option<Range<usize>> {
    const LEAVES: [&str; 8] = ["capsule", "ellipse", "frame", "image", "point", "polygon", "polyline", "tileoffset"];
    let is_reference = node.has_tag_name("tileset") && node.has_attribute("source");
    let is_leaf = is_reference || LEAVES.contains(&node.tag_name().name());
    let Range { start, end } = Some(node.range()).filter(|range| is_leaf && !text[range.clone()].ends_with("/>"))?;
    let attributes_end = node.attributes().next_back().map_or(start, |last| last.range().end);
    Some(attributes_end + text[attributes_end..end].find('>')?..end)
}

fn check_tile_set(set: Node<'_, '_>) -> Result<(), MapFault> {
    let number = |name| set.attribute(name).and_then(|text| text.parse::<f64>().ok());
    let ranges = [
        ("tilewidth", 1.0, 1e5),
        ("tileheight", 1.0, 1e5),
        ("tilecount", 0.0, MOST_TILES),
        ("margin", 0.0, 1e5),
        ("spacing", 0.0, 1e5),
    ];
    match ranges
        .into_iter()
        .find_map(|(name, min, max)| Some((name, number(name).filter(|value| !(min..=max).contains(value))?, min, max)))
    {
        Some((name, value, min, max)) => {
            Err(MapFault::invalid(format!("its {name} is {value}, and must be from {min} to {max}")))
        }
        None => Ok(()),
    }
}
