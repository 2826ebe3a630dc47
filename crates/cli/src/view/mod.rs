mod chart;
mod diorama;
mod exhibit;
mod gallery;

use clap::Args;
use spriggan::{Result, prelude::*};
use spriggan_source_file::Watch;

use self::{chart::Chart, diorama::Diorama, exhibit::Exhibit, gallery::Gallery};
use crate::{
    input::Kind,
    output::{self, inert},
    source::Source,
};

/// A bar of it shows while the file on the disk cannot be read.
const ALARM: Color = Color::hex(0x4a1c24);
const ALARM_HEIGHT: f32 = 32.0;

/// In a sheet or a map, point at anything to see its name in the title. Drag or use the arrows to pan a map or orbit a
/// scene, scroll to zoom, and press R to start over. Tab shows the next level of a project or a world, Space pauses, and Escape leaves.
#[derive(Args)]
pub(crate) struct Viewer {
    #[command(flatten)]
    source: Source,
}

impl Viewer {
    pub(crate) fn run(self) -> Result {
        match self.source.input.kind() {
            Some(Kind::Map) => self.source.check_has_no_image("a map").and_then(|()| self.exhibit::<Chart>()),
            Some(Kind::Scene) => self.source.check_has_no_image("a scene").and_then(|()| self.exhibit::<Diorama>()),
            Some(Kind::Sheet) | None => self.exhibit::<(Gallery, SpriteRenderer)>(),
        }
    }

    fn exhibit<E: Exhibit>(self) -> Result {
        let mut paths = Vec::new();
        let mut shown = E::load(&self.source, &mut paths, None)?;
        let (mut watch, mut fault, mut title) = (Watch::new(paths), None, String::new());
        let (mut hud, mut bar) = (SpriteRenderer::hud(), Layer::new(&Atlas::new()));
        let name = inert(self.source.input.file.file_name().unwrap_or_default().display());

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
            shown.show(frame)?;
            if fault.is_some() {
                bar.clear();
                bar.add(Sprite::rect(Vec2::ZERO, [frame.size().x, ALARM_HEIGHT], ALARM))?;
                frame.draw(&mut hud, &mut bar)?;
            }

            let pointed_at = frame.input().pointer().and_then(|pointer| shown.name_at(pointer));
            let wanted = fault.clone().or(pointed_at).map_or(name.clone(), |note| format!("{name} | {note}"));
            if std::mem::replace(&mut title, wanted) != title {
                frame.set_title(&title);
            }
            Ok(())
        })
    }
}
