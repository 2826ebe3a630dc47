//! Half a million lamps, at the coordinates of a national grid. Drag to pan, scroll to zoom, and point at a lamp to see where it is.

mod country;
mod map;

use std::sync::Arc;

use eframe::egui::{self, mutex::Mutex};
use spriggan::{Result, prelude::*};

use crate::{country::ORIGIN, map::Map};

struct Viewer {
    map: Arc<Mutex<Map>>,
    /// Of a lamp, in logical pixels. Between the two, it is twelve metres wide.
    least: f32,
    greatest: f32,
}

impl Viewer {
    fn settings(&mut self, ui: &mut egui::Ui) -> Result {
        let Map { country, camera, hovered, .. } = &mut *self.map.lock();
        ui.heading("The country at night");
        ui.label(format!("{} lamps in {} towns", country.lamps.len(), country.towns.len()));
        ui.label(format!("{:.2} m to a pixel", camera.zoom().recip()));
        ui.separator();
        ui.label("A lamp's size in pixels");
        ui.add(egui::Slider::new(&mut self.least, 1.0..=12.0).text("least"));
        ui.add(egui::Slider::new(&mut self.greatest, 12.0..=64.0).text("greatest"));
        country.lamps.set_screen_size(ScreenSize::WORLD.at_least(self.least).at_most(self.greatest))?;
        ui.separator();
        if let Some(index) = *hovered {
            let lamp = country.lamps.get(index)?;
            let place = ORIGIN + lamp.position().as_dvec2();
            ui.strong(format!("Lamp {index}, of {}", country.towns[*lamp.data()].name));
            ui.monospace(format!("x {:.2}\ny {:.2}", place.x, place.y));
        }
        Ok(())
    }
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let settings = egui::Panel::left("settings").show(ui, |ui| self.settings(ui)).inner;
        let night = egui::Frame::NONE.fill(egui::Color32::from_rgb(7, 11, 24));
        let map = egui::CentralPanel::default().frame(night).show(ui, |ui| Map::show(&self.map, ui)).inner;
        if let Err(error) = settings.and(map) {
            eprintln!("{error}");
        }
    }
}

fn main() -> Result {
    let start = |context: &eframe::CreationContext<'_>| {
        let egui = context.wgpu_render_state.as_ref().ok_or("eframe is not drawing with wgpu")?;
        let map = Map::new(egui).map_err(spriggan::Error::into_cause)?;
        Ok(Box::new(Viewer { map: Arc::new(Mutex::new(map)), least: 2.0, greatest: 24.0 }) as _)
    };
    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    Ok(eframe::run_native("Lamps", options, Box::new(start)).map_err(|error| error.to_string())?)
}
