//! Chromium with its own software GPU, through `chromedriver`.

use std::{
    io::{self, BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
};

use serde_json::{Value, json};
use ureq::Agent;

use super::{Driver, Request};
use crate::Result;

const FLAGS: &str = "--kiosk --window-position=0,0 --window-size=1200,880 --no-first-run --disable-quic --disable-background-networking --disable-sync \
    --disable-component-update --use-angle=swiftshader --enable-unsafe-swiftshader";
/// Without these it still has `navigator.gpu`, which gives no adapter.
const WEBGPU_FLAGS: &str =
    "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-webgpu-adapter=swiftshader";

pub(super) struct Chromium {
    driver: Child,
    agent: Agent,
    url: String,
}

impl Chromium {
    pub(super) fn start(scale: u32, has_webgpu: bool) -> Result<Self> {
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
        let scale = format!("--force-device-scale-factor={scale}");
        let flags: Vec<_> = [FLAGS, if has_webgpu { WEBGPU_FLAGS } else { "" }, &scale]
            .into_iter()
            .flat_map(str::split_whitespace)
            .chain(is_root.then_some("--no-sandbox"))
            .collect();
        let wanted = json!({ "goog:chromeOptions": { "args": flags }, "goog:loggingPrefs": { "browser": "WARNING" } });
        let opened = browser.call("", &json!({ "capabilities": { "alwaysMatch": wanted } }))?;
        browser.url += &format!("/{}", opened["sessionId"].as_str().ok_or("the driver opened no browser")?);
        Ok(browser)
    }

    /// With no body, it only asks.
    fn call(&self, path: &str, body: &Value) -> Result<Value> {
        let url = format!("{}{path}", self.url);
        let mut response =
            if body.is_null() { self.agent.get(url).call() } else { self.agent.post(url).send(body.to_string()) }?;
        let value = response.body_mut().read_to_string()?.parse::<Value>()?["value"].take();
        if response.status().is_success() { Ok(value) } else { Err(format!("{path}: {}", value["message"]).into()) }
    }
}

impl Driver for Chromium {
    fn send(&self, request: Request, body: &Value) -> Result<Value> {
        match request {
            Request::Navigate => self.call("/url", body),
            Request::Execute => self.call("/execute/sync", body),
            Request::Act => self.call("/actions", body),
            Request::Screenshot => self.call("/screenshot", &Value::Null),
        }
    }

    fn complaints(&self) -> Result<Vec<String>> {
        let log = self.call("/se/log", &json!({ "type": "browser" }))?;
        Ok(log.as_array().into_iter().flatten().map(|entry| entry["message"].to_string()).collect())
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        _ = self.agent.delete(&self.url).call();
        _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}
