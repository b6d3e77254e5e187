//! A project that has a file open in the editor.

use std::path::{Path, PathBuf};
use std::thread;

use crossbeam_channel::Sender;
use lba2_project::watch::Watch;
use lba2_project::{Error, Workspace};

pub(crate) struct Project {
    pub(crate) workspace: Workspace,
    /// Why it is open without its base, if it is.
    pub(crate) trouble: Option<String>,
}

/// What a look at the disk has shown.
#[derive(PartialEq, Eq)]
pub(crate) enum Refreshed {
    Same,
    Changed,
    /// It has been opened anew, and has no drafts.
    Reopened,
}

impl Project {
    /// Opens the project, and from then on sends `root` whenever its files change.
    pub(crate) fn watched(root: &Path, changes: Sender<PathBuf>) -> Self {
        // If the system has no watch to give, changes are still seen at each save.
        if let Ok(watch) = Watch::new(root) {
            let root = root.to_owned();
            thread::spawn(
                move || while watch.wait().is_ok() && changes.send(root.clone()).is_ok() {},
            );
        }
        Self::of(root, Workspace::open(root))
    }

    fn of(root: &Path, opened: Result<Workspace, Error>) -> Self {
        match opened {
            Ok(workspace) => Self { workspace, trouble: None },
            Err(error) => Self {
                workspace: Workspace::open_without_base(root)
                    .unwrap_or_else(|_| Workspace::empty()),
                trouble: Some(error.headline()),
            },
        }
    }

    pub(crate) fn refresh(&mut self, root: &Path) -> Refreshed {
        let retried = self.trouble.is_some().then(|| Workspace::open(root));
        let trouble = retried.as_ref().and_then(|it| it.as_ref().err()).map(Error::headline);
        if trouble == self.trouble
            && let Ok(changed) = self.workspace.refresh()
        {
            return if changed.is_empty() { Refreshed::Same } else { Refreshed::Changed };
        }
        *self = Self::of(root, retried.unwrap_or_else(|| Workspace::open(root)));
        Refreshed::Reopened
    }
}
