//! Proof that a game survives being unpacked and built.

use std::collections::BTreeMap;
use std::sync::Arc;

use lba2_formats::ArchiveName;
use serde::Serialize;

use crate::game::hash;
use crate::{Content, File, Finding, Game, GameError, Manifest, MemoryFiles, unpack};

/// What came of unpacking and rebuilding a game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verification {
    /// One report for each archive.
    pub archives: Vec<ArchiveReport>,
    /// How many assets there are of each kind, by its plural.
    pub counts: BTreeMap<&'static str, usize>,
    /// What was odd on the way.
    pub findings: Vec<Finding>,
}

/// What came of one archive.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ArchiveReport {
    /// Its path in the game.
    pub file: String,
    /// Whether the rebuilt file has the same bytes.
    pub identical: bool,
    /// How many entries are wholly in readable form.
    pub readable: usize,
    /// How many are raw, wholly or in part.
    pub raw: usize,
}

impl Verification {
    /// Whether every source compiled and every archive came out the same.
    pub fn is_identical(&self) -> bool {
        self.archives.iter().all(|archive| archive.identical)
            && !self.findings.iter().any(Finding::is_error)
    }
}

/// Unpacks `game`, compiles the sources over it, writes each archive anew and compares.
pub fn verify(game: &Game) -> Result<Verification, GameError> {
    let unpacked = unpack(game)?;
    let files = MemoryFiles::from_iter(unpacked.files);
    let rebuilt = Content::compile(Arc::new(files), Manifest::default(), game.clone());
    let report = |name: &ArchiveName| {
        let entries = unpacked.readable.iter().filter(|(entry, _)| entry.archive == *name);
        let (readable, raw): (Vec<_>, Vec<_>) = entries.partition(|&(_, &readable)| readable);
        Ok(ArchiveReport {
            file: game.path(name),
            identical: is_same(&rebuilt.game.pack(name)?, game, name)?,
            readable: readable.len(),
            raw: raw.len(),
        })
    };
    let archives = game.archive_names().map(report).collect::<Result<_, GameError>>()?;
    let findings = [unpacked.findings, rebuilt.findings].concat();
    Ok(Verification { archives, counts: unpacked.counts, findings })
}

fn is_same(rebuilt: &File, game: &Game, name: &ArchiveName) -> Result<bool, GameError> {
    let compare = || Ok(hash(rebuilt.open())? == hash(game.open(name)?)?);
    compare().map_err(|cause: std::io::Error| GameError::new(&rebuilt.path, cause))
}
