//! Unsaved text, seen in place of the files.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use bytes::Bytes;
use lba2_content::{Files, Stream};

pub(super) struct Drafted {
    pub(super) saved: Arc<dyn Files>,
    pub(super) drafts: BTreeMap<String, Bytes>,
}

impl Files for Drafted {
    fn list(&self) -> Vec<String> {
        let mut paths = self.saved.list();
        let new: Vec<_> = self.drafts.keys().filter(|path| !paths.contains(path)).collect();
        paths.extend(new.into_iter().cloned());
        paths
    }

    fn read(&self, path: &str) -> io::Result<Bytes> {
        self.drafts.get(path).cloned().map_or_else(|| self.saved.read(path), Ok)
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn Stream>> {
        match self.drafts.get(path) {
            Some(draft) => Ok(Box::new(io::Cursor::new(draft.clone()))),
            None => self.saved.open(path),
        }
    }
}
