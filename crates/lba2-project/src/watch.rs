//! Following changes to a project.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::Error;
use crate::project::{is_input, refuse_non_project};

/// An editor's save is several events. They count as one change once it has been quiet this long.
const QUIET: Duration = Duration::from_millis(100);
/// Files that never come to rest are still reported this often.
const PATIENCE: Duration = Duration::from_secs(2);

/// A watch on the files that a project is built from.
///
/// Start it before the first build. Changes are queued, so one made during a build is not missed.
#[derive(Debug)]
pub struct Watch {
    root: PathBuf,
    changes: Receiver<notify::Result<()>>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Starts watching the project at `root`.
    pub fn new(root: &Path) -> Result<Self, Error> {
        refuse_non_project(root)?;
        let real = dunce::canonicalize(root).map_err(Error::io("watch", root))?;
        let (sender, changes) = mpsc::channel();
        let watched = real.clone();
        let forward = move |event: notify::Result<Event>| match event {
            Ok(event) if !concerns(&watched, &event) => {}
            event => _ = sender.send(event.map(drop)),
        };
        let mut watcher = notify::recommended_watcher(forward).map_err(failure(root))?;
        watcher.watch(&real, RecursiveMode::Recursive).map_err(failure(root))?;
        Ok(Self { root: root.into(), changes, _watcher: watcher })
    }

    /// Returns once a source has changed since the last call, and the changes have come to rest.
    pub fn wait(&self) -> Result<(), Error> {
        let first = self.changes.recv().unwrap_or_else(|ended| Err(ended.into()));
        first.map_err(failure(&self.root))?;
        let start = Instant::now();
        while start.elapsed() < PATIENCE
            && let Ok(change) = self.changes.recv_timeout(QUIET)
        {
            change.map_err(failure(&self.root))?;
        }
        Ok(())
    }
}

/// Reading a source is no change, nor is writing a hidden file or anything beside the sources.
fn concerns(root: &Path, event: &Event) -> bool {
    let is_source = |path: &PathBuf| {
        path.strip_prefix(root).is_ok_and(|inner| {
            is_input(inner) && !inner.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
        })
    };
    event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_source)
}

fn failure(root: &Path) -> impl FnOnce(notify::Error) -> Error {
    move |cause| Error::io("watch", root)(io::Error::other(cause))
}

#[cfg(test)]
mod tests {
    use notify::EventKind;
    use notify::event::{AccessKind, ModifyKind};

    use super::*;

    #[test]
    fn only_writes_to_sources_count() {
        let counts = |kind, path: &str| {
            concerns(Path::new("mod"), &Event::new(kind).add_path(Path::new("mod").join(path)))
        };
        let write = EventKind::Modify(ModifyKind::Any);
        for path in ["Effects/impacts/000.imp", "raw", "lba2kit.toml", "names.toml", "base.local"] {
            assert!(counts(write, path), "{path}");
            assert!(!counts(EventKind::Access(AccessKind::Any), path), "{path}");
        }
        for path in ["", "out/RESS.HQR", ".git/index", "effects/.000.imp.swp"] {
            assert!(!counts(write, path), "{path}");
        }
    }
}
