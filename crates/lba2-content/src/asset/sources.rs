//! The files of one asset, read.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;

use super::Decompiled;
use crate::game::StandIns;
use crate::project::{Source, Text, read_bytes};
use crate::record::RecordId;
use crate::{File, Files, Finding, forms};

#[derive(Clone)]
pub(crate) struct Sources {
    /// The asset's first record.
    pub(crate) id: RecordId,
    /// The files' path without a suffix.
    stem: String,
    files: BTreeMap<String, File>,
    /// The suffixes of the files that the project has. The others are the base's.
    own: BTreeSet<String>,
}

impl Sources {
    /// No files yet.
    pub(crate) fn new(id: &RecordId, stem: &str) -> Self {
        Self { id: id.clone(), stem: stem.into(), files: BTreeMap::new(), own: BTreeSet::new() }
    }

    pub(crate) fn read(source: &Source, files: &dyn Files) -> Result<Self, Vec<Finding>> {
        let mut sources = Self::new(&source.record, source.stem());
        // A video is streamed when it is compiled, and has no lines to point at.
        for (suffix, path) in source.files.iter().filter(|_| !StandIns::are_for(&source.record)) {
            sources.files.insert(suffix.clone(), File::new(path, read_bytes(files, path)?));
            sources.own.insert(suffix.clone());
        }
        Ok(sources)
    }

    /// These files, and those of `unpacked` that they leave out.
    pub(crate) fn or(mut self, unpacked: &Decompiled) -> Self {
        for (suffix, content) in &unpacked.files {
            let file = || File::new(format!("{}.{suffix}", self.stem), content.clone());
            self.files.entry(suffix.clone()).or_insert_with(file);
        }
        self
    }

    /// Whether each file is just as `unpacked` has it.
    pub(crate) fn are_among(&self, unpacked: &Decompiled) -> bool {
        self.files.iter().all(|(suffix, file)| unpacked.files.get(suffix) == Some(&file.content))
    }

    pub(crate) fn suffixes(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Whether the project has this file, rather than leaving it to the base.
    pub(crate) fn is_own(&self, suffix: &str) -> bool {
        self.own.contains(suffix)
    }

    pub(crate) fn optional(&self, suffix: &str) -> Option<&File> {
        self.files.get(suffix)
    }

    pub(crate) fn file(&self, suffix: &str) -> Result<&File, Vec<Finding>> {
        self.optional(suffix).ok_or_else(|| {
            let message = "this file is needed beside the others of the same name";
            vec![Finding::error("unreadable-file", format!("{}.{suffix}", self.stem), message)]
        })
    }

    pub(crate) fn text(&self, suffix: &str) -> Result<Text, Vec<Finding>> {
        Text::of(self.file(suffix)?)
    }

    /// A TOML file as a `T`, with the text at which to point errors.
    pub(crate) fn toml<T: DeserializeOwned>(
        &self,
        suffix: &str,
    ) -> Result<(T, Text), Vec<Finding>> {
        let text = self.text(suffix)?;
        Ok((forms::toml::parse(&text)?, text))
    }
}
