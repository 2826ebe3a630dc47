//! A folder of pages, and a server for it that only this machine can reach.

use std::{
    fs,
    io::Write,
    path::Path,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
};

use flate2::{Compression, write::GzEncoder};
use tiny_http::{Header, Response, Server};
use wasm_bindgen_cli_support::Bindgen;

use crate::Result;

/// Returns the gzipped size of its wasm and JavaScript.
pub(crate) fn add_page(folder: &Path, wasm: &Path) -> Result<usize> {
    let name = wasm.file_stem().and_then(|name| name.to_str()).ok_or("a program has no name")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    fs::write(folder.join(name).with_extension("html"), include_str!("page.html").replace("PROGRAM", name))?;
    let gzipped = |ending| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&fs::read(folder.join(format!("{name}{ending}")))?)?;
        Ok(encoder.finish()?.len())
    };
    ["_bg.wasm", ".js"].into_iter().map(gzipped).sum()
}

pub(crate) struct Site {
    pub(crate) address: String,
    pub(crate) server: JoinHandle<()>,
    prelude: Arc<Mutex<String>>,
}

impl Site {
    /// Port zero is any that is free.
    pub(crate) fn serve(folder: &Path, port: u16) -> Result<Self> {
        let (server, folder) = (Server::http(("127.0.0.1", port))?, folder.to_owned());
        let (address, prelude) = (format!("http://{}", server.server_addr()), Arc::<Mutex<String>>::default());
        let to_insert = Arc::clone(&prelude);
        let server = thread::spawn(move || {
            for request in server.incoming_requests() {
                _ = match file(&folder, request.url(), &to_insert.lock().unwrap()) {
                    Some((bytes, kind)) => request.respond(Response::from_data(bytes).with_header(kind)),
                    None => request.respond(Response::empty(404)),
                };
            }
        });
        Ok(Self { address, server, prelude })
    }

    /// Markup to put in each page from now on, ahead of its program.
    pub(crate) fn set_prelude(&self, markup: String) {
        *self.prelude.lock().unwrap() = markup;
    }
}

fn file(folder: &Path, url: &str, prelude: &str) -> Option<(Vec<u8>, Header)> {
    // Only the last part counts, so that no request leaves the folder.
    let name = Path::new(url).file_name()?;
    if url.starts_with("/art/") {
        let kind = Header::from_bytes("Content-Type", "application/octet-stream").ok()?;
        return Some((fs::read(folder.join("art").join(name)).ok()?, kind));
    }
    let kind = match Path::new(name).extension()?.to_str()? {
        "html" => "text/html",
        "js" => "text/javascript",
        "wasm" => "application/wasm",
        _ => return None,
    };
    let mut bytes = fs::read(folder.join(name)).ok()?;
    if kind == "text/html" {
        bytes = String::from_utf8(bytes).ok()?.replace("<main>", &format!("{prelude}<main>")).into();
    }
    Some((bytes, Header::from_bytes("Content-Type", kind).ok()?))
}
