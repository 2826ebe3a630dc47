mod figures;
mod surfaces;

use std::{f32::consts::FRAC_PI_2, fs, path::Path};

use serde_json::{Map, json};
use spriggan::{PackOptions, Packer, Result, prelude::*};

use crate::model::{Lens, Model};

const LENS: Lens = Lens { size: [56, 88], feet: [28.0, 84.0], pixels_per_metre: 40.0, looking_down: 0.22 };

pub(crate) fn paint(folder: &Path) -> Result {
    let mut frames = Vec::new();
    let mut add_views = |name: &str, model: Model| -> Result {
        // The other three are these in a mirror.
        for view in 0..5 {
            frames.push((format!("{name}_{view}"), model.paint(&LENS, view as f32 * FRAC_PI_2 / 2.0)?));
        }
        Ok(())
    };
    for (step, stride) in [("stand", 0.0), ("left", 1.0), ("right", -1.0)] {
        add_views(&format!("knight_{step}"), figures::knight(stride))?;
        add_views(&format!("skeleton_{step}"), figures::skeleton(stride))?;
    }
    add_views("wizard", figures::wizard())?;
    add_views("ghost", figures::ghost())?;
    for (name, model) in
        [("barrel", figures::barrel()), ("brazier", figures::brazier()), ("crystal", figures::crystal())]
    {
        frames.push((name.into(), model.paint(&LENS, 0.3)?));
    }
    for number in 0..4 {
        frames.push((format!("flame_{number}"), surfaces::flame(number as f32 * FRAC_PI_2)?));
    }
    write_sheet(folder, &frames)?;

    surfaces::masonry([32, 32], Color::hex(0x7a7a8c))?.save_png(folder.join("floor.png"))?;
    surfaces::masonry([32, 16], Color::hex(0x8c8290))?.save_png(folder.join("wall.png"))?;
    surfaces::banner()?.save_png(folder.join("banner.png"))?;
    Ok(surfaces::glow()?.save_png(folder.join("glow.png"))?)
}

fn write_sheet(folder: &Path, frames: &[(String, Image)]) -> Result {
    let (pages, cuts) =
        Packer::pack(frames.iter().map(|(_, image)| image), PackOptions::default().page_size([384, 1024]))?;
    let entry = |((name, _), cut): (&(String, Image), &AtlasFrame)| {
        let (at, size, whole) = (cut.rect.origin, cut.rect.size, cut.source_size);
        let description = json!({
            "frame": { "x": at.x, "y": at.y, "w": size.x, "h": size.y },
            "trimmed": true,
            "spriteSourceSize": { "x": cut.offset.x as u32, "y": cut.offset.y as u32, "w": size.x, "h": size.y },
            "sourceSize": { "w": whole.x, "h": whole.y },
        });
        (name.clone(), description)
    };
    let sheet = json!({ "frames": frames.iter().zip(&cuts).map(entry).collect::<Map<_, _>>(), "meta": { "image": "cast.png" } });
    fs::write(folder.join("cast.json"), sheet.to_string() + "\n")?;
    Ok(pages[0].save_png(folder.join("cast.png"))?)
}
