//! A folder of pages, and a server for it that only this machine can reach.

use std::{
    fs,
    io::Write,
    path::Path,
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

/// Returns its address. Port zero is any that is free.
pub(crate) fn serve(folder: &Path, port: u16) -> Result<(String, JoinHandle<()>)> {
    let (server, folder) = (Server::http(("127.0.0.1", port))?, folder.to_owned());
    let address = format!("http://{}", server.server_addr());
    let thread = thread::spawn(move || {
        for request in server.incoming_requests() {
            _ = match file(&folder, request.url()) {
                Some((bytes, kind)) => request.respond(Response::from_data(bytes).with_header(kind)),
                None => request.respond(Response::empty(404)),
            };
        }
    });
    Ok((address, thread))
}

fn file(folder: &Path, url: &str) -> Option<(Vec<u8>, Header)> {
    // Only the last part counts, so that no request leaves the folder.
    let name = Path::new(url).file_name()?;
    let kind = match Path::new(name).extension()?.to_str()? {
        "html" => "text/html",
        "js" => "text/javascript",
        "wasm" => "application/wasm",
        _ => return None,
    };
    Some((fs::read(folder.join(name)).ok()?, Header::from_bytes("Content-Type", kind).ok()?))
}
