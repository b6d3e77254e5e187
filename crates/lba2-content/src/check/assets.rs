//! Entries that do not hold what the engine takes them for.

use lba2_formats::Entries;
use lba2_lang::Spot;

use super::{Checker, rules};
use crate::record::RecordId;
use crate::table::{Section, Table};

rules! {
    "Assets"
    MALFORMED: Error "malformed-entry",
        "An entry that is cut short, or whose offsets lead out of it.",
        "It reads past the entry.",
        "Replace it from a good copy.";
}

pub(super) fn check(checker: &mut Checker<'_>) {
    let game = checker.game;
    for table in [Table::Impacts, Table::Shapes, Table::Entities, Table::Section(Section::Grids)] {
        let entry = table.entries().pop().unwrap_or(table.archive().entry(0));
        if let (Ok(Some(_)), Err(error)) = (game.read(&entry), game.len(table)) {
            checker.at(RecordId::entry(entry)).raise(MALFORMED, Spot::whole(), error.cause);
        }
    }
}
