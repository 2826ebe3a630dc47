//! A browser's error scopes, used directly: wgpu's own panic on the kind of error that a backend's compiler gives.

use wasm_bindgen::prelude::*;

use crate::GpuError;

#[wasm_bindgen]
extern "C" {
    type Device;
    #[wasm_bindgen(method, js_name = pushErrorScope)]
    fn push_error_scope(this: &Device, filter: &str);
    #[wasm_bindgen(method, js_name = popErrorScope)]
    fn pop_error_scope(this: &Device) -> Promise;

    type Promise;
    #[wasm_bindgen(method)]
    fn then(this: &Promise, hear: &JsValue);

    /// The answers of some scopes, each an error or `null`. Promises add to it by themselves, with no Rust callback.
    #[wasm_bindgen(js_name = Array)]
    #[derive(Clone, Debug)]
    pub(crate) type LateErrors;
    #[wasm_bindgen(constructor, js_class = Array)]
    pub(crate) fn new() -> LateErrors;
    #[wasm_bindgen(method, getter, js_name = push)]
    fn push_method(this: &LateErrors) -> Method;
    #[wasm_bindgen(method, getter)]
    fn length(this: &LateErrors) -> u32;
    #[wasm_bindgen(method, setter)]
    fn set_length(this: &LateErrors, length: u32);
    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &LateErrors, index: u32) -> Option<Error>;

    type Method;
    #[wasm_bindgen(method)]
    fn bind(this: &Method, to: &LateErrors) -> JsValue;

    type Error;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Error) -> String;
}

const FILTERS: [&str; 2] = ["validation", "internal"];

impl LateErrors {
    pub(crate) fn listen(&self, device: &wgpu::Device) {
        if let Some(device) = in_browser(device) {
            FILTERS.into_iter().for_each(|filter| device.push_error_scope(filter));
        }
    }

    /// The answers come here, and to the `Gpu`, for a picture that is read back before any other frame is drawn.
    pub(crate) fn ask(&self, device: &wgpu::Device, of_gpu: &Self) {
        let Some(device) = in_browser(device) else { return };
        for _ in FILTERS {
            let answer = device.pop_error_scope();
            for errors in [self, of_gpu] {
                answer.then(&errors.push_method().bind(errors));
            }
        }
    }

    pub(crate) fn clear(&self) {
        self.set_length(0);
    }

    pub(crate) fn check(&self) -> Result<(), GpuError> {
        let error = (0..self.length()).find_map(|index| self.get(index));
        error.map_or(Ok(()), |error| Err(GpuError::ShaderRefused(error.message())))
    }
}

fn in_browser(device: &wgpu::Device) -> Option<&Device> {
    device.as_webgpu().map(JsCast::unchecked_ref)
}
