//! From source files to the records that differ from the base.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lba2_lang::{NameError, Names};

use super::{Manifest, Source, asset, names_file, paths};
use crate::asset::Context;
use crate::record::{Changes, RecordId};
use crate::{Content, Files, Finding, Game, GameError, thing};

impl Content {
    /// Compiles the project in `files` over `base`.
    ///
    /// A source with errors is left out and the rest goes on, so [`Content::findings`] has every
    /// error of the project.
    pub fn compile(files: Arc<dyn Files>, manifest: Manifest, base: Game) -> Self {
        let mut findings = Vec::new();
        let sources = paths::sources(&*files, &mut findings);
        let names = collect_names(&*files, &sources, &mut findings);
        let removed = removals(&manifest, &sources, &names, &mut findings);

        let mut progress = Progress { findings, ..Progress::default() };
        let is_early = |source: &&Source| source.kind.is_none_or(|kind| kind.layout().early);
        let (early, late): (Vec<_>, Vec<_>) = sources.values().partition(is_early);
        progress.add(&early, &Context::new(&base, &base, &names, &*files));
        let is_last = |source: &&Source| source.kind.is_some_and(|kind| kind.layout().last);
        let (last, late): (Vec<_>, Vec<_>) = late.into_iter().partition(is_last);
        for stage in [late, last].iter().filter(|stage| !stage.is_empty()) {
            let so_far = base.with(&progress.records).unwrap_or_else(|_| base.clone());
            progress.add(stage, &Context::new(&base, &so_far, &names, &*files));
        }
        let Progress { mut records, failed, mut findings, .. } = progress;
        // A broken companion file fails every asset that reads it.
        findings.dedup();
        records.extend(removed);

        let (changes, game) = overlay(&base, records).unwrap_or_else(|error| {
            let at_fault = sources.values().find(|source| source.record.to_string() == error.place);
            let place = at_fault.map_or(error.place, |source| source.path.clone());
            findings.push(Finding::error("unreadable-archive", place, error.cause));
            (Changes::new(), base.clone())
        });
        let touched: BTreeSet<_> = changes.keys().map(RecordId::archive).collect();
        findings.extend(touched.iter().flat_map(|archive| manifest.compare_base(&base, archive)));
        let allowed = BTreeSet::new();
        Self { base, game, changes, files, sources, failed, allowed, manifest, names, findings }
    }
}

/// What has come of the sources so far.
#[derive(Default)]
struct Progress<'a> {
    records: Changes,
    holders: BTreeMap<RecordId, &'a Source>,
    failed: BTreeSet<RecordId>,
    findings: Vec<Finding>,
}

impl<'a> Progress<'a> {
    fn add(&mut self, sources: &[&'a Source], context: &Context<'_>) {
        let results = context.base.each("Compiling", sources, |source| {
            let (mut records, warnings) = asset::compile(source, context)?;
            let held: Vec<_> = records.keys().cloned().collect();
            // Dropped at once, or a whole game's sound would be in memory twice.
            records.retain(|record, new| is_item(record) || differs(context.base, record, new));
            Ok((held, records, warnings))
        });
        for (&source, result) in sources.iter().zip(results) {
            let (held, records, findings) = result.unwrap_or_else(|errors| {
                self.failed.insert(source.record.clone());
                (Vec::new(), Changes::new(), errors)
            });
            self.findings.extend(findings);
            self.records.extend(records);
            for record in held {
                let other = self.holders.insert(record.clone(), source);
                self.findings
                    .extend(other.map(|o| paths::held_twice(&record, &source.path, &o.path)));
            }
        }
    }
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

fn is_item(record: &RecordId) -> bool {
    matches!(record, RecordId::Item { .. })
}

fn differs(game: &Game, record: &RecordId, content: &Option<bytes::Bytes>) -> bool {
    game.record(record).ok().as_ref() != Some(content)
}

/// The records that are not as the base has them, and the game that they make.
fn overlay(base: &Game, records: Changes) -> Result<(Changes, Game), GameError> {
    let (mut items, mut changes): (Changes, Changes) =
        records.into_iter().partition(|(record, _)| is_item(record));
    changes.retain(|record, content| differs(base, record, content));
    // Items go into the entry as the project has it, which a raw file may have replaced.
    let under_items = base.with(&changes)?;
    items.retain(|record, content| differs(&under_items, record, content));
    changes.extend(items);
    let game = base.with(&changes)?;
    Ok((changes, game))
}
