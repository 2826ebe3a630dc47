//! The part of `cargo xtask web` that comes after compiling.

mod browser;
mod checks;
mod input_checks;
mod site;

use std::{
    env,
    error::Error,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use crate::site::Site;

type Result<T = ()> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const PATIENCE: Duration = Duration::from_secs(90);

fn main() -> Result {
    let args: Vec<_> = env::args().skip(1).collect();
    let [command, folder, rest @ ..] = &args[..] else { return Err("run `cargo xtask web`".into()) };
    let folder = Path::new(folder);
    match (command.as_str(), rest) {
        ("bind", [suffix, programs @ ..]) => programs
            .iter()
            .try_for_each(|wasm| site::add_program(folder, wasm.as_ref(), suffix).map(|bytes| println!("{bytes}"))),
        ("pages", [suffix, programs @ ..]) => site::add_pages(folder, programs, suffix),
        ("serve", _) => {
            let Site { address, server, .. } = Site::serve(folder, 8080).or_else(|_| Site::serve(folder, 0))?;
            println!("{address}/index.html");
            server.join().map_err(|_| "the server stopped".into())
        }
        (browser, _) => checks::run(browser, &Site::serve(folder, 0)?, folder),
    }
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
