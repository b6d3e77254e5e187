//! What came of each source, kept so that a later compile does only what an edit has touched.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;
use lba2_lang::Names;
use serde::{Deserialize, Serialize};

use super::{Listing, Source, is_text};
use crate::cache::Traced;
use crate::record::{Changes, RecordId};
use crate::{Files, Finding, Game, Key, Workers};

/// What came of one source.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Outcome {
    /// Every record that it stands for. `None` if it has errors.
    pub(super) held: Option<Vec<RecordId>>,
    /// Those that may differ from the base.
    pub(super) records: Changes,
    /// An outcome that has any is not put in a cache.
    #[serde(skip)]
    pub(super) findings: Vec<Finding>,
}

/// What a compile was made of, and what came of it.
pub(crate) struct Memo {
    paths: Vec<String>,
    pub(crate) listing: Arc<Listing>,
    base: Key,
    /// By the key of each file's path.
    stamps: HashMap<Key, Key>,
    /// By the key of all that went into each, apart from the game as the earlier stages left it.
    pub(super) outcomes: HashMap<Key, Arc<Traced<Outcome>>>,
}

impl Memo {
    pub(super) fn new(base: &Game) -> Self {
        let (paths, listing, stamps, outcomes) = Default::default();
        Self { paths, listing, base: base.whole_state(), stamps, outcomes }
    }

    /// The memo of the next compile, with no outcomes yet. Only new and `changed` files are stamped.
    pub(super) fn next(
        &self,
        files: &dyn Files,
        changed: &[String],
        workers: &dyn Workers,
    ) -> Self {
        let (paths, changed) = (files.list(), BTreeSet::from_iter(changed));
        let list =
            || if paths == self.paths { self.listing.clone() } else { Listing::of(&paths).into() };
        let stamp = |path: &String| {
            let key = Key::of(path);
            let known = self.stamps.get(&key).filter(|_| !changed.contains(path)).copied();
            (key, known.or_else(|| files.stamp(path)).unwrap_or_else(Key::unique))
        };
        let (listing, stamps) = workers.each_beside("Scanning", list, &paths, stamp);
        let stamps = stamps.into_iter().collect();
        Self { paths, listing, base: self.base, stamps, outcomes: HashMap::default() }
    }

    /// Gives each source a key that changes with its files, and with whatever else it may read.
    pub(super) fn keys(&self, names: &Names, settings: impl Hash) -> impl Fn(&Source) -> Key {
        let common = Key::of((self.base, self.state(&self.listing.tables), settings));
        let (names, buffers) = (Key::of(names), self.state(&self.listing.buffers));
        move |source| {
            let mut suffixes = source.files.iter().map(|(suffix, _)| suffix);
            let names = suffixes.clone().any(|suffix| is_text(suffix)).then_some(names);
            let is_model =
                suffixes.any(|suffix| suffix.ends_with("glb") || suffix.ends_with("gltf"));
            Key::of((common, names, is_model.then_some(buffers), self.state(source.paths())))
        }
    }

    fn state<'a>(&self, paths: impl IntoIterator<Item = &'a String>) -> Key {
        let stamp = |path| (path, self.stamps.get(&Key::of(path)));
        Key::of(Vec::from_iter(paths.into_iter().map(stamp)))
    }
}
