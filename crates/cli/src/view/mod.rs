mod gallery;

use std::path::PathBuf;

use clap::Args;
use spriggan::{Result, prelude::*};
use spriggan_source_file::Watch;

use self::gallery::Gallery;
use crate::{
    output::{self, inert},
    source::Source,
};

const BACKGROUND: Color = Color::hex(0x1e2029);
/// Behind the sprites while the file on the disk cannot be read.
const ALARM: Color = Color::hex(0x4a1c24);

/// Point at anything to see its name in the title. Space pauses, and Escape leaves.
#[derive(Args)]
pub(crate) struct Viewer {
    #[command(flatten)]
    source: Source,
}

impl Viewer {
    pub(crate) fn run(self) -> Result {
        let mut paths = Vec::new();
        let mut gallery = self.load(&mut paths)?;
        let (mut watch, mut fault) = (Watch::new(paths), None);
        let (mut renderer, mut title) = (SpriteRenderer::new(), String::new());
        let name = inert(self.source.file.file_name().unwrap_or_default().display());

        spriggan::run(Window::titled(&name).size([960, 640]), move |frame| {
            if watch.has_settled_on_a_change() {
                // What the last good sheet named stays watched, in case the fault is that one of those has gone.
                let mut paths = Vec::new();
                fault = self.load(&mut paths).map(|loaded| gallery = loaded).err().map(inert);
                fault.iter().for_each(|fault| output::report("error", fault));
                watch.follow(paths, fault.is_some());
            }
            if frame.input().was_pressed(Key::Escape) {
                frame.exit();
            }
            if frame.input().was_pressed(Key::Space) {
                frame.set_time_scale(1.0 - frame.time_scale());
            }
            gallery.update(frame.size(), frame.tick())?;

            let pointed_at = frame.input().pointer().and_then(|pointer| gallery.name_at(pointer));
            let wanted = fault.as_deref().or(pointed_at).map_or(name.clone(), |note| format!("{name} | {note}"));
            if std::mem::replace(&mut title, wanted) != title {
                frame.set_title(&title);
            }
            renderer.set_background(if fault.is_some() { ALARM } else { BACKGROUND });
            Ok(frame.draw(&mut renderer, gallery.layers())?)
        })
    }

    fn load(&self, paths: &mut Vec<PathBuf>) -> Result<Gallery> {
        let loaded = self.source.load(paths)?;
        loaded.report_warnings();
        Gallery::of(&loaded)
    }
}
