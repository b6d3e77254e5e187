//! What every command works on, whether it was given a game or a project.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use lba2_formats::{Entries, Namespace};
use lba2_lang::Names;

use crate::project::{Listing, Memo};
use crate::record::{Changes, RecordId};
use crate::refs::Index;
use crate::{Files, Finding, Game, Manifest, MemoryFiles, ThingError, thing};

/// A game, or the game that a project makes.
pub struct Content {
    /// What the project lies over. Empty for a game, and for a project with no base.
    pub(crate) base: Game,
    pub(crate) game: Game,
    /// The records of `game` that differ from `base`.
    pub(crate) changes: Changes,
    pub(crate) files: Arc<dyn Files>,
    pub(crate) memo: Memo,
    pub(crate) index: OnceLock<Index>,
    /// The records whose sources have errors.
    pub(crate) failed: BTreeSet<RecordId>,
    /// Rules that a mod's author allowed, each in one record.
    pub(crate) allowed: BTreeSet<(String, RecordId)>,
    pub(crate) manifest: Manifest,
    pub(crate) names: Names,
    pub(crate) findings: Vec<Finding>,
}

impl From<Game> for Content {
    fn from(game: Game) -> Self {
        let files = Arc::new(MemoryFiles::default());
        Self { game, ..Self::compile(files, Manifest::default(), Game::default()) }
    }
}

impl Content {
    pub(crate) fn sources(&self) -> &Listing {
        &self.memo.listing
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game's entries, for the runtime.
    pub fn entries(&self) -> &dyn Entries {
        &self.game
    }

    /// The project's files. A game has none.
    pub fn files(&self) -> &dyn Files {
        &*self.files
    }

    /// The names that the project gives. A game has none.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// The errors and warnings met while compiling.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The records that differ from the base, each in words such as `impact 3`.
    pub fn changes(&self) -> impl Iterator<Item = String> {
        self.changes.keys().map(RecordId::to_string)
    }

    /// The number that `word` stands for, given as a number or a name.
    pub fn resolve(&self, namespace: Namespace, word: &str) -> Result<i64, ThingError> {
        thing::number(namespace, word, &self.names)
    }
}
