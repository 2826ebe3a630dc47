//! The part of `cargo xtask web` that comes after compiling.

mod browser;
mod checks;
mod site;

use std::{env, error::Error, path::Path};

type Result<T = ()> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Result {
    let args: Vec<_> = env::args().skip(1).collect();
    let [command, folder, programs @ ..] = &args[..] else { return Err("run `cargo xtask web`".into()) };
    let folder = Path::new(folder);
    match command.as_str() {
        "bind" => {
            programs.iter().try_for_each(|wasm| site::add_page(folder, wasm.as_ref()).map(|bytes| println!("{bytes}")))
        }
        "serve" => {
            let (address, server) = site::serve(folder, 8080).or_else(|_| site::serve(folder, 0))?;
            ["hello", "village", "forest"].iter().for_each(|page| println!("{address}/{page}.html"));
            server.join().map_err(|_| "the server stopped".into())
        }
        _ => checks::run(&site::serve(folder, 0)?.0, folder),
    }
}
