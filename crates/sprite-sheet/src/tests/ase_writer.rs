//! Writes Aseprite files, as far as the tests need.

use miniz_oxide::deflate::compress_to_vec_zlib;

pub(super) type Chunk = Vec<u8>;

pub(super) const VISIBLE: u16 = 1;
pub(super) const BACKGROUND: u16 = 8;
pub(super) const REFERENCE: u16 = 64;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 4]), body].concat()
}

/// Each frame is its time and its chunks. Index 1 of a palette is the clear one.
pub(super) fn file([width, height]: [u16; 2], bits: u16, flags: u32, frames: &[(u16, Vec<Chunk>)]) -> Vec<u8> {
    let mut header =
        [words(&[0xa5e0, frames.len() as u16, width, height, bits]), longs(&[flags]), words(&[33, 0, 0, 0, 0, 1])]
            .concat();
    header.resize(124, 0);
    let frame = |(time, chunks): &(u16, Vec<Chunk>)| {
        sized(&[words(&[0xf1fa, chunks.len() as u16, *time, 0, 0, 0]), chunks.concat()])
    };
    sized(&[header, frames.iter().flat_map(frame).collect()])
}

/// Kind 1 is a group, and 2 a tilemap of tileset 0.
pub(super) fn layer(flags: u16, kind: u16, level: u16, mode: u16, opacity: u8) -> Chunk {
    let tileset = if kind == 2 { longs(&[0]) } else { Vec::new() };
    sized(&[words(&[0x2004, flags, kind, level, 0, 0, mode]), vec![opacity, 0, 0, 0], string("zoë"), tileset])
}

#[derive(Clone, Copy)]
pub(super) struct Cel {
    pub(super) layer: u16,
    pub(super) at: [i16; 2],
    pub(super) opacity: u8,
    pub(super) z: i16,
}

pub(super) const fn on(layer: u16) -> Cel {
    Cel { layer, at: [0, 0], opacity: 255, z: 0 }
}

impl Cel {
    fn chunk(self, kind: u16, content: &[Vec<u8>]) -> Chunk {
        let [x, y] = self.at.map(i16::cast_unsigned);
        let head = [
            words(&[0x2005, self.layer, x, y]),
            vec![self.opacity],
            words(&[kind, self.z.cast_unsigned()]),
            vec![0; 5],
        ];
        sized(&[head.concat(), content.concat()])
    }

    pub(super) fn raw(self, size: [u16; 2], pixels: &[u8]) -> Chunk {
        self.chunk(0, &[words(&size), pixels.to_vec()])
    }

    pub(super) fn linked(self, frame: u16) -> Chunk {
        self.chunk(1, &[words(&[frame])])
    }

    pub(super) fn compressed(self, size: [u16; 2], pixels: &[u8]) -> Chunk {
        self.chunk(2, &[words(&size), compress_to_vec_zlib(pixels, 6)])
    }

    /// The top three bits of a tile flip it in x, in y and diagonally.
    pub(super) fn tiles(self, [width, height]: [u16; 2], tiles: &[u32]) -> Chunk {
        let masks = longs(&[(1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29]);
        self.chunk(3, &[words(&[width, height, 32]), masks, vec![0; 10], compress_to_vec_zlib(&longs(tiles), 6)])
    }
}

pub(super) fn tileset(count: u32, size: [u16; 2], pixels: &[u8]) -> Chunk {
    let data = compress_to_vec_zlib(pixels, 6);
    sized(&[
        words(&[0x2023]),
        longs(&[0, 6, count]),
        words(&size),
        vec![0; 16],
        string(""),
        longs(&[data.len() as u32]),
        data,
    ])
}

pub(super) fn palette(first: u32, colors: &[[u8; 4]]) -> Chunk {
    let entries = colors.iter().flat_map(|color| [words(&[1]), color.to_vec(), string("named")].concat()).collect();
    sized(&[words(&[0x2019]), longs(&[256, first, first + colors.len() as u32 - 1, 0, 0]), entries])
}

pub(super) fn old_palette(colors: &[[u8; 3]]) -> Chunk {
    sized(&[words(&[0x0004, 1]), vec![0, colors.len() as u8], colors.concat()])
}

/// Each is its name, its first and last frames, its direction and its repeat.
pub(super) fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Chunk {
    let tag = |&(name, from, to, way, repeat)| {
        [words(&[from, to]), vec![way], words(&[repeat]), vec![0; 10], string(name)].concat()
    };
    sized(&[words(&[0x2018, tags.len() as u16]), vec![0; 8], tags.iter().flat_map(tag).collect()])
}

/// Its one key is a frame, bounds, a centre and a pivot.
pub(super) fn slice(name: &str, key: [u32; 11]) -> Chunk {
    sized(&[words(&[0x2022]), longs(&[1, 3, 0]), string(name), longs(&key)])
}
