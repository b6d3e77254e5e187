//! Entries that do not hold what the engine takes them for.

use lba2_formats::Entries;
use lba2_lang::Spot;

use super::{Checker, rules};
use crate::GameError;
use crate::asset::Asset;
use crate::kinds::Kind;
use crate::record::RecordId;
use crate::table::{Section, Table};

rules! {
    "Assets"
    MALFORMED: Error "malformed-entry",
        "An entry that is cut short, or whose offsets lead out of it.",
        "It reads past the entry.",
        "Replace it from a good copy.";
}

/// The rules of the asset's own kind.
pub(super) fn check(checker: &mut Checker<'_>, kind: &dyn Kind, id: &RecordId) {
    let mut at = checker.at(id.clone());
    // A stream that cannot be unpacked is the archive's fault.
    if let Err(cause) = kind.check(Asset { id, game: at.game }, &mut at)
        && !cause.is::<GameError>()
    {
        at.raise(MALFORMED, Spot::whole(), cause);
    }
}

pub(super) fn tables(checker: &mut Checker<'_>) {
    let game = checker.game;
    for table in [Table::Impacts, Table::Shapes, Table::Entities, Table::Section(Section::Grids)] {
        let entry = table.entries().pop().unwrap_or(table.archive().entry(0));
        if let (Ok(Some(_)), Err(error)) = (game.read(&entry), game.len(table)) {
            checker.at(RecordId::entry(entry)).raise(MALFORMED, Spot::whole(), error.cause);
        }
    }
}
