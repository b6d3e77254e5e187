//! Mods: a project's changes, without its base.
//!
//! A mod knows records, not kinds of asset, so a new kind needs no change here or in the format.

mod delta;
mod format;
mod prune;
mod stack;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;
use sha2::{Digest, Sha256};

pub use self::format::ModError;
pub use self::prune::{Kept, Pruning};
pub use self::stack::stack;
use crate::record::{Changes, RecordId};
use crate::{Content, Game, GameError};

/// The differences between a game and a project that lies over it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mod {
    /// Its title. Like the author and the version, it is safe to print.
    pub name: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// Its version, in any form.
    pub version: Option<String>,
    patches: BTreeMap<RecordId, Patch>,
    allowed: BTreeSet<(String, RecordId)>,
}

type Hash = [u8; 32];

/// How one record changes. A hash of `None` stands for no record.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Patch {
    before: Option<Hash>,
    after: Option<Hash>,
    size: u64,
    delta: Vec<u8>,
}

/// What a mod does to a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// The base lacks it.
    Add,
    /// The base has another version of it.
    Change,
    /// It is taken out of the game.
    Remove,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Add => "adds",
            Self::Change => "changes",
            Self::Remove => "removes",
        })
    }
}

impl Mod {
    /// The mod that turns the base of `project` into its game.
    pub fn of(project: &Content) -> Result<Self, GameError> {
        let (entries, items): (Changes, Changes) =
            project.changes.clone().into_iter().partition(|(record, _)| is_entry(record));
        // Items go into the entry as the project has it, which a raw file may have replaced.
        let under_items = project.base.with(&entries)?;
        let patches = patches(&project.base, entries).chain(patches(&under_items, items));
        let allowed = project.allowed_errors().into_iter();
        let manifest = &project.manifest;
        Ok(Self {
            name: manifest.name.as_deref().map(printable),
            author: manifest.author.as_deref().map(printable),
            version: manifest.version.as_deref().map(printable),
            patches: patches.collect::<Result<_, _>>()?,
            allowed: allowed.map(|(rule, record)| (rule.into(), record)).collect(),
        })
    }

    /// The records that it touches, each in words such as `impact 3`.
    pub fn changes(&self) -> impl Iterator<Item = (String, Action)> {
        self.patches.iter().map(|(record, patch)| (record.to_string(), patch.action()))
    }

    /// The errors that its author allowed: the rule, and the record in words.
    pub fn allowed(&self) -> impl Iterator<Item = (&str, String)> {
        self.allowed.iter().map(|(rule, record)| (rule.as_str(), record.to_string()))
    }
}

impl Patch {
    fn between(old: Option<&[u8]>, new: Option<&[u8]>) -> Self {
        Self {
            before: old.map(hash),
            after: new.map(hash),
            size: new.map_or(0, |new| new.len() as u64),
            delta: delta::between(old.unwrap_or_default(), new.unwrap_or_default()),
        }
    }

    fn action(&self) -> Action {
        match (self.before, self.after) {
            (_, None) => Action::Remove,
            (None, _) => Action::Add,
            _ => Action::Change,
        }
    }
}

fn patches(
    base: &Game,
    changes: Changes,
) -> impl Iterator<Item = Result<(RecordId, Patch), GameError>> {
    changes.into_iter().map(|(record, new)| {
        // A project may replace a record that cannot be unpacked. There is nothing to copy from it.
        let old = base.loaded(&record).ok().flatten();
        let new = new.map(|new| base.load(&record, new)).transpose()?;
        Ok((record, Patch::between(old.as_deref(), new.as_deref())))
    })
}

fn is_entry(record: &RecordId) -> bool {
    matches!(record, RecordId::Entry { .. })
}

fn hash(content: &[u8]) -> Hash {
    Sha256::digest(content).into()
}

/// A stranger's text, cut to a sane length and without what would steer a terminal.
fn printable(text: &str) -> String {
    const MAX_LENGTH: usize = 1000;
    let reorders = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |c: char| if c.is_control() || reorders(c) { '\u{fffd}' } else { c };
    text.chars().take(MAX_LENGTH).map(shown).collect()
}
