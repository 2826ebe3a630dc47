//! A widget that draws with Spriggan. All that egui needs of the library is in this file.

use std::sync::Arc;

use eframe::{
    egui::{self, mutex::Mutex},
    egui_wgpu::{Callback, CallbackResources, CallbackTrait, ScreenDescriptor},
};
use spriggan::{PassInfo, RenderingContext, prelude::*, wgpu};

use crate::wood::Wood;

pub(crate) struct WoodView {
    /// The point of the wood that is in the middle.
    center: Vec2,
    /// In egui's points for each unit.
    zoom: f32,
    painter: Painter,
}

#[derive(Clone)]
struct Painter {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    wood: Arc<Mutex<Wood>>,
    /// Each view has its own, since egui prepares them all before it paints any.
    renderer: Arc<Mutex<SpriteRenderer>>,
}

impl WoodView {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat, wood: &Arc<Mutex<Wood>>, zoom: f32) -> Self {
        let renderer = Arc::new(Mutex::new(SpriteRenderer::new()));
        Self {
            center: Vec2::ZERO,
            zoom,
            painter: Painter { gpu: gpu.clone(), format, wood: Arc::clone(wood), renderer },
        }
    }

    pub(crate) fn show(&mut self, ui: &mut egui::Ui, size: egui::Vec2) {
        let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click_and_drag());
        self.center -= Vec2::from(<[f32; 2]>::from(response.drag_delta())) / self.zoom;
        if response.hovered() {
            self.zoom = (self.zoom * ui.input(egui::InputState::zoom_delta)).clamp(0.05, 8.0);
        }

        // The camera is in the whole window's pixels, so a view that is half scrolled away needs no special case.
        let scale = ui.pixels_per_point();
        let in_pixels = |point: egui::Pos2| Vec2::new(point.x, point.y) * scale;
        let Ok(camera) = View::zoomed(self.zoom * scale).pinned(self.center, in_pixels(rect.center())) else { return };
        self.painter.renderer.lock().set_camera(camera);

        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let mut wood = self.painter.wood.lock();
            let hit = Picker::through(camera).alpha(0.5).pick(in_pixels(pointer), &wood.layer);
            wood.select(hit.ok().flatten().map(|hit| hit.index));
        }
        ui.painter_at(rect).add(Callback::new_paint_callback(rect, self.painter.clone()));
    }
}

impl CallbackTrait for Painter {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        screen: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        _: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let (pass, Wood { ground, layer, .. }) =
            (PassInfo::new(screen.size_in_pixels, self.format), &mut *self.wood.lock());
        if let Err(error) =
            self.gpu.record(encoder, |frame| self.renderer.lock().prepare(frame, &pass, (ground, layer)))
        {
            eprintln!("the view could not be drawn: {error}");
        }
        Vec::new()
    }

    fn paint(&self, info: egui::PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        // egui's scissor stays, and keeps the sprites to the widget.
        let [width, height] = info.screen_size_px.map(|side| side as f32);
        pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
        self.renderer.lock().render(pass);
    }
}
