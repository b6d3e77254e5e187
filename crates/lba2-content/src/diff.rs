//! What differs between two games, by field and command.

mod rows;
mod sources;

use std::collections::{BTreeMap, BTreeSet};

use lba2_formats::ArchiveName;
use serde::Serialize;

pub(crate) use self::rows::{Outline, Row, compare_rows};
pub(crate) use self::sources::compare_sources;
use crate::asset::{Asset, Context};
use crate::record::RecordId;
use crate::{Content, Game, GameError, kinds, thing};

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
    pub field: Option<String>,
    /// What was there.
    pub old: Option<String>,
    /// What is there now.
    pub new: Option<String>,
}

impl Detail {
    pub(crate) fn changed(
        place: impl ToString,
        field: &str,
        [old, new]: [impl ToString; 2],
    ) -> Self {
        let (old, new) = (Some(old.to_string()), Some(new.to_string()));
        Self { place: place.to_string(), field: Some(field.into()), old, new }
    }

    /// For bytes that have no better description.
    fn of_bytes(place: &str, old: &[u8], new: &[u8]) -> Self {
        let offset = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let sizes = [old, new].map(|bytes| format!("{} bytes", bytes.len()));
        Self::changed(format!("{place} from byte {offset}").trim(), "content", sizes)
    }
}

/// Everything whose content differs. Packing, names, comments and layout do not count.
pub fn diff(old: &Content, new: &Content) -> Result<Vec<Difference>, GameError> {
    let games = [&old.game, &new.game];
    let archives: BTreeSet<_> = games.into_iter().flat_map(Game::archive_names).collect();
    let mut differences = Vec::new();
    // An asset may span archives, as a sprite and its box do.
    let mut assets = BTreeMap::<RecordId, Vec<RecordId>>::new();
    for name in archives {
        let present = [old.game.archive(name)?.is_some(), new.game.archive(name)?.is_some()];
        if present != [true; 2] {
            let (thing, change) = (name.to_string(), Change::of(present));
            differences.push(Difference { thing, change, details: Vec::new() });
            continue;
        }
        for record in differing(games, name)? {
            let owner = kinds::owner(&record).map_or_else(|| record.clone(), |(_, owner)| owner);
            assets.entry(owner).or_default().push(record);
        }
    }
    let contexts = [old, new].map(Context::of);
    let assets = Vec::from_iter(assets);
    differences.extend(
        new.game.workers.each("Comparing", &assets, |(id, records)| asset(&contexts, id, records)),
    );
    Ok(differences)
}

fn differing(games: [&Game; 2], name: &ArchiveName) -> Result<BTreeSet<RecordId>, GameError> {
    let [old, new] = games;
    let mut records = BTreeSet::from_iter(old.records_in(name)?);
    records.extend(new.records_in(name)?);
    let derived: Vec<_> =
        kinds::all().flat_map(|kind| kind.derived()).map(RecordId::entry).collect();
    records.retain(|record| {
        let [was, is] = games.map(|game| game.stored(record).ok().flatten());
        let same_stream = was.is_some() && was == is;
        !same_stream && !derived.contains(record) && old.record(record) != new.record(record)
    });
    Ok(records)
}

/// How one asset differs, given those of its records that do.
fn asset(contexts: &[Context<'_>; 2], id: &RecordId, records: &[RecordId]) -> Difference {
    let kind = kinds::owner(id).map(|(kind, _)| kind);
    let sides = contexts.each_ref().map(|context| (Asset { id, game: context.game }, context));
    let change = Change::of(sides.map(|(asset, _)| {
        let held = kind.map_or_else(|| vec![id.clone()], |kind| kind.records(asset));
        held.iter().any(|record| asset.game.has(record))
    }));
    let mut details = Vec::new();
    if change == Change::Changed {
        details = kind.map(|kind| kind.compare(sides)).unwrap_or_default();
        if details.is_empty() {
            details.extend(records.iter().map(|record| by_bytes(contexts, record, record != id)));
        }
    }
    let named = |side: &&Context<'_>| {
        id.asset().is_some_and(|(of, n)| side.names.name(of, n as i64).is_some())
    };
    let namer = contexts.iter().rfind(named).unwrap_or(&contexts[1]);
    Difference { thing: thing::title(id, namer.names), change, details }
}

fn by_bytes(contexts: &[Context<'_>; 2], record: &RecordId, name_it: bool) -> Detail {
    let place = if name_it { record.to_string() } else { String::new() };
    match contexts.each_ref().map(|context| context.game.record(record)) {
        [Ok(old), Ok(new)] => {
            Detail::of_bytes(&place, &old.unwrap_or_default(), &new.unwrap_or_default())
        }
        sides => {
            let state = sides.map(|side| side.map_or_else(|e| e.cause, |_| "readable".into()));
            Detail::changed(place, "stream", state)
        }
    }
}

impl Change {
    fn of(present: [bool; 2]) -> Self {
        match present {
            [false, _] => Self::Added,
            [_, false] => Self::Removed,
            _ => Self::Changed,
        }
    }
}
