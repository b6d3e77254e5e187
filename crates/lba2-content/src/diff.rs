//! What differs between two games, by field and command. Each kind only lists its rows.

use std::collections::BTreeSet;
use std::ops::Range;

use bytes::Bytes;
use imara_diff::{Algorithm, Diff, InternedInput, Interner};
use lba2_formats::{ArchiveName, Entries, EntryId};
use serde::Serialize;

use crate::record::RecordId;
use crate::table::Table;
use crate::{Content, GameError, kinds, thing};

/// One command, or one group of fields, of an asset.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Row {
    /// What it is, such as `throw_obj`. Only rows with the same head are compared field by field.
    pub(crate) head: String,
    pub(crate) fields: Vec<(&'static str, String)>,
}

/// The rows of an asset, each with its place in words. Places shift, so they are not compared.
pub(crate) type Outline = Vec<(String, Row)>;

impl Row {
    /// The one field of a row whose values are already written out.
    pub(crate) const VALUES: &str = "values";

    pub(crate) fn new<V: ToString>(
        head: impl Into<String>,
        fields: impl IntoIterator<Item = (&'static str, V)>,
    ) -> Self {
        Self {
            head: head.into(),
            fields: fields.into_iter().map(|(name, value)| (name, value.to_string())).collect(),
        }
    }

    fn text(&self) -> String {
        let fields = self.fields.iter().map(|(name, value)| {
            if *name == Self::VALUES { format!(" {value}") } else { format!(" {name}={value}") }
        });
        fields.fold(self.head.clone(), |text, field| text + &field).trim().into()
    }
}

/// One asset, entry or archive that differs.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// What it is, in words such as `impact 3 (barrel)`.
    pub thing: String,
    /// How it differs.
    pub change: Change,
    /// What changed in it.
    pub details: Vec<Detail>,
}

/// How something differs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// Only the new side has it.
    Added,
    /// Only the old side has it.
    Removed,
    /// Both have it.
    Changed,
}

/// One field that changed, or one command that came or went.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Detail {
    /// Where in the thing, such as `command 2 (sample)`. Empty for its own fields.
    pub place: String,
    /// The field, unless a whole command came or went.
    pub field: Option<&'static str>,
    /// What was there.
    pub old: Option<String>,
    /// What is there now.
    pub new: Option<String>,
}

/// Everything whose content differs. Packing, names, comments and layout do not count.
pub fn diff(old: &Content, new: &Content) -> Result<Vec<Difference>, GameError> {
    let sides = Sides { old, new };
    let archives: BTreeSet<_> = old.game.archive_names().chain(new.game.archive_names()).collect();
    let mut differences = Vec::new();
    for name in archives {
        differences.extend(sides.archive(name)?);
    }
    Ok(differences)
}

struct Sides<'a> {
    old: &'a Content,
    new: &'a Content,
}

impl Sides<'_> {
    fn archive(&self, name: &ArchiveName) -> Result<Vec<Difference>, GameError> {
        let (old, new) = (&self.old.game, &self.new.game);
        let present = (old.archive(name)?.is_some(), new.archive(name)?.is_some());
        if present != (true, true) {
            return Ok(vec![Difference {
                thing: name.to_string(),
                change: change(present),
                details: Vec::new(),
            }]);
        }
        let mut differences = Vec::new();
        for slot in 0..old.slot_count(name).max(new.slot_count(name)) {
            let records = self.records(name.clone().entry(slot))?;
            differences.extend(records.iter().filter_map(|record| self.record(record)));
        }
        Ok(differences)
    }

    /// The records of a slot, unless its stored bytes are the same on both sides.
    fn records(&self, entry: EntryId) -> Result<Vec<RecordId>, GameError> {
        let (old, new) = (self.old.game.parts(&entry)?, self.new.game.parts(&entry)?);
        if old == new {
            return Ok(Vec::new());
        }
        let mut records: Vec<_> = (0..old.len().max(new.len()))
            .map(|part| RecordId::Entry { entry: entry.clone(), part })
            .collect();
        if let Some(table) = Table::in_entry(&entry)
            && let (Ok(old), Ok(new)) = (self.old.game.items(table), self.new.game.items(table))
            && old != new
        {
            records.splice(
                ..1,
                (0..old.len().max(new.len())).map(|index| RecordId::Item { table, index }),
            );
        }
        Ok(records)
    }

    fn record(&self, record: &RecordId) -> Option<Difference> {
        let [old, new] = [self.old, self.new].map(|side| side.game.record(record));
        // The engine cannot tell an empty entry from a blank slot.
        let is_item = matches!(record, RecordId::Item { .. });
        let content = |side: Option<Bytes>| side.filter(|bytes| is_item || !bytes.is_empty());
        let (change, details) = match (old.map(content), new.map(content)) {
            (Ok(old), Ok(new)) if old == new => return None,
            (Ok(Some(old)), Ok(Some(new))) => (Change::Changed, self.details(record, &old, &new)),
            (Ok(old), Ok(new)) => (change((old.is_some(), new.is_some())), Vec::new()),
            (old, new) => {
                let state = |side: Result<_, GameError>| {
                    Some(side.map_or_else(|e| e.cause, |_| "readable".into()))
                };
                let detail = Detail {
                    place: String::new(),
                    field: Some("stream"),
                    old: state(old),
                    new: state(new),
                };
                (Change::Changed, vec![detail])
            }
        };
        let has_name = |side: &&Content| {
            record.asset().is_some_and(|(of, n)| side.names.name(of, n as i64).is_some())
        };
        let namer = [self.new, self.old].into_iter().find(has_name).unwrap_or(self.new);
        Some(Difference { thing: thing::title(record, &namer.names), change, details })
    }

    fn details(&self, record: &RecordId, old: &[u8], new: &[u8]) -> Vec<Detail> {
        let outlines = kinds::of(record).map(|(kind, _)| (kind.outline(old), kind.outline(new)));
        let by_row =
            outlines.map(|(old, new)| compare(&old, &new)).filter(|details| !details.is_empty());
        by_row.unwrap_or_else(|| {
            let offset = old.iter().zip(new).take_while(|(a, b)| a == b).count();
            let size = |bytes: &[u8]| Some(format!("{} bytes", bytes.len()));
            vec![Detail {
                place: format!("from byte {offset}"),
                field: Some("content"),
                old: size(old),
                new: size(new),
            }]
        })
    }
}

fn change(present: (bool, bool)) -> Change {
    match present {
        (false, _) => Change::Added,
        (_, false) => Change::Removed,
        _ => Change::Changed,
    }
}

fn compare(old: &[(String, Row)], new: &[(String, Row)]) -> Vec<Detail> {
    let mut details = Vec::new();
    for (removed, added) in hunks(old, new, |row| row) {
        let (old, new) = (&old[removed], &new[added]);
        // Within a hunk, rows with the same head are taken to be the same row, edited.
        let (mut old_at, mut new_at) = (0, 0);
        let end = (old.len()..old.len(), new.len()..new.len());
        for (removed, added) in hunks(old, new, |row| &row.head).into_iter().chain([end]) {
            let edited = old[old_at..removed.start].iter().zip(&new[new_at..added.start]);
            details.extend(edited.flat_map(|((_, old), (place, new))| fields(place, old, new)));
            let whole =
                |place: &String, old, new| Detail { place: place.clone(), field: None, old, new };
            details.extend(
                old[removed.clone()]
                    .iter()
                    .map(|(place, row)| whole(place, Some(row.text()), None)),
            );
            details.extend(
                new[added.clone()].iter().map(|(place, row)| whole(place, None, Some(row.text()))),
            );
            (old_at, new_at) = (removed.end, added.end);
        }
    }
    details
}

fn fields(place: &str, old: &Row, new: &Row) -> Vec<Detail> {
    let place = if place.is_empty() || new.head.is_empty() {
        format!("{place}{}", new.head)
    } else {
        format!("{place} ({})", new.head)
    };
    let value = |row: &Row, name| {
        row.fields.iter().find(|field| field.0 == name).map(|field| field.1.clone())
    };
    let only_old = old.fields.iter().filter(|(name, _)| value(new, *name).is_none());
    let detail = |&(name, _): &(&'static str, String)| Detail {
        place: place.clone(),
        field: Some(name),
        old: value(old, name),
        new: value(new, name),
    };
    new.fields
        .iter()
        .chain(only_old)
        .map(detail)
        .filter(|detail| detail.old != detail.new)
        .collect()
}

/// The runs of rows that differ by `key`, as ranges of `old` and of `new`.
fn hunks<'a, K: Eq + std::hash::Hash>(
    old: &'a [(String, Row)],
    new: &'a [(String, Row)],
    key: impl Fn(&'a Row) -> K,
) -> Vec<(Range<usize>, Range<usize>)> {
    let interner = Interner::new(old.len() + new.len());
    let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner };
    input.update_before(old.iter().map(|(_, row)| key(row)));
    input.update_after(new.iter().map(|(_, row)| key(row)));
    let range = |range: Range<u32>| range.start as usize..range.end as usize;
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks().map(|hunk| (range(hunk.before), range(hunk.after))).collect()
}
