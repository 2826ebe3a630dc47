mod diorama;
mod gallery;

use std::path::PathBuf;

use clap::Args;
use spriggan::{Result, prelude::*};
use spriggan_source_file::Watch;

use self::{diorama::Diorama, gallery::Gallery};
use crate::{
    output::{self, inert},
    scene_source,
    source::Source,
};

const BACKGROUND: Color = Color::hex(0x1e2029);
/// Shows while the file on the disk cannot be read.
const ALARM: Color = Color::hex(0x4a1c24);

/// In a sheet, point at anything to see its name in the title. In a scene, drag or use the arrows to orbit, scroll to
/// zoom, and press R for the file's own camera. Space pauses, and Escape leaves.
#[derive(Args)]
pub(crate) struct Viewer {
    #[command(flatten)]
    source: Source,
}

/// One kind of file in the window.
trait Exhibit: Sized + 'static {
    /// Adds every file that it reads to `paths`, even if it fails. `last` is what it is to replace.
    fn load(source: &Source, paths: &mut Vec<PathBuf>, last: Option<&Self>) -> Result<Self>;

    fn show(&mut self, frame: &mut WindowFrame<'_, '_>, has_fault: bool) -> Result;

    fn name_at(&self, _pointer: Vec2) -> Option<&str> {
        None
    }
}

impl Exhibit for (Gallery, SpriteRenderer) {
    fn load(source: &Source, paths: &mut Vec<PathBuf>, _: Option<&Self>) -> Result<Self> {
        let loaded = source.load(paths)?;
        loaded.report_warnings();
        Ok((Gallery::of(&loaded)?, SpriteRenderer::new()))
    }

    fn show(&mut self, frame: &mut WindowFrame<'_, '_>, has_fault: bool) -> Result {
        let (gallery, renderer) = self;
        gallery.update(frame.size(), frame.tick())?;
        renderer.set_background(if has_fault { ALARM } else { BACKGROUND });
        Ok(frame.draw(renderer, gallery.layers())?)
    }

    fn name_at(&self, pointer: Vec2) -> Option<&str> {
        self.0.name_at(pointer)
    }
}

impl Viewer {
    pub(crate) fn run(self) -> Result {
        match scene_source::is_scene(&self.source.file) {
            true if self.source.image.is_some() => Err("--image is for a sheet, and this is a scene".into()),
            true => self.exhibit::<Diorama>(),
            false => self.exhibit::<(Gallery, SpriteRenderer)>(),
        }
    }

    fn exhibit<E: Exhibit>(self) -> Result {
        let mut paths = Vec::new();
        let mut shown = E::load(&self.source, &mut paths, None)?;
        let (mut watch, mut fault, mut title) = (Watch::new(paths), None, String::new());
        let name = inert(self.source.file.file_name().unwrap_or_default().display());

        spriggan::run(Window::titled(&name).size([960, 640]), move |frame| {
            if watch.has_settled_on_a_change() {
                // What the last good file named stays watched, in case the fault is that one of those has gone.
                let mut paths = Vec::new();
                fault = E::load(&self.source, &mut paths, Some(&shown)).map(|loaded| shown = loaded).err().map(inert);
                fault.iter().for_each(|fault| output::report("error", fault));
                watch.follow(paths, fault.is_some());
            }
            if frame.input().was_pressed(Key::Escape) {
                frame.exit();
            }
            if frame.input().was_pressed(Key::Space) {
                frame.set_time_scale(1.0 - frame.time_scale());
            }
            shown.show(frame, fault.is_some())?;

            let pointed_at = frame.input().pointer().and_then(|pointer| shown.name_at(pointer));
            let wanted = fault.as_deref().or(pointed_at).map_or(name.clone(), |note| format!("{name} | {note}"));
            if std::mem::replace(&mut title, wanted) != title {
                frame.set_title(&title);
            }
            Ok(())
        })
    }
}
