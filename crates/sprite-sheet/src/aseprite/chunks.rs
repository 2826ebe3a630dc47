use std::{collections::HashMap, time::Duration};

use spriggan_engine_core::{Color, UVec2, Vec2};
use spriggan_source_file::Budget;
use spriggan_sprite_atlas::{Direction, Slice};

use super::{
    blend::BlendMode,
    cel::{Cel, Tileset},
    cursor::Cursor,
};
use crate::{
    SheetFault,
    tags::{Tag, slice_key},
};

/// Groups are flattened by recursion.
const DEEPEST_GROUP: usize = 64;

/// All that has been read so far.
pub(super) struct Document<'a> {
    pub(super) size: UVec2,
    pub(super) bytes_per_pixel: usize,
    pub(super) clear_index: u8,
    /// Whether a group is flattened by itself, and then laid on with its own opacity and mode.
    pub(super) isolates_groups: bool,
    pub(super) palette: [Color; 256],
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: HashMap<u32, Tileset>,
    /// For each frame, by layer.
    pub(super) cels: Vec<HashMap<usize, Cel<'a>>>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    pub(super) warnings: Vec<String>,
    has_layer_opacity: bool,
    has_old_palette: bool,
    has_new_palette: bool,
    default_time: u16,
    /// The groups that the next layer could be in, from the outermost.
    open_groups: Vec<usize>,
}

pub(super) struct Layer {
    pub(super) parent: Option<usize>,
    /// Counting its groups.
    pub(super) is_shown: bool,
    pub(super) is_background: bool,
    pub(super) mode: BlendMode,
    pub(super) opacity: u8,
    pub(super) tileset: Option<u32>,
}

impl<'a> Document<'a> {
    /// Also gives the number of frames.
    pub(super) fn from_header(mut header: Cursor<'a>) -> Result<(Self, u16), SheetFault> {
        let frame_count = header.skip(6)?.u16()?;
        let size = UVec2::new(header.u16()?.into(), header.u16()?.into());
        let bits = header.u16()?;
        if !matches!(bits, 8 | 16 | 32) || size.min_element() == 0 {
            return Err(header.fault(format!("{}x{} at {bits} bits a pixel is no picture", size.x, size.y)));
        }
        let (flags, default_time, clear_index) = (header.u32()?, header.u16()?, header.skip(8)?.u8()?);
        let [across, down] = header.skip(5)?.array()?;
        let is_stretched = across != down && across > 0 && down > 0;
        let stretched = is_stretched.then(|| format!("its pixels are {across}:{down}, and are taken as square"));
        let this = Self {
            size,
            bytes_per_pixel: usize::from(bits / 8),
            clear_index,
            isolates_groups: flags & 2 != 0,
            palette: [Color::BLACK; 256],
            layers: Vec::new(),
            tilesets: HashMap::new(),
            cels: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            warnings: stretched.into_iter().collect(),
            has_layer_opacity: flags & 1 != 0,
            has_old_palette: false,
            has_new_palette: false,
            default_time,
            open_groups: Vec::new(),
        };
        Ok((this, frame_count))
    }

    /// Returns how long the frame stays.
    pub(super) fn read_frame(&mut self, file: &mut Cursor<'a>, budget: &mut Budget) -> Result<Duration, SheetFault> {
        let mut frame = file.sized_part()?;
        if frame.u16()? != 0xf1fa {
            return Err(frame.fault(format!("frame {} does not start here", self.cels.len())));
        }
        let (old_count, milliseconds, count) = (frame.u16()?, frame.u16()?, frame.skip(2)?.u32()?);
        self.cels.push(HashMap::new());
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            let mut chunk = frame.sized_part()?;
            let kind = chunk.u16()?;
            self.has_old_palette |= kind == 0x0004;
            match kind {
                0x0004 if !self.has_new_palette => self.read_old_palette(chunk, 255)?,
                0x0011 if !self.has_new_palette => self.read_old_palette(chunk, 63)?,
                0x2004 => self.read_layer(chunk)?,
                0x2005 => self.read_cel(chunk)?,
                0x2018 => self.read_tags(chunk)?,
                0x2019 => self.read_palette(chunk)?,
                0x2022 => self.read_slice(chunk)?,
                0x2023 => self.read_tileset(chunk, budget)?,
                // User data, colour profiles and the like.
                _ => {}
            }
        }
        Ok(Duration::from_millis(if milliseconds == 0 { self.default_time.max(1) } else { milliseconds }.into()))
    }

    /// Until 1.3.5, Aseprite saved the palette in both of its forms. Nothing else in a file tells its version.
    pub(super) fn is_from_before_1_3_5(&self) -> bool {
        self.has_old_palette && self.has_new_palette
    }

    fn read_old_palette(&mut self, mut chunk: Cursor<'_>, brightest: u16) -> Result<(), SheetFault> {
        let mut index = 0;
        for _ in 0..chunk.u16()? {
            index += usize::from(chunk.u8()?);
            // Zero stands for 256.
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let [r, g, b] =
                    chunk.array()?.map(|channel| (u16::from(channel).min(brightest) * 255 / brightest) as u8);
                self.palette.get_mut(index).into_iter().for_each(|entry| *entry = Color::rgb(r, g, b));
                index += 1;
            }
        }
        Ok(())
    }

    fn read_palette(&mut self, mut chunk: Cursor<'_>) -> Result<(), SheetFault> {
        let (first, last) = (chunk.skip(4)?.u32()?, chunk.u32()?);
        chunk.skip(8)?;
        for index in first..=last {
            let (flags, [r, g, b, a]) = (chunk.u16()?, chunk.array()?);
            self.palette.get_mut(index as usize).into_iter().for_each(|entry| *entry = Color::rgba(r, g, b, a));
            if flags & 1 != 0 {
                chunk.label()?;
            }
        }
        self.has_new_palette = true;
        Ok(())
    }

    fn read_layer(&mut self, mut chunk: Cursor<'_>) -> Result<(), SheetFault> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        let (mode, opacity, name) = (chunk.skip(4)?.u16()?, chunk.u8()?, chunk.skip(3)?.label()?);
        let fault = |what: &str| chunk.fault(format!("layer {name:?} {what}"));
        if level > self.open_groups.len().min(DEEPEST_GROUP) {
            return Err(fault("is in a group that is not there, or in too many"));
        }
        if kind > 2 {
            return Err(fault("is of a kind that is not known"));
        }
        let mode = BlendMode::from_number(mode).ok_or_else(|| fault("has a blend mode that is not known"))?;
        self.open_groups.truncate(level);
        let parent = self.open_groups.last().copied();
        self.open_groups.extend((kind == 1).then_some(self.layers.len()));
        self.layers.push(Layer {
            parent,
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && parent.is_none_or(|group| self.layers[group].is_shown),
            is_background: flags & BACKGROUND != 0,
            mode,
            opacity: if self.has_layer_opacity { opacity } else { u8::MAX },
            tileset: (kind == 2).then(|| chunk.u32()).transpose()?,
        });
        Ok(())
    }

    fn read_cel(&mut self, mut chunk: Cursor<'a>) -> Result<(), SheetFault> {
        let layer = usize::from(chunk.u16()?);
        if layer >= self.layers.len() {
            return Err(chunk.fault(format!("a cel is on layer {layer}, and there are {}", self.layers.len())));
        }
        let cel = Cel::read(chunk, |frame| self.cels.get(frame)?.get(&layer).copied())?;
        self.cels.last_mut().map(|cels| cels.insert(layer, cel));
        Ok(())
    }

    fn read_tags(&mut self, mut chunk: Cursor<'_>) -> Result<(), SheetFault> {
        let count = chunk.u16()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (from, to, way, passes) = (chunk.u16()?.into(), chunk.u16()?.into(), chunk.u8()?, chunk.u16()?.into());
            let name = chunk.skip(10)?.string()?;
            let ways = [Direction::Forward, Direction::Reverse, Direction::PingPong, Direction::PingPongReverse];
            let unknown = || chunk.fault(format!("tag {name:?} has a direction that is not known"));
            let direction = *ways.get(usize::from(way)).ok_or_else(unknown)?;
            self.tags.push(Tag { name, from, to, direction, passes });
        }
        Ok(())
    }

    fn read_slice(&mut self, mut chunk: Cursor<'_>) -> Result<(), SheetFault> {
        let point = |chunk: &mut Cursor<'_>| Ok::<_, SheetFault>(Vec2::new(chunk.i32()? as f32, chunk.i32()? as f32));
        let rect =
            |chunk: &mut Cursor<'_>| Ok::<_, SheetFault>((point(chunk)?, UVec2::new(chunk.u32()?, chunk.u32()?)));
        let (count, flags, name) = (chunk.u32()?, chunk.u32()?, chunk.skip(4)?.string()?);
        let mut keys = Vec::new();
        for _ in 0..count {
            let (frame, bounds) = (chunk.u32()? as usize, rect(&mut chunk)?);
            let center = (flags & 1 != 0).then(|| rect(&mut chunk)).transpose()?;
            keys.push(slice_key(frame, bounds, center, (flags & 2 != 0).then(|| point(&mut chunk)).transpose()?));
        }
        self.slices.push(Slice::new(name, keys));
        Ok(())
    }

    /// One whose tiles are in another file is left out, and refused by any layer that needs it.
    fn read_tileset(&mut self, mut chunk: Cursor<'_>, budget: &mut Budget) -> Result<(), SheetFault> {
        let (id, flags, count) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
        let tile_size = UVec2::new(chunk.u16()?.into(), chunk.u16()?.into());
        chunk.skip(16)?.label()?;
        if flags & 2 != 0 {
            let pixels = u64::from(tile_size.element_product()) * u64::from(count);

            if tile_size.min_element() == 0 {
                return Err(chunk.fault("a tileset has no size"));
            }
            budget.spend(pixels)?;
            let length = chunk.skip(if flags & 1 != 0 { 8 } else { 0 })?.u32()?;
            let pixels = chunk.part(length as usize)?.inflated(pixels as usize * self.bytes_per_pixel)?;

            self.tilesets.insert(id, Tileset { tile_size, pixels, first_is_empty: flags & 4 != 0 });
        }
        Ok(())
    }
}
