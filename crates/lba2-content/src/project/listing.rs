//! A project's files, sorted into sources and the rest.

use super::paths::{self, Source};
use crate::Finding;
use crate::record::RecordId;

#[derive(Default)]
pub(crate) struct Listing {
    /// In the order of their first records.
    sources: Vec<Source>,
    /// Files that are no asset's and that any source may read, as text reads the code page.
    pub(super) tables: Vec<String>,
    /// Whatever else a model may name as its buffer.
    pub(super) buffers: Vec<String>,
    /// What looks like a source and is none.
    pub(super) findings: Vec<Finding>,
}

impl Listing {
    pub(super) fn of(paths: &[String]) -> Self {
        let mut listing = Self { sources: Vec::with_capacity(paths.len()), ..Self::default() };
        for path in paths {
            match paths::identify(path) {
                Ok(Some(source)) => listing.sources.push(source),
                other => listing.add_other(path, other.err()),
            }
        }
        listing.sources.sort_by(|a, b| a.record.cmp(&b.record));
        listing.sources.dedup_by(|file, source| {
            let is_part = file.record == source.record;
            if is_part && let Err(clash) = source.join(file.clone()) {
                listing.findings.push(*clash);
            }
            is_part
        });
        listing
    }

    fn add_other(&mut self, path: &str, finding: Option<Box<Finding>>) {
        self.findings.extend(finding.map(|finding| *finding));
        if paths::is_bystander(path) {
            return;
        }
        if !paths::has_ending(path, ".toml") {
            self.buffers.push(path.into());
        } else if path.contains('/') {
            // The manifest and the names, which are at the top, count by what they say.
            self.tables.push(path.into());
        }
    }

    /// The source whose first record this is.
    pub(crate) fn get(&self, record: &RecordId) -> Option<&Source> {
        let found = self.sources.binary_search_by(|source| source.record.cmp(record));
        found.ok().map(|position| &self.sources[position])
    }

    /// The source that the file at `path` is part of.
    pub(crate) fn holding(&self, path: &str) -> Option<&Source> {
        self.iter().find(|source| source.paths().any(|file| file == path))
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Source> {
        self.sources.iter()
    }
}
