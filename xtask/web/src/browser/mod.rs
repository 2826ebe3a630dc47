//! A browser in a window, driven by what WebDriver has in common between them.

mod chromium;
mod firefox;

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{RgbImage, imageops};
use serde_json::{Value, json};

use crate::{Result, site::Site};

/// Notes what goes wrong.
const PRELUDE: &str = "window.devices = []; window.complaints = [];
    addEventListener('error', event => complaints.push(event.message));
    addEventListener('unhandledrejection', event => complaints.push(String(event.reason)));";
/// Keeps every device where a check can destroy it.
const ON_WEBGPU: &str = "window.lose = () => devices.at(-1).destroy();
    const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (options) {
        const device = await request.call(this, options);
        device.addEventListener('uncapturederror', event => complaints.push(event.error.message));
        devices.push(device);
        return device;
    };";
/// A context counts as a new device each time that it is restored, which fails unless the page has asked for it.
const ON_WEBGL2: &str = "window.lose = () => devices.at(-1).loseContext();
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        const context = getContext.call(this, kind, options);
        if (context && !this.loser) {
            devices.push(this.loser = context.getExtension('WEBGL_lose_context'));
            this.addEventListener('webglcontextlost', () => setTimeout(() => this.loser.restoreContext(), 500));
            this.addEventListener('webglcontextrestored', () => devices.push(this.loser));
        }
        return context;
    };";

#[derive(Clone, Copy)]
enum Request {
    Navigate,
    Execute,
    Act,
    Screenshot,
}

trait Driver {
    fn send(&self, request: Request, body: &Value) -> Result<Value>;
    fn complaints(&self) -> Result<Vec<String>>;
    /// What this browser needs to run after [`ON_WEBGPU`].
    fn prelude(&self) -> &str {
        ""
    }
}

pub(crate) struct Browser<'a> {
    driver: Box<dyn Driver>,
    site: &'a Site,
    pub(crate) is_firefox: bool,
    /// Without it, it has WebGL2.
    pub(crate) has_webgpu: bool,
}

impl<'a> Browser<'a> {
    /// `scale` is its physical pixels for each one of CSS.
    pub(crate) fn start(name: &str, scale: u32, site: &'a Site) -> Result<Self> {
        let (is_firefox, has_webgpu) = (name.starts_with("firefox"), !name.ends_with("-webgl2"));
        let driver: Box<dyn Driver> = match is_firefox {
            true => Box::new(firefox::Firefox::start(scale, has_webgpu)?),
            false => Box::new(chromium::Chromium::start(scale, has_webgpu)?),
        };
        Ok(Self { driver, site, is_firefox, has_webgpu })
    }

    /// Runs `prelude` before any of the page's own code. The page's container is 960 by 540.
    pub(crate) fn open(&self, page: &str, prelude: &str) -> Result {
        let for_gpu = if self.has_webgpu { ON_WEBGPU.to_owned() + self.driver.prelude() } else { ON_WEBGL2.to_owned() };
        self.site.set_prelude(format!(
            "<style>main {{ width: 960px; height: 540px }}</style><script>{PRELUDE}{for_gpu}{prelude}</script>"
        ));
        self.driver.send(Request::Navigate, &json!({ "url": format!("{}/{page}.html", self.site.address) })).map(drop)
    }

    /// Gives the page's container this style.
    pub(crate) fn style(&self, css: &str) -> Result {
        self.evaluate(&format!("document.querySelector('main').style = {}", json!(css))).map(drop)
    }

    pub(crate) fn evaluate(&self, expression: &str) -> Result<Value> {
        self.driver.send(Request::Execute, &json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// Each is one mouse or finger, which presses at the first place and lets go at the last.
    pub(crate) fn drag(&self, kind: &str, paths: &[&[[u32; 2]]]) -> Result {
        let source = |(number, path): (usize, &&[[u32; 2]])| {
            let mut actions: Vec<_> =
                path.iter().map(|[x, y]| json!({ "type": "pointerMove", "x": x, "y": y })).collect();
            actions.insert(1, json!({ "type": "pointerDown", "button": 0 }));
            actions.push(json!({ "type": "pointerUp", "button": 0 }));
            // Long enough for a frame to see each.
            let actions: Vec<_> =
                actions.into_iter().flat_map(|action| [action, json!({ "type": "pause", "duration": 100 })]).collect();
            let id = format!("{kind} {number}");
            json!({ "type": "pointer", "id": id, "parameters": { "pointerType": kind }, "actions": actions })
        };
        self.act(paths.iter().enumerate().map(source).collect())
    }

    pub(crate) fn click(&self, place: [u32; 2]) -> Result {
        self.drag("mouse", &[&[place]])
    }

    /// `key` is a character, or WebDriver's code for a key that has none.
    pub(crate) fn set_key(&self, key: char, is_down: bool) -> Result {
        let action = json!({ "type": if is_down { "keyDown" } else { "keyUp" }, "value": key });
        self.act(vec![json!({ "type": "key", "id": "keys", "actions": [action] })])
    }

    fn act(&self, sources: Vec<Value>) -> Result {
        self.driver.send(Request::Act, &json!({ "actions": sources })).map(drop)
    }

    /// What the page's container shows.
    pub(crate) fn screenshot(&self) -> Result<RgbImage> {
        let size =
            "['clientWidth', 'clientHeight'].map(side => document.querySelector('main')[side] * devicePixelRatio)";
        let [width, height] = serde_json::from_value(self.evaluate(size)?)?;
        let png = self.driver.send(Request::Screenshot, &Value::Null)?;
        let whole = image::load_from_memory(&STANDARD.decode(png.as_str().unwrap_or_default())?)?.into_rgb8();
        Ok(imageops::crop_imm(&whole, 0, 0, width, height).to_image())
    }

    /// The page's warnings and errors since the last call.
    pub(crate) fn complaints(&self) -> Result<Vec<String>> {
        self.driver.complaints()
    }
}
