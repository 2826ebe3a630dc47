//! What `window-probe` must make of a wheel, fingers and gamepads.

use std::process::Command;

use serde_json::{Value, json};

use crate::{Result, browser::Browser, wait};

/// WebDriver has no gamepads, so these stand in for the browser's own list.
pub(crate) const FAKE_GAMEPADS: &str = "window.pads = [null, null];
    window.plug = index => pads[index] = {
        index, id: 'Pad', mapping: 'standard', connected: true, axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
    };
    navigator.getGamepads = () => pads;";

fn expect(browser: &Browser<'_>, field: &str, expected: Value) -> Result {
    // winit makes a window's title the canvas's `alt`.
    let title = "document.querySelector('canvas')?.getAttribute('alt')";
    let mut found = Value::Null;
    let outcome = wait(&format!("{field} to be {expected}"), || {
        let report = browser.evaluate(title)?.as_str().and_then(|report| report.parse::<Value>().ok());
        found = report.map(|report| report[field].clone()).unwrap_or_default();
        Ok(found == expected)
    });
    Ok(outcome.map_err(|error| format!("{error}; it is {found}"))?)
}

/// X11's buttons 4 and 5 are a real wheel's notches.
pub(crate) fn wheel(browser: &Browser<'_>) -> Result {
    expect(browser, "wheel", json!(0.0))?;
    for (actions, total) in [("mousemove 400 400 sleep 0.5 click 5", -1.0), ("click --repeat 3 --delay 300 4", 2.0)] {
        Command::new("xdotool").args(actions.split(' ')).status()?;
        expect(browser, "wheel", json!(total))?;
    }
    Ok(())
}

pub(crate) fn fingers(browser: &Browser<'_>) -> Result {
    expect(browser, "clicks", json!(0))?;
    let paths: [&[_]; 2] = [&[[300, 200], [250, 200]], &[[400, 200], [450, 200]]];
    // Firefox's WebDriver moves only one finger at a time.
    let has_two = !browser.is_firefox;
    browser.drag("touch", &paths[..1 + usize::from(has_two)])?;
    expect(browser, "zoom", json!(if has_two { 2.0 } else { 1.0 }))?;
    expect(browser, "clicks", json!(1))
}

/// Each gamepad is its player, its direction, whether South is down, and its right trigger.
pub(crate) fn gamepads(browser: &Browser<'_>) -> Result {
    let idle = |player: u32| json!([player, 0.0, 0.0, false, 0.0]);
    for (change, expected) in [
        ("null", json!([])),
        ("plug(0)", json!([idle(0)])),
        ("plug(1)", json!([idle(0), idle(1)])),
        (
            "pads[0].axes[0] = 0.1, pads[1].axes[1] = -0.6, pads[1].buttons[0].pressed = true",
            json!([idle(0), [1, 0.0, -0.5, true, 0.0]]),
        ),
        ("pads[0] = null, pads[1].buttons[7].value = 0.25", json!([[1, 0.0, -0.5, true, 0.25]])),
        ("plug(0).buttons[15].pressed = true, pads[1] = null", json!([[0, 1.0, 0.0, false, 0.0]])),
    ] {
        browser.evaluate(&format!("void ({change})"))?;
        expect(browser, "gamepads", expected)?;
    }
    Ok(())
}
