//! What every command works on, whether it was given a game or a project.

use lba2_formats::{Entries, Namespace};
use lba2_lang::Names;

use crate::record::{Changes, RecordId};
use crate::{Finding, Game, ThingError, thing};

/// A game, or the game that a project makes.
pub struct Content {
    pub(crate) game: Game,
    pub(crate) changes: Changes,
    pub(crate) names: Names,
    pub(crate) findings: Vec<Finding>,
}

impl From<Game> for Content {
    fn from(game: Game) -> Self {
        Self { game, changes: Changes::new(), names: Names::default(), findings: Vec::new() }
    }
}

impl Content {
    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game's entries, for the runtime.
    pub fn entries(&self) -> &dyn Entries {
        &self.game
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
