use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

type Stamp = Option<(SystemTime, u64)>;

/// Looks at a few files now and then. That sees the editors that save by renaming, and shared drives, alike.
#[derive(Debug)]
pub struct Watch {
    paths: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    last_look: Instant,
    is_changing: bool,
}

impl Watch {
    /// The shortest time between two looks at the disk.
    pub const BETWEEN_LOOKS: Duration = Duration::from_millis(150);

    /// Watches these files, as they are now.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { stamps: stamps(&paths), paths, last_look: Instant::now(), is_changing: false }
    }

    /// Whether they have changed and then stayed the same, since an export writes its files one after another.
    pub fn has_settled_on_a_change(&mut self) -> bool {
        if self.last_look.elapsed() < Self::BETWEEN_LOOKS {
            return false;
        }
        self.last_look = Instant::now();
        let has_changed = std::mem::replace(&mut self.stamps, stamps(&self.paths)) != self.stamps;
        std::mem::replace(&mut self.is_changing, has_changed) && !has_changed
    }

    /// Takes the files that a reload has read. After one that failed it keeps the old ones too, and looks at their
    /// folders, where whatever is missing may turn up.
    pub fn follow(&mut self, mut paths: Vec<PathBuf>, has_failed: bool) {
        if has_failed {
            let folders: Vec<_> = paths.iter().filter_map(|path| Some(path.parent()?.join("."))).collect();
            paths.extend(folders.into_iter().chain(self.paths.iter().cloned()));
            paths.sort();
            paths.dedup();
        }
        // A file that was saved again during the reload keeps its older stamp, and so is noticed.
        let known = |path| self.paths.iter().position(|old| old == path).map(|old| self.stamps[old]);
        self.stamps = paths.iter().zip(stamps(&paths)).map(|(path, now)| known(path).unwrap_or(now)).collect();
        self.paths = paths;
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    paths.iter().map(|path| fs::metadata(path).and_then(|found| Ok((found.modified()?, found.len()))).ok()).collect()
}
