//! Runs jobs in the page, from a URL.

use std::path::Path;

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Response;

use crate::{
    fetched::{Attempt, Fetched},
    job::Run,
};

/// The URL of a folder, which ends in a slash unless it is the page's own.
#[derive(Debug)]
pub(crate) struct Source(String);

impl Source {
    pub(crate) fn new(folder: &Path) -> Self {
        let url = folder.to_string_lossy();
        Self(if url.is_empty() || url.ends_with('/') { url.into_owned() } else { format!("{url}/") })
    }

    pub(crate) fn start(&mut self, mut run: Run) {
        let folder = self.0.clone();
        spawn_local(async move {
            let mut fetched = Fetched::default();
            while run.job.is_wanted() && run.report.outcome.is_none() {
                match fetched.attempt(&*run.job, &run.name) {
                    Attempt::Finished(outcome) => run.report.outcome = Some(outcome),
                    Attempt::Needs(names) => {
                        // They all start before any is waited for.
                        let requests: Vec<_> = names.iter().map(|name| request(&folder, name)).collect();
                        for (name, request) in names.into_iter().zip(requests) {
                            fetched.insert(name, body(request).await);
                        }
                    }
                }
            }
        });
    }
}

/// Each part of the name is escaped, so that a `#` or a `?` in it stays part of it.
fn request(folder: &str, name: &str) -> Option<Promise> {
    let parts: Vec<String> = name.split('/').map(|part| js_sys::encode_uri_component(part).into()).collect();
    Some(web_sys::window()?.fetch_with_str(&format!("{folder}{}", parts.join("/"))))
}

async fn body(request: Option<Promise>) -> Result<Vec<u8>, String> {
    let failed = |error: JsValue| format!("the download failed: {}", js_sys::Error::from(error).message());
    let request = request.ok_or("there is no page to download from")?;
    let response: Response = JsFuture::from(request).await.map_err(failed)?.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answered {}", response.status()));
    }
    let buffer = JsFuture::from(response.array_buffer().map_err(failed)?).await.map_err(failed)?;
    Ok(Uint8Array::new(&buffer).to_vec())
}
