//! A folder of pages, and a server for it that only this machine can reach.

use std::{
    fs,
    io::{self, Write},
    path::Path,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
};

use flate2::{Compression, write::GzEncoder};
use tiny_http::{Request, Server};
use wasm_bindgen_cli_support::Bindgen;

use crate::Result;

/// Its files have `suffix` after its name. Returns the gzipped size of its wasm and JavaScript.
pub(crate) fn add_program(folder: &Path, wasm: &Path, suffix: &str) -> Result<usize> {
    let name = wasm.file_stem().and_then(|name| name.to_str()).ok_or("a program has no name")?.to_owned() + suffix;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name(&name).web(true)?.omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    let gzipped = |ending| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&fs::read(folder.join(format!("{name}{ending}")))?)?;
        Ok(encoder.finish()?.len())
    };
    ["_bg.wasm", ".js"].into_iter().map(gzipped).sum()
}

/// A page for each program, and one that lists them. A browser with no WebGPU fetches the files that have `suffix`.
pub(crate) fn add_pages(folder: &Path, programs: &[String], suffix: &str) -> Result {
    for name in programs {
        let page = include_str!("page.html").replace("FALLBACK", &format!("{name}{suffix}")).replace("PROGRAM", name);
        fs::write(folder.join(name).with_extension("html"), page)?;
    }
    let links: String = programs.iter().map(|name| format!("<a href=\"{name}.html\">{name}</a>")).collect();
    Ok(fs::write(folder.join("index.html"), include_str!("index.html").replace("LINKS", &links))?)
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
                let found = file(&folder, request.url(), &to_insert.lock().unwrap());
                _ = respond(request, found);
            }
        });
        Ok(Self { address, server, prelude })
    }

    /// Markup to put in each page from now on, ahead of its program.
    pub(crate) fn set_prelude(&self, markup: String) {
        *self.prelude.lock().unwrap() = markup;
    }
}

/// In a burst of connections, `tiny_http` can leave one with no thread until another closes. So each is closed after one
/// answer, with a header that its own responses refuse.
fn respond(request: Request, found: Option<(Vec<u8>, &str)>) -> io::Result<()> {
    let status = if found.is_some() { "200 OK" } else { "404 Not Found" };
    let ((bytes, kind), mut writer) = (found.unwrap_or((Vec::new(), "text/plain")), request.into_writer());
    let length = bytes.len();
    write!(
        writer,
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
    )?;
    writer.write_all(&bytes)?;
    writer.flush()
}

fn file(folder: &Path, url: &str, prelude: &str) -> Option<(Vec<u8>, &'static str)> {
    // Only the last part counts, so that no request leaves the folder.
    let name = Path::new(url).file_name()?;
    if url.starts_with("/art/") {
        return Some((fs::read(folder.join("art").join(name)).ok()?, "application/octet-stream"));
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
    Some((bytes, kind))
}
