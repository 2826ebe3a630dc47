//! Loading in the background, and again when a file is saved.

use std::{fs, path::Path, sync::mpsc, time::Instant};

use spriggan::{AssetError, TextureState};

use super::*;

const PATIENCE: Duration = Duration::from_secs(60);

/// Updates until `has_come`, and returns the errors so far.
#[track_caller]
fn until(assets: &mut Assets, mut has_come: impl FnMut(&[AssetError]) -> bool) -> Vec<AssetError> {
    let (start, mut errors) = (Instant::now(), Vec::new());
    while !has_come(&errors) {
        assert!(start.elapsed() < PATIENCE, "it never came: {errors:?}");
        std::thread::sleep(Duration::from_millis(10));
        errors.extend(assets.update());
    }
    errors
}

/// The next version, which must come with no error.
#[track_caller]
fn next<T>(assets: &mut Assets, asset: &Asset<T>) -> T {
    let mut taken = None;
    let errors = until(assets, |errors| {
        taken = asset.take();
        taken.is_some() || !errors.is_empty()
    });
    taken.unwrap_or_else(|| panic!("{errors:?}"))
}

#[track_caller]
fn next_error(assets: &mut Assets) -> String {
    until(assets, |errors| !errors.is_empty())[0].to_string()
}

fn save_sheet(folder: &Path, frames: &[(&str, Color)]) -> Result {
    let entry = |(x, (name, _)): (usize, &(&str, Color))| {
        format!(r#""{name}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#)
    };
    let entries: Vec<_> = frames.iter().enumerate().map(entry).collect();
    row(&frames.iter().map(|frame| frame.1).collect::<Vec<_>>()).save_png(folder.join("page.png"))?;
    Ok(fs::write(
        folder.join("sheet.json"),
        format!(r#"{{"frames": {{{}}}, "meta": {{"image": "page.png"}}}}"#, entries.join(",")),
    )?)
}

#[test]
fn loading_leaves_the_frames_thread_free_and_reports_its_progress() -> Result {
    let (folder, atlas) = (tempfile::tempdir()?, Atlas::new());
    fs::create_dir(folder.path().join("art"))?;
    ["art/red.png", "private.png"].iter().try_for_each(|name| row(&[RED]).save_png(folder.path().join(name)))?;
    let (mut assets, (release, gate)) = (Assets::new(&atlas, folder.path().join("art")), mpsc::channel::<()>());
    let gate = std::sync::Mutex::new(gate);
    let slow = assets.load("red.png", move |bytes, _| gate.lock().unwrap().recv().map(|()| bytes.len()));
    let broken = assets.load("red.png", |_, _| -> Result<(), &str> { std::panic::resume_unwind(Box::new(())) });
    let [red, missing, outside] = ["RED.png", "missing.png", "../private.png"].map(|name| assets.image(name));

    let errors = until(&mut assets, |errors| errors.len() == 3 && page_count(&atlas) == 1);
    let progress = assets.progress();
    assert_eq!((progress.done, progress.failed, progress.total, progress.fraction()), (4, 3, 5, 0.8), "{errors:?}");
    assert!(matches!(slow.require(), Err(AssetError::NotReady { .. })));
    assert!(missing.require().unwrap_err().to_string().contains("missing.png") && outside.take().is_none());
    assert!(broken.require().unwrap_err().to_string().contains("panicked"));
    assert_eq!(colors(&mut Canvas::new(gpu(), [1, 1]), &mut swatches(&atlas, [red.require()?])), [RED]);

    release.send(())?;
    assert!(assets.wait().is_empty() && assets.progress().is_done() && slow.require()? > 0);
    Ok(())
}

#[test]
fn what_is_never_taken_does_not_stay_in_the_atlas() -> Result {
    let (folder, atlas) = (tempfile::tempdir()?, Atlas::new());
    save_sheet(folder.path(), &[("a", RED)])?;
    tiles_of(&[RED, GREEN]).save_png(folder.path().join("tiles.png"))?;
    fs::write(folder.path().join("level.tmx"), map_text(&[1]))?;
    let mut assets = Assets::new(&atlas, folder.path());
    drop((assets.sheet("sheet.json"), assets.level("level.tmx")));
    let (taken, left) = (assets.image("page.png"), (assets.sheet("sheet.json"), assets.level("level.tmx")));
    assert!(assets.wait().is_empty());
    let frame = taken.require()?;
    drop((taken, left));
    assert!(page_count(&atlas) == 1 && atlas.frame(frame).is_ok());
    Ok(())
}

#[test]
fn a_saved_sheet_shows_in_layers_and_batches_and_a_bad_one_keeps_the_last() -> Result {
    let (folder, atlas, mut canvas) = (tempfile::tempdir()?, Atlas::new(), Canvas::new(gpu(), [2, 1]));
    save_sheet(folder.path(), &[("a", RED), ("b", GREEN)])?;
    let mut assets = Assets::watching(&atlas, folder.path());
    let asset = assets.sheet("sheet.json");
    let sheet = next(&mut assets, &asset);
    let (mut layer, mut batch) = (swatches(&atlas, sheet.frames()), Batch::new());
    batch.textures_mut().add_atlas(&atlas);
    batch.extend(sheet.frames().zip(0..).map(|(frame, x)| dot(x, WHITE).frame(frame)))?;
    let mut shown = || {
        let batched = gpu().render_image([2, 1], |frame| frame.draw(&mut BatchRenderer::new(), &mut batch)).unwrap();
        assert_eq!(batched.pixels(), colors(&mut canvas, &mut layer));
        batched.pixels().to_vec()
    };
    assert_eq!(shown(), [RED, GREEN]);

    save_sheet(folder.path(), &[("new", WHITE), ("b", BLUE), ("a", YELLOW)])?;
    assert!(next(&mut assets, &asset).frame("new").is_ok());
    assert_eq!(shown(), [YELLOW, BLUE]);

    let (page, whole) = (folder.path().join("page.png"), fs::read(folder.path().join("page.png"))?);
    fs::write(&page, &whole[..whole.len() / 2])?;
    let message = next_error(&mut assets);
    assert!(message.contains("sheet.json") && message.contains("page.png") && asset.error().is_some(), "{message}");
    assert_eq!(shown(), [YELLOW, BLUE]);

    row(&[WHITE, RED, GREEN]).save_png(&page)?;
    next(&mut assets, &asset);
    assert!(shown() == [GREEN, RED] && asset.error().is_none());
    Ok(())
}

#[test]
fn a_saved_map_picture_font_and_shader_each_come_again() -> Result {
    let (folder, atlas) = (tempfile::tempdir()?, Atlas::with_sampling(Sampling::NEAREST));
    let path = |name: &str| folder.path().join(name);
    let save = |cell: u32, color: Color| -> Result {
        tiles_of(&[MAGENTA, color, color][..=cell as usize - 1]).save_png(path("tiles.png"))?;
        fs::write(path("level.tmx"), map_text(&[cell]))?;
        flat([cell, 1], color).save_png(path("picture.png"))?;
        let glyph = format!("char id=97 x=0 y=0 width={cell} height=1 xoffset=0 yoffset=0 xadvance=9 page=0");
        fs::write(
            path("font.fnt"),
            format!("info size=1\ncommon lineHeight=1 base=1\npage id=0 file=picture.png\n{glyph}"),
        )?;
        let [r, g, b] = [color.r, color.g, color.b].map(|channel| channel / 255);
        Ok(fs::write(
            path("fill.wgsl"),
            format!("fn fragment(in: SpriteFragment) -> vec4f {{ return vec4f({r}, {g}, {b}, 1); }}"),
        )?)
    };
    save(2, RED)?;
    let mut assets = Assets::watching(&atlas, folder.path());
    let (map, picture, glyphs, fill) =
        (assets.level("level.tmx"), assets.image("picture.png"), assets.font("font.fnt"), assets.shader("fill.wgsl"));
    assert!(assets.wait().is_empty());
    let (mut level, mut font) = (map.require()?, glyphs.require()?);
    let (mut layer, mut shaded) =
        (layer_of(&atlas, [from_corner(picture.require()?).at([4.0, 0.0])]), shapes([dot(4, WHITE).at([4.0, 2.0])]));
    layer.spawn_label([4.0, 1.0], Label::new(&font, "a"))?;
    shaded.set_shader(&fill.require()?);
    let check = |level: &mut Level, layers: [&mut Layer; 2], cell: u32, color| {
        level.show(EVERYWHERE).unwrap();
        let expected = boxes([8, 4], &[(0..4, 0..4, color), (4..4 + cell, 0..2, color), (4..5, 2..3, color)]);
        assert_image(&draw([8, 4], (level, layers)), &expected, 0, format!("{color:?}"));
    };
    check(&mut level, [&mut layer, &mut shaded], 2, RED);

    save(3, GREEN)?;
    level.replace_with(next(&mut assets, &map))?;
    next(&mut assets, &picture);
    let old = std::mem::replace(&mut font, next(&mut assets, &glyphs));
    layer.replace_font(&old, &font)?;
    shaded.set_shader(&next(&mut assets, &fill));
    check(&mut level, [&mut layer, &mut shaded], 3, GREEN);

    for (name, text, cause) in
        [("fill.wgsl", "fn fragment(in: Sprite", "fill.wgsl"), ("level.tmx", &map_text(&[1])[..90], "level.tmx")]
    {
        fs::write(path(name), text)?;
        assert!(next_error(&mut assets).contains(cause));
    }
    assert!(map.take().is_none() && fill.take().is_none());
    Ok(())
}

#[test]
fn a_watched_texture_that_is_half_written_keeps_its_last_picture() -> Result {
    let folder = tempfile::tempdir()?;
    let (path, mut batch) =
        (folder.path().join("hero.png"), Batch::with_textures(Textures::watching_folder(folder.path())));
    distinct([8, 8]).save_png(&path)?;
    batch.push(Sprite::new(Texture::new("hero.png")).pivot(Vec2::ZERO))?;
    assert!(batch.textures_mut().wait(PATIENCE));

    let (whole, start) = (fs::read(&path)?, Instant::now());
    fs::write(&path, &whole[..whole.len() / 2])?;
    while !matches!(batch.textures().state("hero.png"), TextureState::Failed(_)) {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
        batch.textures_mut().update();
    }
    let image = gpu().render_image([8, 8], |frame| frame.draw(&mut BatchRenderer::new(), &mut batch))?;
    assert_image(&image, &distinct([8, 8]), 0, "the last good picture");
    Ok(())
}

#[test]
#[cfg_attr(not(outside_files), ignore = "SPRIGGAN_SHARED is not set")]
fn each_real_sheet_can_take_the_place_of_any_other() -> Result {
    fn sheets_in(folder: &Path, found: &mut Vec<SheetParts>) {
        let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        for path in paths {
            if path.is_dir() {
                sheets_in(&path, found);
            } else if path
                .extension()
                .is_some_and(|extension| ["json", "aseprite", "ase", "atlas"].iter().any(|known| extension == *known))
            {
                found.extend(sheet::load(path).map(|file| file.parts));
            }
        }
    }
    let mut all = Vec::new();
    ["aseprite", "aseprite-json", "texturepacker-json", "libgdx-atlas"]
        .iter()
        .for_each(|kind| sheets_in(&outside_file(&format!("corpus/{kind}")), &mut all));
    assert!(all.len() > 10);
    let gallery = |atlas: &Atlas, sheet: &Sheet| {
        let place = |(frame, number): (FrameId, u32)| {
            from_corner(frame).at((UVec2::new(number % 8, number / 8) * 16).as_vec2()).size([16.0; 2])
        };
        draw([128, 128], &mut layer_of(atlas, sheet.frames().zip(0..).map(place)))
    };
    let atlas = Atlas::new();
    let first = atlas.add_parts(all[0].clone())?;
    for (number, parts) in all.into_iter().enumerate() {
        let (new, replaced) = (Atlas::new(), atlas.replace_sheet(&first, parts.clone())?);
        assert_image(&gallery(&atlas, &replaced), &gallery(&new, &new.add_parts(parts)?), 2, format!("sheet {number}"));
        assert_eq!(page_count(&atlas), page_count(&new));
    }
    Ok(())
}
