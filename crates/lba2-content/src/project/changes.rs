//! Which of a project's records change the base, where whole entries and their items may both be given.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{Listing, Source};
use crate::record::{Changes, RecordId};
use crate::table::Table;
use crate::{Finding, Game, GameError};

/// The tables whose items may not be the base's, because a whole entry is raw or removed.
pub(super) fn replaced_tables(sources: &Listing, removed: &Changes) -> BTreeSet<Table> {
    let raw = sources.iter().filter(|source| source.kind.is_none()).map(|source| &source.record);
    let mut tables = BTreeSet::new();
    for record in raw.chain(removed.keys()) {
        if let RecordId::Entry { entry, .. } = record {
            tables.extend(Table::in_archive(&entry.archive).filter(|table| table.overlaps(entry)));
        }
    }
    tables
}

/// A source that is as the base has it is a change only where it undoes that of a whole entry.
pub(super) fn undoing_sources(
    base: &Game,
    changes: &Changes,
    replaced: &BTreeSet<Table>,
    holders: &HashMap<RecordId, &Source>,
) -> Vec<Finding> {
    let mut by_table = BTreeMap::<_, Vec<_>>::new();
    for (record, content) in changes.iter().filter(|(record, _)| is_in(replaced, record)) {
        if let (RecordId::Item { table, .. }, Some(source)) = (record, holders.get(record))
            && !differs(base, record, content)
        {
            by_table.entry(table).or_default().push((record, &source.path));
        }
    }
    let warn = |undoing: Vec<_>| {
        let (record, path) = undoing[0];
        let message = format!("this file undoes the change to the entry that holds {record}");
        let help = match undoing.len() - 1 {
            0 => "delete it to keep that change".into(),
            more => format!("delete it, and {more} more of its kind, to keep that change"),
        };
        Finding::warning("undone-entry", path, message).with_help(help)
    };
    by_table.into_values().map(warn).collect()
}

pub(super) fn is_in(tables: &BTreeSet<Table>, record: &RecordId) -> bool {
    matches!(record, RecordId::Item { table, .. } if tables.contains(table))
}

pub(super) fn differs(game: &Game, record: &RecordId, content: &Option<bytes::Bytes>) -> bool {
    game.record(record).ok().as_ref() != Some(content)
}

/// Lays records over the base. A stage that changes nothing gets the game of the one before.
pub(super) struct Overlay<'a> {
    base: &'a Game,
    last: Option<(Changes, Game)>,
}

impl<'a> Overlay<'a> {
    pub(super) fn new(base: &'a Game) -> Self {
        Self { base, last: None }
    }

    pub(super) fn game(&mut self, changes: &Changes) -> Result<Game, GameError> {
        if let Some((_, game)) = self.last.as_ref().filter(|(laid, _)| laid == changes) {
            return Ok(game.clone());
        }
        let game = self.base.with(changes)?;
        self.last = Some((changes.clone(), game.clone()));
        Ok(game)
    }

    /// The records that are not as the base has them, and the game that they make.
    pub(super) fn finish(
        mut self,
        records: Changes,
        replaced: &BTreeSet<Table>,
    ) -> Result<(Changes, Game), GameError> {
        let (mut items, mut changes): (Changes, Changes) =
            records.into_iter().partition(|(record, _)| is_in(replaced, record));
        changes.retain(|record, content| differs(self.base, record, content));
        if !items.is_empty() {
            // These go into the entry as the project has it.
            let under_items = self.game(&changes)?;
            items.retain(|record, content| differs(&under_items, record, content));
            changes.extend(items);
        }
        let game = self.game(&changes)?;
        Ok((changes, game))
    }
}
