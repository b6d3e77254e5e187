//! Entries that do not hold what the engine takes them for.

use lba2_formats::palette::{ColourTables, Palette};
use lba2_formats::sprite::Sprite;
use lba2_formats::{ArchiveName, Entries, EntryId, Error};
use lba2_lang::Spot;

use super::{At, Checker, rules};
use crate::record::RecordId;
use crate::table::{Section, Table};

rules! {
    "Assets"
    MALFORMED: Error "malformed-entry",
        "An entry that is cut short, or whose offsets lead out of it.",
        "It reads past the entry.",
        "Replace it from a good copy.";
}

type Check = fn(&[u8], &mut At<'_, '_>) -> Result<(), Error>;

pub(super) fn check(checker: &mut Checker<'_>) {
    let game = checker.game;
    let slots =
        |name: ArchiveName| (0..game.slot_count(&name)).map(move |slot| name.clone().entry(slot));
    let mut read = |entry: EntryId, check: Check| {
        let Ok(Some(bytes)) = game.read(&entry) else { return };
        let mut at = checker.at(RecordId::entry(entry));
        if let Err(error) = check(&bytes, &mut at) {
            at.raise(MALFORMED, Spot::whole(), error);
        }
    };
    read(EntryId::PALETTE, |bytes, _| Palette::read(bytes).map(drop));
    for entry in [EntryId::FIRST_ISLAND_COLOURS, EntryId::INTERIOR_COLOURS] {
        read(entry, |bytes, _| ColourTables::read(bytes).map(drop));
    }
    slots(ArchiveName::SPRIRAW)
        .for_each(|entry| read(entry, |bytes, _| Sprite::read(bytes).map(drop)));

    for table in [Table::Impacts, Table::Shapes, Table::Section(Section::Grids)] {
        let entry = table.entries().pop().unwrap_or(table.archive().entry(0));
        if let (Ok(Some(_)), Err(error)) = (game.read(&entry), game.len(table)) {
            checker.at(RecordId::entry(entry)).raise(MALFORMED, Spot::whole(), error.cause);
        }
    }
}
