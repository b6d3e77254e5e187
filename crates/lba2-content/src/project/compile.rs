//! From source files to the records that differ from the base.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use lba2_lang::{NameError, Names};

use super::memo::{Memo, News, Outcome};
use super::{Manifest, Source, asset, names_file, paths};
use crate::asset::Context;
use crate::record::{Changes, RecordId};
use crate::{Content, Files, Finding, Game, GameError, thing};

/// Each stage compiles with the records of the earlier ones in view.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Early,
    Main,
    Last,
}

impl Stage {
    fn of(source: &Source) -> Self {
        match source.kind.map(|kind| kind.layout()) {
            Some(layout) if layout.last => Self::Last,
            Some(layout) if !layout.early => Self::Main,
            _ => Self::Early,
        }
    }
}

impl Content {
    /// Compiles the project in `files` over `base`.
    ///
    /// A source with errors is left out and the rest goes on, so [`Content::findings`] has every
    /// error of the project.
    pub fn compile(files: Arc<dyn Files>, manifest: Manifest, base: Game) -> Self {
        Self::compile_since((&Memo::default(), &Names::default()), &[], files, manifest, base)
    }

    /// The same project, with the same manifest and base, after the files at the `changed` paths
    /// were edited, added or removed. It compiles only the sources that this can affect.
    #[must_use]
    pub fn recompile(&self, files: Arc<dyn Files>, changed: &[String]) -> Self {
        let (manifest, base) = (self.manifest.clone(), self.base.clone());
        Self::compile_since((&self.memo, &self.names), changed, files, manifest, base)
    }

    fn compile_since(
        (memo, old_names): (&Memo, &Names),
        changed: &[String],
        files: Arc<dyn Files>,
        manifest: Manifest,
        base: Game,
    ) -> Self {
        let listing = memo.list(&*files);
        let (sources, mut findings) = (listing.sources.clone(), listing.findings.clone());
        let names = collect_names(&*files, &sources, &mut findings);
        let removed = removals(&manifest, &sources, &names, &mut findings);

        let mut news = News::since(memo, &listing, changed, [old_names, &names]);
        let mut progress = Progress { findings, ..Progress::default() };
        for stage in [Stage::Early, Stage::Main, Stage::Last] {
            let own: Vec<_> = sources.values().filter(|it| Stage::of(it) == stage).collect();
            let mut known: Vec<_> = own.iter().map(|it| news.still_true(it).cloned()).collect();
            let stale: Vec<_> = (0..own.len()).filter(|&n| known[n].is_none()).collect();
            if !stale.is_empty() {
                let so_far = base.with(&progress.records).unwrap_or_else(|_| base.clone());
                let context = Context::new(&base, &so_far, &names, &*files);
                let fresh = base.each("Compiling", &stale, |&n| compile(own[n], &context));
                stale.into_iter().zip(fresh).for_each(|(n, new)| known[n] = Some(Arc::new(new)));
            }
            own.into_iter().zip(known.into_iter().flatten()).for_each(|it| progress.add(it));
            news.compare(&progress.outcomes, |source| Stage::of(source) <= stage);
            news.touches_all |= stage == Stage::Early && !news.records.is_empty();
        }
        let Progress { mut records, failed, mut findings, outcomes, .. } = progress;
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
        let (allowed, memo) = (BTreeSet::new(), Memo { listing, outcomes });
        Self {
            base,
            game,
            changes,
            files,
            sources,
            memo,
            index: OnceLock::new(),
            failed,
            allowed,
            manifest,
            names,
            findings,
        }
    }
}

fn compile(source: &Source, context: &Context<'_>) -> Outcome {
    match asset::compile(source, context) {
        Ok((mut records, findings)) => {
            let held = Some(records.keys().cloned().collect());
            // Dropped at once, or a whole game's sound would be in memory twice.
            records.retain(|record, new| is_item(record) || differs(context.base, record, new));
            Outcome { held, records, findings }
        }
        Err(findings) => Outcome { findings, ..Outcome::default() },
    }
}

/// What has come of the sources so far.
#[derive(Default)]
struct Progress<'a> {
    outcomes: BTreeMap<RecordId, Arc<Outcome>>,
    records: Changes,
    holders: BTreeMap<RecordId, &'a Source>,
    failed: BTreeSet<RecordId>,
    findings: Vec<Finding>,
}

impl<'a> Progress<'a> {
    fn add(&mut self, (source, outcome): (&'a Source, Arc<Outcome>)) {
        if outcome.held.is_none() {
            self.failed.insert(source.record.clone());
        }
        self.findings.extend_from_slice(&outcome.findings);
        self.records.extend(outcome.records.clone());
        for record in outcome.held.iter().flatten() {
            let other = self.holders.insert(record.clone(), source);
            self.findings.extend(other.map(|it| paths::held_twice(record, &source.path, &it.path)));
        }
        self.outcomes.insert(source.record.clone(), outcome);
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
