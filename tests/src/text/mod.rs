//! Labels, in every kind of font.

mod bitmap_files;
mod carets;
mod emoji;
mod fields;
mod halos;
mod homes;
mod labels;
mod lines;
mod map_labels;
mod sharpness;
mod spans;
mod truetype;

use spriggan::{Files, TextError};

use crate::support::*;

/// Its letters are blocks of 3x4: a red `a`, a green `b` and a yellow `?`, and on a second page a blue `c` that hangs
/// one lower. `b` tucks under `a`.
const FONT: &str = r#"info face="Two words" size=-5 bold=0 padding=0,0,0,0
common lineHeight=6 base=4 pages=2 packed=0
page id=0 file="one page.png"
page id=1 file="two.png"
chars count=5
char id=97 x=0 y=0 width=3 height=4 xoffset=0 yoffset=0 xadvance=5 page=0
char id=98 x=3 y=0 width=3 height=4 xoffset=0 yoffset=0 xadvance=4 page=0
char id=63 x=6 y=0 width=3 height=4 xoffset=0 yoffset=0 xadvance=4 page=0
char id=99 x=0 y=0 width=3 height=4 xoffset=1 yoffset=1 xadvance=4 page=1
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=2 page=0
kerning first=97 second=98 amount=-2
"#;

fn read(atlas: &Atlas, text: impl AsRef<[u8]>) -> Result<Font, TextError> {
    let page = |name: &str| match name {
        "one page.png" => Ok(paint([9, 4], |x, _| [RED, GREEN, YELLOW][x as usize / 3])),
        "two.png" => Ok(solid([3, 4], BLUE)),
        _ => Err("there is no such page"),
    };
    Font::read_bitmap(atlas, text.as_ref(), &mut Files::from_fn(page))
}

pub(crate) fn block_font(atlas: &Atlas) -> Font {
    read(atlas, FONT).unwrap()
}

fn layer_and_font() -> (Layer, Font) {
    let atlas = Atlas::with_sampling(Sampling::NEAREST);
    (Layer::new(&atlas), block_font(&atlas))
}

/// Black, with a letter's block at each top left.
fn blocks(size: [u32; 2], letters: &[(u32, u32, Color)]) -> Image {
    boxes(size, &letters.iter().map(|&(x, y, color)| (x..x + 3, y..y + 4, color)).collect::<Vec<_>>())
}

fn sans(atlas: &Atlas) -> Font {
    Font::truetype(atlas, [dejavu::sans::regular()], TrueTypeOptions::default()).unwrap()
}

/// A bitmap font and an outline font in which every letter of ASCII has one width, each with that width.
fn monospaced(atlas: &Atlas) -> [(Font, f32); 2] {
    let glyph =
        |id| format!("char id={id} x=0 y=0 width={} height=8 xoffset=0 yoffset=0 xadvance=8\n", 6 * u8::from(id != 32));
    let file = format!(
        "info size=10\ncommon lineHeight=10 base=8\npage id=0 file=a\n{}",
        String::from_iter((32..127).map(glyph))
    );
    let bitmap =
        Font::read_bitmap(atlas, file.as_bytes(), &mut Files::from_fn(|_| Ok::<_, &str>(solid([8, 8], WHITE))));
    let outline = Font::truetype(atlas, [dejavu::sans_mono::regular()], TrueTypeOptions::default());
    [(bitmap.unwrap(), 8.0), (outline.unwrap(), 16.0 * 1233.0 / 2048.0)]
}

/// A layer with one label.
fn showing_label(atlas: &Atlas, position: impl Into<Vec2>, label: Label) -> Layer {
    let mut layer = Layer::new(atlas);
    layer.spawn_label(position, label).unwrap();
    layer
}

/// How many pixels' worth of one channel there is.
fn ink(image: &Image, channel: fn(&Color) -> u8) -> f32 {
    image.pixels().iter().map(|color| f64::from(channel(color)) / 255.0).sum::<f64>() as f32
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
