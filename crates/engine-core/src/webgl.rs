//! What wgpu leaves to a program on WebGL2: making the context, noticing its loss, and waiting.

use js_sys::{Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AddEventListenerOptions, Event, EventTarget, HtmlCanvasElement, WebGl2RenderingContext};

#[wasm_bindgen]
extern "C" {
    /// The global one, which a worker has too.
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(run: &Function, milliseconds: u32);
}

/// Lets the browser run. WebGL's state changes only between a page's tasks.
pub(crate) async fn pause(milliseconds: u32) {
    _ = JsFuture::from(Promise::new(&mut |resolve, _| set_timeout(&resolve, milliseconds))).await;
}

/// Whether wgpu runs in the page for this device, where a browser would run WebGPU.
pub(crate) fn drives(device: &wgpu::Device) -> bool {
    cfg_select! {
        feature = "webgpu" => device.as_webgpu().is_none(),
        _ => device.adapter_info().backend == wgpu::Backend::Gl,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Context(WebGl2RenderingContext);

impl Context {
    /// The canvas's context, once it can draw. wgpu is given the same one, and would have made it see-through.
    pub(crate) async fn of(
        canvas: &HtmlCanvasElement,
        transparent: bool,
        power: wgpu::PowerPreference,
    ) -> Option<Self> {
        let power = match power {
            wgpu::PowerPreference::None => "default",
            wgpu::PowerPreference::LowPower => "low-power",
            wgpu::PowerPreference::HighPerformance => "high-performance",
        };
        let (options, no) = (Object::new(), JsValue::FALSE);
        for (name, value) in
            [("alpha", &transparent.into()), ("antialias", &no), ("depth", &no), ("powerPreference", &power.into())]
        {
            Reflect::set(&options, &name.into(), value).ok()?;
        }
        let this = Self(canvas.get_context_with_context_options("webgl2", &options).ok()??.unchecked_into());
        while this.is_lost() {
            pause(50).await;
        }
        Some(this)
    }

    /// A context that is never shown, since only a canvas can give an adapter.
    pub(crate) fn unseen(instance: &wgpu::Instance) -> Option<(Self, wgpu::Surface<'static>)> {
        let canvas = web_sys::OffscreenCanvas::new(1, 1).ok()?;
        let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas.clone())).ok()?;
        Some((Self(canvas.get_context("webgl2").ok()??.unchecked_into()), surface))
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.0.is_context_lost()
    }

    /// Tells of its next loss, and asks the browser to restore it then. All that was made in it stays invalid.
    pub(crate) fn on_loss(&self, tell: impl FnOnce() + 'static) {
        let Some(canvas) = self.0.canvas().map(JsCast::unchecked_into::<EventTarget>) else { return };
        let listener = Closure::once_into_js(move |event: Event| {
            event.prevent_default();
            tell();
        });
        let once = AddEventListenerOptions::new();
        once.set_once(true);
        _ = canvas.add_event_listener_with_callback_and_add_event_listener_options(
            "webglcontextlost",
            listener.unchecked_ref(),
            &once,
        );
    }
}
