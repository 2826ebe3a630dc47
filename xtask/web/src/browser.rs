//! Headless Chromium with a software GPU, through `chromedriver`.

use std::{
    io::{self, BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
};

use base64::{Engine, engine::general_purpose::STANDARD};
use image::RgbImage;
use serde_json::{Value, json};
use ureq::Agent;

use crate::Result;

const FLAGS: &str = "--headless --no-first-run --disable-quic --disable-background-networking --disable-sync \
    --disable-component-update --enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader \
    --use-webgpu-adapter=swiftshader --use-angle=swiftshader --enable-unsafe-swiftshader";

pub(crate) struct Browser {
    driver: Child,
    agent: Agent,
    url: String,
}

impl Browser {
    pub(crate) fn start() -> Result<Self> {
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.map_err(|error| format!("chromedriver, of the package chromium-driver: {error}"))?;
        let mut output = BufReader::new(driver.stdout.take().ok_or("chromedriver has no output")?);
        let port_in = |line: String| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok();
        let port: u16 =
            (&mut output).lines().map_while(io::Result::ok).find_map(port_in).ok_or("chromedriver did not start")?;
        thread::spawn(move || io::copy(&mut output, &mut io::sink()));

        let agent = Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        let mut browser = Self { driver, agent, url: format!("http://127.0.0.1:{port}/session") };
        // Chromium will not sandbox itself as root.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        let flags: Vec<_> = FLAGS.split_whitespace().chain(is_root.then_some("--no-sandbox")).collect();
        let wanted = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "WARNING" } });
        let session = browser.post("", &json!({ "capabilities": { "alwaysMatch": wanted } }))?;
        browser.url += &format!("/{}", session["sessionId"].as_str().ok_or("there is no session")?);
        Ok(browser)
    }

    fn post(&self, path: &str, body: &Value) -> Result<Value> {
        let mut response = self.agent.post(format!("{}{path}", self.url)).send(body.to_string())?;
        let value = response.body_mut().read_to_string()?.parse::<Value>()?["value"].take();
        if response.status().is_success() { Ok(value) } else { Err(format!("{path}: {}", value["message"]).into()) }
    }

    fn devtools(&self, command: &str, parameters: &Value) -> Result<Value> {
        self.post("/goog/cdp/execute", &json!({ "cmd": command, "params": parameters }))
    }

    /// Runs `prelude` before any of the page's own code.
    pub(crate) fn open(&self, url: &str, prelude: &str) -> Result {
        let script = self.devtools("Page.addScriptToEvaluateOnNewDocument", &json!({ "source": prelude }))?;
        self.post("/url", &json!({ "url": url }))?;
        self.devtools("Page.removeScriptToEvaluateOnNewDocument", &script).map(drop)
    }

    pub(crate) fn resize(&self, [width, height]: [u32; 2]) -> Result {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", &metrics).map(drop)
    }

    pub(crate) fn evaluate(&self, expression: &str) -> Result<Value> {
        self.post("/execute/sync", &json!({ "script": format!("return {expression}"), "args": [] }))
    }

    pub(crate) fn click(&self, [x, y]: [u32; 2]) -> Result {
        ["mouseMoved", "mousePressed", "mouseReleased"].into_iter().try_for_each(|kind| {
            let button = if kind == "mouseMoved" { "none" } else { "left" };
            let event = json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
            self.devtools("Input.dispatchMouseEvent", &event).map(drop)
        })
    }

    pub(crate) fn screenshot(&self) -> Result<RgbImage> {
        let png = self.devtools("Page.captureScreenshot", &json!({}))?;
        Ok(image::load_from_memory(&STANDARD.decode(png["data"].as_str().unwrap_or_default())?)?.into_rgb8())
    }

    /// The warnings and errors on its console since the last call.
    pub(crate) fn complaints(&self) -> Result<Vec<String>> {
        let log = self.post("/se/log", &json!({ "type": "browser" }))?;
        Ok(log.as_array().into_iter().flatten().map(|entry| entry["message"].to_string()).collect())
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = self.agent.delete(&self.url).call();
        _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}
