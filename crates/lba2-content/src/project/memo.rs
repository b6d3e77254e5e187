//! What came of each source, kept so that a later compile does only what an edit has touched.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lba2_lang::Names;

use super::{Source, is_text, paths};
use crate::record::{Changes, RecordId};
use crate::{Files, Finding};

/// The sources among a project's files.
#[derive(Default)]
pub(crate) struct Listing {
    paths: Vec<String>,
    pub(crate) sources: Arc<BTreeMap<RecordId, Source>>,
    /// What looks like a source and is none.
    pub(super) findings: Vec<Finding>,
}

/// What came of one source.
#[derive(Default)]
pub(super) struct Outcome {
    /// Every record that it stands for. `None` if it has errors.
    pub(super) held: Option<Vec<RecordId>>,
    /// Those that may differ from the base.
    pub(super) records: Changes,
    pub(super) findings: Vec<Finding>,
}

#[derive(Default)]
pub(crate) struct Memo {
    pub(super) listing: Arc<Listing>,
    pub(super) outcomes: BTreeMap<RecordId, Arc<Outcome>>,
}

impl Memo {
    pub(super) fn list(&self, files: &dyn Files) -> Arc<Listing> {
        let paths = files.list();
        if paths == self.listing.paths {
            return self.listing.clone();
        }
        let mut findings = Vec::new();
        let sources = Arc::new(paths::sources(files, &mut findings));
        Arc::new(Listing { paths, sources, findings })
    }
}

/// What is different since a [`Memo`] was made.
pub(super) struct News<'a> {
    memo: &'a Memo,
    files: BTreeSet<&'a str>,
    are_names_new: bool,
    /// Whether something has changed that any source may read, such as a palette.
    pub(super) touches_all: bool,
    /// The records that have come out differently so far.
    pub(super) records: BTreeSet<RecordId>,
}

impl<'a> News<'a> {
    pub(super) fn since(
        memo: &'a Memo,
        now: &Listing,
        changed: &'a [String],
        names: [&Names; 2],
    ) -> Self {
        let files: BTreeSet<_> = changed.iter().map(String::as_str).collect();
        let mut companions = files.clone();
        companions.retain(|path| paths::may_be_source(path));
        for source in memo.listing.sources.values().chain(now.sources.values()) {
            source.files.values().for_each(|path| _ = companions.remove(&**path));
        }
        let (touches_all, are_names_new) = (!companions.is_empty(), names[0] != names[1]);
        Self { memo, files, are_names_new, touches_all, records: BTreeSet::new() }
    }

    /// What came of `source` before, unless it could now come out differently.
    pub(super) fn still_true(&self, source: &Source) -> Option<&'a Arc<Outcome>> {
        let is_stale = self.touches_all
            || self.memo.listing.sources.get(&source.record)?.files != source.files
            || source.files.values().any(|path| self.files.contains(&**path))
            || (self.are_names_new && source.files.keys().any(|suffix| is_text(suffix)))
            || source.kind.is_some_and(|kind| self.records.iter().any(|it| kind.reads(it)));
        self.memo.outcomes.get(&source.record).filter(|_| !is_stale)
    }

    /// Notes the records in which the outcomes of the `wanted` sources differ from the memo's.
    pub(super) fn compare(
        &mut self,
        outcomes: &BTreeMap<RecordId, Arc<Outcome>>,
        wanted: impl Fn(&Source) -> bool,
    ) {
        let (nothing, before) = (Arc::default(), &self.memo.outcomes);
        let old = self.memo.listing.sources.values().filter(|source| wanted(source));
        for id in old.map(|source| &source.record).chain(outcomes.keys()) {
            let [old, new] = [before, outcomes].map(|all| all.get(id).unwrap_or(&nothing));
            if !before.is_empty() && !Arc::ptr_eq(old, new) && old.records != new.records {
                self.records.extend(old.records.keys().chain(new.records.keys()).cloned());
            }
        }
    }
}
