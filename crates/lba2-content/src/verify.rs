//! Proof that a game survives being unpacked and built.

mod comparison;
mod measure;
mod published;
mod release;
mod report;

use std::collections::BTreeMap;
use std::sync::Arc;

use lba2_formats::ArchiveName;
use serde::Serialize;

pub use self::comparison::{Comparison, Figure};
pub use self::release::Release;
pub use self::report::BugReport;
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
    /// How the game compares with the published figures. It has no bearing on the verdict.
    pub retail: Comparison,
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
///
/// An archive that cannot be read is a finding, and does not stop the others.
pub fn verify(game: &Game) -> Result<Verification, GameError> {
    let unreadable = game.archive_names().filter_map(|name| game.archive(name).err());
    let unreadable = unreadable.map(Finding::from).collect();
    let sound = game.without_unreadable();
    let unpacked = unpack(&sound)?;
    let files = MemoryFiles::from_iter(unpacked.files);
    let rebuilt = Content::compile(Arc::new(files), Manifest::default(), sound);
    let report = |name: &ArchiveName| {
        let entries = unpacked.readable.iter().filter(|(entry, _)| entry.archive == *name);
        let (readable, raw): (Vec<_>, Vec<_>) = entries.partition(|&(_, &readable)| readable);
        Ok(ArchiveReport {
            file: game.path(name),
            identical: game.archive(name).is_ok()
                && is_same(&rebuilt.game.pack(name)?, game, name)?,
            readable: readable.len(),
            raw: raw.len(),
        })
    };
    let archives = game.archive_names().map(report).collect::<Result<_, GameError>>()?;
    let findings = [unreadable, unpacked.findings, rebuilt.findings].concat();
    Ok(Verification { archives, counts: unpacked.counts, findings, retail: Comparison::of(game) })
}

fn is_same(rebuilt: &File, game: &Game, name: &ArchiveName) -> Result<bool, GameError> {
    let compare = || Ok(hash(rebuilt.open())? == hash(game.open(name)?)?);
    compare().map_err(|cause: std::io::Error| GameError::new(&rebuilt.path, cause))
}
