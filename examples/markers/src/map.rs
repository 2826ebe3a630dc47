//! The map as a widget: its camera, what is under the pointer, and its draw in egui's own pass.

use std::{sync::Arc, time::Duration};

use eframe::{
    egui::{self, mutex::Mutex},
    egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor},
};
use spriggan::{Result, prelude::*, wgpu};

use crate::country::{Country, EXTENT, ORIGIN};

pub(crate) struct Map {
    pub(crate) country: Country,
    pub(crate) camera: CameraRig,
    /// The index of the lamp under the pointer.
    pub(crate) hovered: Option<usize>,
    ring: Layer,
    gpu: Gpu,
    pass: PassInfo,
    renderers: [SpriteRenderer; 2],
}

impl Map {
    pub(crate) fn new(egui: &RenderState) -> Result<Self> {
        let mut ring = Layer::new(&Atlas::new()).with_origin(ORIGIN)?;
        ring.add_shape(Vec2::ZERO, &Shape::circle(7.0).stroke(1.5, Color::CYAN))?;
        ring.set_screen_size(ScreenSize::FIXED)?;
        let mut camera = CameraRig::new(Resolution::LOGICAL)?.with_zoom_range(0.003..=8.0)?;
        camera.set_bounds(Rect::from_center(ORIGIN.as_vec2(), EXTENT * 1.3))?;
        camera.set_zoom(0.0044)?;
        camera.look_at(ORIGIN)?;
        let (gpu, pass) = (Gpu::from_device(&egui.device, &egui.queue), PassInfo::new([1, 1], egui.target_format));
        Ok(Self { country: Country::settle()?, camera, hovered: None, ring, gpu, pass, renderers: Default::default() })
    }

    pub(crate) fn show(this: &Arc<Mutex<Self>>, ui: &mut egui::Ui) -> Result {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), egui::Sense::drag());
        this.lock().update(ui, &response)?;
        ui.painter_at(rect).add(Callback::new_paint_callback(rect, Painter(Arc::clone(this))));
        Ok(())
    }

    fn update(&mut self, ui: &egui::Ui, response: &egui::Response) -> Result {
        let Self { country, camera, ring, .. } = self;
        let scale = ui.pixels_per_point();
        let in_pixels = |points: egui::Vec2| Vec2::new(points.x, points.y) * scale;
        let (size, pointer) = (in_pixels(response.rect.size()), response.hover_pos());
        let pointer = pointer.map(|pointer| in_pixels(pointer - response.rect.min));
        camera.resize(size, scale)?;
        camera.pan(in_pixels(response.drag_delta()))?;
        if let Some(pointer) = pointer {
            camera.zoom_about(
                pointer,
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp()),
            )?;
        }

        country.lamps.set_screen_scale(scale)?;
        ring.set_screen_scale(scale)?;
        let hit = pointer.map(|pointer| Picker::through(camera.screen()).pick(pointer, &country.lamps));
        self.hovered = hit.transpose()?.flatten().map(|hit| hit.index);
        ring.set_visible(self.hovered.is_some());
        if let Some(lamp) = self.hovered {
            ring.edit(0)?.set_position(country.lamps.get(lamp)?.position());
        }

        // The names are laid out in logical pixels, and go on fading after the last input.
        let view = camera.screen().camera.relative_to(ORIGIN).zoom(camera.zoom());
        country.names.update(view, size / scale, Duration::from_secs_f32(ui.input(|input| input.stable_dt)))?;
        if ui.input(|input| {
            input.time < 2.0 || input.time_since_last_scroll() < 1.0 || input.pointer.time_since_last_movement() < 1.0
        }) {
            ui.ctx().request_repaint();
        }

        self.renderers[0].set_screen(camera.screen());
        self.renderers[1].set_screen(camera.hud_screen());
        self.pass.size = size.round().max(Vec2::ONE).as_uvec2();
        Ok(())
    }
}

/// egui sets the pass's viewport to the widget, so the renderers are told that the pass is that large.
struct Painter(Arc<Mutex<Map>>);

impl CallbackTrait for Painter {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        _: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let Map { country, ring, gpu, pass, renderers: [world, overlay], .. } = &mut *self.0.lock();
        let recorded = gpu.record(encoder, |frame| {
            world.prepare(frame, pass, (&mut country.lamps, ring))?;
            overlay.prepare(frame, pass, &mut country.names)
        });
        if let Err(error) = recorded {
            eprintln!("the map could not be drawn: {error}");
        }
        Vec::new()
    }

    fn paint(&self, _: egui::PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, _: &CallbackResources) {
        self.0.lock().renderers.iter().for_each(|renderer| renderer.render(pass));
    }
}
