//! Firefox on Mesa's Vulkan, through Marionette, the protocol that it speaks itself.

use std::{
    cell::RefCell,
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Driver, Request};
use crate::{Result, wait};

/// Firefox gives a page no more frames, whatever it does, if a device goes while one of its frames is on the way to the
/// screen. So frames pause from a little before a loss until it has been announced.
const HOLD_FRAMES: &str = "let held; const requestFrame = requestAnimationFrame;
    window.requestAnimationFrame = draw => requestFrame(time => held ? held.then(() => draw(time)) : draw(time));
    window.lose = () => {
        const device = devices.at(-1);
        held = device.lost.then(() => held = null);
        device.queue.onSubmittedWorkDone().then(() => setTimeout(() => device.destroy(), 1000));
    };";

pub(super) struct Firefox {
    process: Child,
    connection: Option<RefCell<BufReader<TcpStream>>>,
    profile: TempDir,
}

impl Firefox {
    pub(super) fn start(scale: u32, has_webgpu: bool) -> Result<Self> {
        let profile = tempfile::tempdir()?;
        let preferences = [
            ("dom.webgpu.enabled", json!(has_webgpu)),
            ("webgl.force-enabled", json!(true)),
            ("gfx.webgpu.ignore-blocklist", json!(true)),
            ("layout.css.devPixelsPerPx", json!(scale.to_string())),
            ("marionette.port", json!(0)),
            // The pages are served by address, so this stops only its background traffic.
            ("network.dns.disabled", json!(true)),
        ];
        let lines = preferences.map(|(name, value)| format!("user_pref({name:?}, {value});\n"));
        fs::write(profile.path().join("user.js"), lines.concat())?;
        let process = Command::new("firefox-esr")
            .args(["--marionette", "--no-remote", "--profile"])
            .arg(profile.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| format!("firefox-esr: {error}"))?;

        let mut firefox = Self { process, connection: None, profile };
        wait("Firefox to listen", || {
            let port = fs::read_to_string(firefox.profile.path().join("MarionetteActivePort")).unwrap_or_default();
            let stream = port.trim().parse().ok().and_then(|port: u16| TcpStream::connect(("127.0.0.1", port)).ok());
            firefox.connection = stream.map(|stream| BufReader::new(stream).into());
            Ok(firefox.connection.is_some())
        })?;
        let _greeting = firefox.receive()?;
        firefox.call("NewSession", &json!({}))?;
        firefox.call("SetWindowRect", &json!({ "x": 0, "y": 0, "width": 1200, "height": 880 }))?;
        Ok(firefox)
    }

    fn connection(&self) -> Result<std::cell::RefMut<'_, BufReader<TcpStream>>> {
        Ok(self.connection.as_ref().ok_or("Firefox is not listening")?.borrow_mut())
    }

    /// A message is its length, a colon, and JSON.
    fn receive(&self) -> Result<Value> {
        let (mut connection, mut length) = (self.connection()?, Vec::new());
        connection.read_until(b':', &mut length)?;
        let mut message = vec![0; String::from_utf8(length)?.trim_end_matches(':').parse()?];
        connection.read_exact(&mut message)?;
        Ok(serde_json::from_slice(&message)?)
    }

    fn call(&self, command: &str, body: &Value) -> Result<Value> {
        let message = json!([0, 0, format!("WebDriver:{command}"), body]).to_string();
        self.connection()?.get_mut().write_all(format!("{}:{message}", message.len()).as_bytes())?;
        let mut answer = self.receive()?;
        match &answer[2] {
            Value::Null => Ok(answer[3].get_mut("value").map(Value::take).unwrap_or_default()),
            error => Err(format!("{command}: {}", error["message"]).into()),
        }
    }
}

impl Driver for Firefox {
    fn send(&self, request: Request, body: &Value) -> Result<Value> {
        match request {
            Request::Navigate => self.call("Navigate", body),
            Request::Execute => self.call("ExecuteScript", &json!({ "script": body["script"], "sandbox": null })),
            Request::Act => self.call("PerformActions", body),
            Request::Screenshot => self.call("TakeScreenshot", &json!({ "full": false })),
        }
    }

    fn prelude(&self) -> &str {
        HOLD_FRAMES
    }

    /// Marionette does not give its console, so these are only what the page has noted.
    fn complaints(&self) -> Result<Vec<String>> {
        let noted = self.send(Request::Execute, &json!({ "script": "return window.complaints?.splice(0) ?? []" }))?;
        Ok(serde_json::from_value(noted)?)
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
