//! Labels, in both kinds of font.

mod bitmap_files;
mod labels;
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
