//! One layer, seen in two of eframe's panels. Drag either view to pan it, pinch or Ctrl-scroll to zoom, and click to
//! select.

mod view;
mod wood;

use std::sync::Arc;

use eframe::egui::{self, mutex::Mutex};
use spriggan::{Result, prelude::*};

use crate::{view::WoodView, wood::Wood};

struct Editor {
    wood: Arc<Mutex<Wood>>,
    main: WoodView,
    overview: WoodView,
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        egui::Panel::right("inspector").default_size(300.0).show(ui, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                ui.heading("Overview");
                self.overview.show(ui, egui::vec2(ui.available_width(), 260.0));
                ui.heading("Planted");
                let mut wood = self.wood.lock();
                for index in 0..wood.layer.len() {
                    let Ok(name) = wood.layer.get(index).map(|plant| *plant.data()) else { continue };
                    if ui.selectable_label(wood.selected() == Some(index), format!("{index}  {name}")).clicked() {
                        wood.select(Some(index));
                    }
                }
            });
        });
        egui::CentralPanel::default().show(ui, |ui| self.main.show(ui, ui.available_size()));
    }
}

fn main() -> Result {
    let wood = Arc::new(Mutex::new(Wood::plant()?));
    let viewport = egui::ViewportBuilder::default().with_inner_size([1100.0, 620.0]);
    let start = |context: &eframe::CreationContext<'_>| {
        let egui = context.wgpu_render_state.as_ref().ok_or("eframe is not drawing with wgpu")?;
        let gpu = Gpu::from_device(&egui.device, &egui.queue);
        let view = |zoom| WoodView::new(&gpu, egui.target_format, &wood, zoom);
        Ok(Box::new(Editor { main: view(0.8), overview: view(0.16), wood: Arc::clone(&wood) }) as _)
    };
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    Ok(eframe::run_native("Two views", options, Box::new(start)).map_err(|error| error.to_string())?)
}
