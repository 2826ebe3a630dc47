//! What the pages must do. The last screenshot of each is left beside it.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use image::{Rgb, RgbImage};

use crate::{Result, browser::Browser};

const PATIENCE: Duration = Duration::from_secs(90);
/// Keeps every device where a check can destroy it.
const KEEP_DEVICES: &str = "window.devices = []; const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (options) {
        const device = await request.call(this, options); devices.push(device); return device;
    };";

type Check = fn(&Browser) -> Result;

pub(crate) fn run(site: &str, folder: &Path) -> Result {
    let browser = Browser::start()?;
    let checks: [(_, Check); 4] = [("canvas", canvas), ("hello", hello), ("village", village), ("forest", forest)];
    for (page, check) in checks {
        browser.resize([960, 540])?;
        browser.open(&format!("{site}/{page}.html"), KEEP_DEVICES)?;
        let outcome = check(&browser);
        browser.screenshot()?.save(folder.join(page).with_extension("png"))?;
        let complaints = browser.complaints()?;
        outcome.map_err(|error| format!("{page}: {error} {complaints:#?}"))?;
        if !complaints.is_empty() {
            return Err(format!("{page} complained: {complaints:#?}").into());
        }
        println!("{page} ... ok");
    }
    for page in ["canvas", "hello"] {
        for prelude in ["delete Navigator.prototype.gpu", "GPU.prototype.requestAdapter = async () => null"] {
            browser.open(&format!("{site}/{page}.html"), prelude)?;
            wait(&format!("{page} to say that it needs WebGPU"), || {
                Ok(browser.evaluate("document.body.innerText.includes('needs WebGPU')")? == true)
            })?;
        }
        println!("{page} without WebGPU ... ok");
    }
    Ok(())
}

fn wait(what: &str, mut has_happened: impl FnMut() -> Result<bool>) -> Result {
    let start = Instant::now();
    while !has_happened()? {
        if start.elapsed() > PATIENCE {
            return Err(format!("waited in vain for {what}").into());
        }
        thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}

fn is(pixel: &Rgb<u8>, color: u32) -> bool {
    pixel.0.iter().zip(&color.to_be_bytes()[1..]).all(|(a, b)| a.abs_diff(*b) <= 1)
}

/// It must look right at first, in a container of another size, and after each of two lost devices.
fn keeps_looking(browser: &Browser, is_right: impl Fn(&RgbImage) -> bool) -> Result {
    for (devices, size) in [(1, [960, 540]), (2, [700, 400]), (3, [800, 600])] {
        wait("a device", || Ok(browser.evaluate("devices.length")? == devices))?;
        browser.resize(size)?;
        wait(&format!("the picture at {size:?}"), || {
            let pixels =
                browser.evaluate("[...document.querySelectorAll('main canvas')].flatMap(c => [c.width, c.height])")?;
            Ok(pixels == serde_json::json!(size) && is_right(&browser.screenshot()?))
        })?;
        if devices < 3 {
            browser.evaluate("devices.at(-1).destroy()")?;
        }
    }
    Ok(())
}

/// The first sprite of `xtask/size`, where no other covers it: four pixels to a texel, over black.
fn canvas(browser: &Browser) -> Result {
    keeps_looking(browser, |picture| {
        (0..24 * 16).map(|number| (number % 24, number / 24)).all(|(x, y)| {
            let [r, g, b] = [x / 4 * 8, y / 4 * 32, 200].map(|channel| (channel * (255 - x / 4 * 24) + 127) / 255);
            is(picture.get_pixel(4 + x, 4 + y), r << 16 | g << 8 | b)
        })
    })
}

fn hello(browser: &Browser) -> Result {
    keeps_looking(browser, |picture| {
        let (width, height) = picture.dimensions();
        is(picture.get_pixel(width - 1, height - 1), 0x16303a) && picture.get_pixel(width / 2, height / 2).0[1] > 120
    })
}

/// A click on nobody closes the dialogue, and one on the farmer opens it.
fn village(browser: &Browser) -> Result {
    let (grass, farmers_coat, panels_corner) = (0x62a84a, 0xc05880, 0xffd868);
    let has_dialogue = |picture: &RgbImage| is(picture.get_pixel(85, 433), panels_corner);
    wait("the dialogue to close", || {
        browser.click([480, 20])?;
        let picture = browser.screenshot()?;
        Ok(picture.pixels().filter(|pixel| is(pixel, grass)).count() > 100_000 && !has_dialogue(&picture))
    })?;
    wait("the farmer to speak", || {
        let picture = browser.screenshot()?;
        if let Some((x, y, _)) = picture.enumerate_pixels().find(|(x, _, pixel)| *x < 320 && is(pixel, farmers_coat)) {
            browser.click([x + 2, y])?;
        }
        Ok(has_dialogue(&picture))
    })
}

/// Its campfire is in the middle, and a click runs the pick pass.
fn forest(browser: &Browser) -> Result {
    let is_lit =
        || Ok(browser.screenshot()?.pixels().filter(|Rgb([r, g, b])| *r > 230 && *g > 140 && *b < 140).count() > 100);
    wait("the fire", is_lit)?;
    browser.click([480, 300])?;
    thread::sleep(Duration::from_secs(2));
    wait("the fire after a click", is_lit)
}
