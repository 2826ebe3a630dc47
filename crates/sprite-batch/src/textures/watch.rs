//! Loading again when a file changes.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use spriggan_source_file::{Files, Watch};

use super::{
    folder::files_in,
    load::{News, Reply},
};
use crate::Textures;

/// # Watching files
impl Textures {
    /// Like [`in_folder`](Self::in_folder), and reloads a file a moment after it changes, or turns up. A file that has
    /// gone bad or is half written keeps its last good image, and is among the [`errors`](Self::errors).
    pub fn watching_folder(folder: impl Into<PathBuf>) -> Self {
        let (folder, (sender, newcomers)) = (folder.into(), mpsc::channel());
        if let Err(error) = thread::Builder::new().name("spriggan watch".into()).spawn(move || watch_all(&newcomers)) {
            return Self::with_loader(move |load| load.finish(Err(format!("files cannot be watched: {error}"))));
        }
        Self::on_threads(move |load| {
            // The watch begins before the reading, so that a save in between is noticed.
            let as_written = vec![folder.join(Files::join("", load.key()))];
            let (mut watch, mut files) = (Watch::new(as_written.clone()), files_in(&folder));
            let image = files.image(load.key()).map_err(|error| error.fault);
            let is_missing = files.paths().is_empty();
            watch.follow(if is_missing { as_written } else { files.paths().to_vec() }, false);
            let reply = load.reply.clone();
            load.finish(image);
            let _ = sender.send((watch, reply));
        })
    }
}

/// Returns once the store and its threads are gone.
fn watch_all(newcomers: &Receiver<(Watch, Reply)>) {
    let mut watched = Vec::new();
    loop {
        match newcomers.try_recv() {
            Ok(newcomer) => watched.push(newcomer),
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) => {
                thread::sleep(Watch::BETWEEN_LOOKS);
                watched.retain(|(_, reply)| reply.is_wanted());
                for (watch, reply) in &mut watched {
                    if watch.has_settled_on_a_change() {
                        reply.send(News::Outdated);
                    }
                }
            }
        }
    }
}
