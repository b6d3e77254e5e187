//! What came of each source, kept so that a later compile does only what an edit has touched.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use lba2_lang::Names;
use serde::{Deserialize, Serialize};

use super::{Source, is_text, paths};
use crate::cache::Traced;
use crate::record::{Changes, RecordId};
use crate::{Files, Finding, Game, Key, Workers};

/// The sources among a project's files.
#[derive(Default)]
pub(crate) struct Listing {
    paths: Vec<String>,
    pub(crate) sources: Arc<BTreeMap<RecordId, Source>>,
    /// Files that are no asset's and that any source may read, as text reads the code page.
    tables: Vec<String>,
    /// Whatever else a model may name as its buffer.
    buffers: Vec<String>,
    /// What looks like a source and is none.
    pub(super) findings: Vec<Finding>,
}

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
    pub(super) listing: Arc<Listing>,
    base: Key,
    /// By the key of each file's path.
    stamps: HashMap<Key, Key>,
    /// By the key of all that went into each, apart from the game as the earlier stages left it.
    pub(super) outcomes: HashMap<Key, Arc<Traced<Outcome>>>,
}

impl Memo {
    pub(super) fn new(base: &Game) -> Self {
        let (listing, stamps, outcomes) = Default::default();
        Self { listing, base: base.whole_state(), stamps, outcomes }
    }

    /// The memo of the next compile, with no outcomes yet. Only new and `changed` files are stamped.
    pub(super) fn next(
        &self,
        files: &dyn Files,
        changed: &[String],
        workers: &dyn Workers,
    ) -> Self {
        let (listing, changed) = (self.list(files, workers), BTreeSet::from_iter(changed));
        let stamp = |path: &String| {
            let key = Key::of(path);
            let known = self.stamps.get(&key).filter(|_| !changed.contains(path)).copied();
            (key, known.or_else(|| files.stamp(path)).unwrap_or_else(Key::unique))
        };
        let stamps = workers.each("Scanning", &listing.paths, stamp).into_iter().collect();
        Self { listing, base: self.base, stamps, outcomes: HashMap::default() }
    }

    fn list(&self, files: &dyn Files, workers: &dyn Workers) -> Arc<Listing> {
        let paths = files.list();
        if paths == self.listing.paths {
            return self.listing.clone();
        }
        let mut findings = Vec::new();
        let sources = Arc::new(paths::sources(&paths, workers, &mut findings));
        let held: HashSet<_> = sources.values().flat_map(|source| source.files.values()).collect();
        let others = paths.iter().filter(|path| !held.contains(path) && !paths::is_bystander(path));
        let (mut tables, buffers): (Vec<_>, _) =
            others.cloned().partition(|path| paths::has_ending(path, ".toml"));
        // The manifest and the names, which are at the top, count by what they say.
        tables.retain(|path| path.contains('/'));
        Arc::new(Listing { paths, sources, tables, buffers, findings })
    }

    /// Gives each source a key that changes with its files, and with whatever else it may read.
    pub(super) fn keys(&self, names: &Names, settings: impl Hash) -> impl Fn(&Source) -> Key {
        let common = Key::of((self.base, self.state(&self.listing.tables), settings));
        let (names, buffers) = (Key::of(names), self.state(&self.listing.buffers));
        move |source| {
            let mut suffixes = source.files.keys();
            let names = suffixes.clone().any(|suffix| is_text(suffix)).then_some(names);
            let is_model =
                suffixes.any(|suffix| suffix.ends_with("glb") || suffix.ends_with("gltf"));
            Key::of((common, names, is_model.then_some(buffers), self.state(source.files.values())))
        }
    }

    fn state<'a>(&self, paths: impl IntoIterator<Item = &'a String>) -> Key {
        let stamp = |path| (path, self.stamps.get(&Key::of(path)));
        Key::of(Vec::from_iter(paths.into_iter().map(stamp)))
    }
}
