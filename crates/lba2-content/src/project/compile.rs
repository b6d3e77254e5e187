//! From source files to the records that differ from the base.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bytes::Bytes;
use lba2_lang::{NameError, Names};

use super::text::read_bytes;
use super::{Manifest, Source, Text, names_file, paths};
use crate::record::{Changes, RecordId};
use crate::{Content, Files, Finding, Game, GameError, thing};

impl Content {
    /// Compiles the project in `files` over `base`.
    ///
    /// A source with errors is left out and the rest goes on, so [`Content::findings`] has every
    /// error of the project.
    pub fn compile(files: Arc<dyn Files>, manifest: Manifest, base: Game) -> Self {
        let mut findings = Vec::new();
        let sources = one_per_record(paths::sources(&*files, &mut findings), &mut findings);
        let names = collect_names(&*files, &sources, &mut findings);

        let mut records = removals(&manifest, &sources, &names, &mut findings);
        let mut failed = BTreeSet::new();
        for source in sources.values() {
            match compile(&*files, source, &names, &base) {
                Ok(bytes) => _ = records.insert(source.record.clone(), Some(bytes)),
                Err(errors) => {
                    failed.insert(source.record.clone());
                    findings.extend(errors);
                }
            }
        }

        let (changes, game) = overlay(&base, records).unwrap_or_else(|error| {
            let at_fault = sources.values().find(|source| source.record.to_string() == error.place);
            let place = at_fault.map_or(error.place, |source| source.path.clone());
            findings.push(Finding::error("unreadable-archive", place, error.cause));
            (Changes::new(), base.clone())
        });
        let touched: BTreeSet<_> = changes.keys().map(|record| record.home().archive).collect();
        findings.extend(touched.iter().flat_map(|archive| manifest.compare_base(&base, archive)));
        let allowed = BTreeSet::new();
        Self { base, game, changes, files, sources, failed, allowed, manifest, names, findings }
    }
}

fn one_per_record(sources: Vec<Source>, findings: &mut Vec<Finding>) -> BTreeMap<RecordId, Source> {
    let mut unique = BTreeMap::<RecordId, Source>::new();
    for source in sources {
        match unique.entry(source.record.clone()) {
            Entry::Vacant(free) => _ = free.insert(source),
            Entry::Occupied(taken) => {
                let message = format!("{} is also in {}", source.record, taken.get().path);
                let finding = Finding::error("file-name", source.path, message);
                findings.push(finding.with_help("give one of the two files another number"));
            }
        }
    }
    unique
}

fn collect_names(
    files: &dyn Files,
    sources: &BTreeMap<RecordId, Source>,
    findings: &mut Vec<Finding>,
) -> Names {
    let mut names = Names::default();
    for Source { path, record, name, .. } in sources.values() {
        let (Some((namespace, number)), Some(name)) = (record.asset(), name) else { continue };
        findings.extend(names.insert(namespace, number as i64, name).err().map(|error| {
            match error {
                NameError::Malformed(_) => Finding::warning("unusable-name", path, error)
                    .with_help("the file is built, but sources can refer to it by number only"),
                _ => Finding::error("file-name", path, error).with_help("rename one of the two"),
            }
        }));
    }
    findings.extend(names_file::read_into(&mut names, files).err().into_iter().flatten());
    names
}

fn removals(
    manifest: &Manifest,
    sources: &BTreeMap<RecordId, Source>,
    names: &Names,
    findings: &mut Vec<Finding>,
) -> Changes {
    let mut removals = Changes::new();
    for item in &manifest.remove {
        let problem = match thing::record(item.get_ref(), names) {
            Ok(record) if let Some(source) = sources.get(&record) => {
                format!("{record} is to be removed, but {} holds it; delete that", source.path)
            }
            Ok(record) => {
                removals.insert(record, None);
                continue;
            }
            Err(error) => error.to_string(),
        };
        findings.extend(manifest.text.error(Some(item.span()), problem));
    }
    removals
}

fn compile(
    files: &dyn Files,
    source: &Source,
    names: &Names,
    base: &Game,
) -> Result<Bytes, Vec<Finding>> {
    let Some(kind) = source.kind else { return read_bytes(files, &source.path) };
    if let RecordId::Item { table, index } = source.record
        && index >= table.capacity().max(base.items(table).map_or(0, <[_]>::len))
    {
        let message = format!("{} numbers end at {}", table.noun(), table.capacity() - 1);
        return Err(vec![Finding::error("file-name", &source.path, message)]);
    }
    let text = Text::read(files, &source.path)?;
    kind.compile(&text, names).map(Bytes::from).map_err(|errors| text.findings(errors))
}

/// The records that are not as the base has them, and the game that they make.
fn overlay(base: &Game, records: Changes) -> Result<(Changes, Game), GameError> {
    let differing = |game: &Game, mut records: Changes| {
        records.retain(|record, content| game.record(record).ok().as_ref() != Some(content));
        records
    };
    let (entries, items) =
        records.into_iter().partition(|(record, _)| matches!(record, RecordId::Entry { .. }));
    let mut changes = differing(base, entries);
    let game = base.with(&changes)?;
    // Items go into the entry as the project has it, which a raw file may have replaced.
    let items = differing(&game, items);
    let game = game.with(&items)?;
    changes.extend(items);
    Ok((changes, game))
}
