//! Reads its input as the kind of file that `SPRIGGAN_READER` names, and uses whatever comes of it.

#![no_main]

use std::{env, sync::LazyLock, time::Duration};

use spriggan::{Files, Result, map::MapFile, prelude::*, scene_file::FileContent};

static READER: LazyLock<fn(&[u8]) -> Result> = LazyLock::new(|| match env::var("SPRIGGAN_READER").as_deref() {
    Ok("font") => font,
    Ok("map") => map,
    Ok("scene") => scene,
    _ => sheet,
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(error) = READER(bytes) {
        assert!(!error.to_string().is_empty());
    }
});

/// Every picture is there, and so are a few of Tiled's files. Every other file is the input again, so that it names itself.
fn resolve<'a>(name: &str, input: &'a [u8]) -> Result<FileContent<'a>, &'static str> {
    static PAGE: LazyLock<Image> = LazyLock::new(|| Image::from_fn([256, 256], |_, _| Color::hex(0x804020)).unwrap());
    let is_picture = name.ends_with("png") || !name.contains('.');
    Ok(match name {
        "tiles.tsx" => include_bytes!("../../tests/src/tiles/tiles.tsx").into(),
        "well.tx" => include_bytes!("../../tests/src/tiles/well.tx").into(),
        "a.tmx" => include_bytes!("../../tests/src/tiles/glade.tmx").into(),
        _ if is_picture => PAGE.clone().into(),
        _ => input.into(),
    })
}

fn sheet(bytes: &[u8]) -> Result {
    let atlas = Atlas::new();
    let sheet = sheet::read_into(&atlas, "sheet", bytes, &mut Files::from_fn(|name| resolve(name, bytes)))?;
    let mut layer = Layer::new(&atlas);
    layer.extend(sheet.frames().map(Sprite::new))?;
    sheet.clips().take(4).try_for_each(|(_, clip)| layer.edit(0)?.play(clip).map(drop))?;
    layer.advance(Duration::from_secs(1));
    Ok(())
}

fn font(bytes: &[u8]) -> Result {
    let atlas = Atlas::new();
    let font = Font::read_bitmap(&atlas, bytes, &mut Files::from_fn(|name| resolve(name, bytes)))?;
    Layer::new(&atlas).spawn_label([0.0; 2], Label::new(&font, "AB C-d\n\té?").wrap(20.0))?;
    Ok(())
}

fn map(bytes: &[u8]) -> Result {
    for mut level in
        MapFile::read(&Atlas::new(), "map", bytes, &mut Files::from_fn(|name| resolve(name, bytes)))?.levels
    {
        level.advance(Duration::from_secs(1));
        level.show(Rect::from_corners([0.0; 2], [64.0; 2]))?;
    }
    Ok(())
}

fn scene(bytes: &[u8]) -> Result {
    Stage::read(bytes, &mut Files::from_fn(|name| resolve(name, bytes)))?.advance(Duration::from_secs(1));
    Ok(())
}
