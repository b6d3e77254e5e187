//! Laying several mods over one game.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use lba2_formats::EntryId;

use super::{Mod, Patch, delta, hash, is_entry};
use crate::record::{Changes, RecordId};
use crate::table::Table;
use crate::{Content, Finding, Game};

/// A mod, and what messages call it.
type Labelled = (String, Mod);

/// `base` with all of `mods`, each of which comes with what messages should call it.
///
/// Their order does not matter. Fails with every conflict between two mods, and every record that
/// is not the one a mod was made from. The result still has to pass the checks of a build.
pub fn stack(base: &Game, mods: &[(String, Mod)]) -> Result<Content, Vec<Finding>> {
    let mut findings = conflicts(mods);
    let mut changes = Changes::new();
    for labelled in mods {
        let entries = resolve(base, labelled, true, &mut findings);
        // A mod's items go into the entry as that mod has it.
        let tables = tables(labelled.1.patches.keys());
        let mut replaced = entries.clone();
        replaced.retain(|record, _| tables.iter().any(|table| holds(record, *table)));
        match base.with(&replaced) {
            Ok(game) => changes.extend(resolve(&game, labelled, false, &mut findings)),
            Err(error) => findings.push(error.into()),
        }
        changes.extend(entries);
    }
    if !findings.is_empty() {
        return Err(findings);
    }
    let game = base.with(&changes).map_err(|error| vec![error.into()])?;
    let allowed = mods.iter().flat_map(|(_, the_mod)| the_mod.allowed.clone()).collect();
    Ok(Content { base: base.clone(), changes, allowed, ..Content::from(game) })
}

fn tables<'a>(records: impl Iterator<Item = &'a RecordId>) -> BTreeSet<Table> {
    let table = |record: &RecordId| match record {
        RecordId::Item { table, .. } => Some(*table),
        RecordId::Entry { .. } => None,
    };
    records.filter_map(table).collect()
}

fn holds(record: &RecordId, table: Table) -> bool {
    matches!(record, RecordId::Entry { entry, part: 0 } if table.overlaps(entry))
}

/// The new contents of a mod's entries, or of its items, where `game` does not have them yet.
fn resolve(
    game: &Game,
    (label, the_mod): &Labelled,
    entries: bool,
    findings: &mut Vec<Finding>,
) -> Changes {
    let mut changes = Changes::new();
    for (record, patch) in the_mod.patches.iter().filter(|(id, _)| is_entry(id) == entries) {
        match patch.apply(game, record, label) {
            Ok(Outcome::AlreadyMade) => {}
            Ok(Outcome::New(content)) => _ = changes.insert(record.clone(), content),
            Err(finding) => findings.push(*finding),
        }
    }
    changes
}

enum Outcome {
    AlreadyMade,
    New(Option<Bytes>),
}

impl Patch {
    fn apply(&self, game: &Game, record: &RecordId, label: &str) -> Result<Outcome, Box<Finding>> {
        let damaged = |cause: &str| {
            Finding::error("damaged-mod", label, format!("the mod is damaged: {record} {cause}"))
        };
        let (old, readable) = match game.loaded(record) {
            Ok(old) => (old, true),
            Err(_) if self.before.is_none() => (None, false),
            Err(error) => return Err(Finding::from(error).into()),
        };
        let found = old.as_deref().map(hash);
        let mut is_gap = false;
        if let RecordId::Item { table, index } = *record {
            if old.is_none() && index >= table.capacity() && self.before.is_none() {
                return Err(damaged("is past the last number that the engine can use").into());
            }
            is_gap = old == Some(table.filler());
        }
        // The filler of a gap counts as no record.
        let has = |wanted| found == wanted || (is_gap && wanted.is_none());
        if readable && has(self.after) && found != self.before {
            return Ok(Outcome::AlreadyMade);
        }
        if !has(self.before) {
            return Err(self.mismatch(game, record, label, old.is_some()).into());
        }
        let Some(after) = self.after else { return Ok(Outcome::New(None)) };
        let new = delta::apply(&old.unwrap_or_default(), &self.delta, self.size);
        let new = new.filter(|new| hash(new) == after);
        let new = new.ok_or_else(|| damaged("does not come out as its author had it"))?;
        Ok(Outcome::New(Some(game.hold(record, new.into()).map_err(Finding::from)?)))
    }

    fn mismatch(&self, game: &Game, record: &RecordId, label: &str, present: bool) -> Finding {
        let difference = match (self.before, present) {
            (None, _) => "already has another",
            (_, true) => "has another version of it than the mod was made for",
            (_, false) => "lacks it",
        };
        let message = format!("{label} {} {record}, but the game {difference}", self.action());
        Finding::error("mod-base", game.describe(record), message)
            .with_help("use an unmodified copy of the release that the mod was made for")
    }
}

/// What one mod does to one record.
#[derive(Clone, Copy)]
struct Claim<'a> {
    label: &'a str,
    by: &'a Mod,
    record: &'a RecordId,
    patch: &'a Patch,
}

fn conflicts(mods: &[Labelled]) -> Vec<Finding> {
    let mut by_record = BTreeMap::<&RecordId, Vec<Claim>>::new();
    // Removing an entry removes the hidden ones after it too.
    let mut removals = BTreeMap::<&EntryId, Vec<Claim>>::new();
    let mut findings = Vec::new();
    for (label, by) in mods {
        for (record, patch) in &by.patches {
            let claim = Claim { label, by, record, patch };
            let earlier = by_record.entry(record).or_default();
            let differing = earlier.iter().filter(|other| other.patch.after != patch.after);
            findings.extend(differing.map(|&other| conflict(other, claim)));
            earlier.push(claim);
            if let (RecordId::Entry { entry, .. }, None) = (record, patch.after) {
                let removers = removals.entry(entry).or_default();
                if removers.last().is_none_or(|last| !std::ptr::eq(last.by, by)) {
                    removers.push(claim);
                }
            }
        }
    }
    let around = |table| {
        let entries = by_record.iter().filter(|(record, _)| holds(record, table));
        (table, entries.flat_map(|(_, claims)| claims).copied().collect())
    };
    let holders: BTreeMap<_, Vec<_>> =
        tables(by_record.keys().copied()).into_iter().map(around).collect();
    for &inner in by_record.values().flatten() {
        let around = match inner.record {
            RecordId::Item { table, .. } => holders.get(table),
            RecordId::Entry { entry, .. } => inner.patch.after.and(removals.get(entry)),
        };
        let clashing = around.into_iter().flatten().filter(|outer| {
            outer.record < inner.record && !inner.by.patches.contains_key(outer.record)
        });
        findings.extend(clashing.map(|&outer| conflict(outer, inner)));
    }
    findings
}

fn conflict(first: Claim, second: Claim) -> Finding {
    let [one, other] = [first, second]
        .map(|claim| format!("{} {} {}", claim.label, claim.patch.action(), claim.record));
    let message = if first.record != second.record {
        format!("{one} as a whole, and {other} within it")
    } else if first.patch.action() == second.patch.action() {
        format!("{one}, and {other} differently")
    } else {
        format!("{one}, and {other}")
    };
    Finding::error("mod-conflict", second.record, message)
        .with_help("leave one of the two out, or make both edits in one project")
}
