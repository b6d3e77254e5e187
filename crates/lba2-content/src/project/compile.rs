//! From source files to the records that differ from the base.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use lba2_lang::{NameError, Names};

use super::changes::{Overlay, differs, is_in, replaced_tables, undoing_sources};
use super::memo::{Memo, Outcome};
use super::{Listing, Manifest, Source, asset, names_file, paths};
use crate::asset::Context;
use crate::cache::Traced;
use crate::game::StandIns;
use crate::record::{Changes, RecordId};
use crate::table::Table;
use crate::{Content, Files, Finding, Game, Key, thing};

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
        Self::compile_since(&Memo::new(&base), &[], files, manifest, base)
    }

    /// The same project, with the same manifest and base, after the files at the `changed` paths
    /// were edited, added or removed. It compiles only the sources that this can affect.
    #[must_use]
    pub fn recompile(&self, files: Arc<dyn Files>, changed: &[String]) -> Self {
        Self::compile_since(&self.memo, changed, files, self.manifest.clone(), self.base.clone())
    }

    fn compile_since(
        before: &Memo,
        changed: &[String],
        files: Arc<dyn Files>,
        manifest: Manifest,
        base: Game,
    ) -> Self {
        let mut memo = before.next(&*files, changed, &*base.workers);
        let (sources, mut findings) = (memo.listing.clone(), memo.listing.findings.clone());
        let names = collect_names(&*files, &sources, &mut findings);
        let removed = removals(&manifest, &sources, &names, &mut findings);
        let replaced = replaced_tables(&sources, &removed);
        let key_of = memo.keys(&names, replaced.clone());

        let mut progress = Progress { findings, ..Progress::default() };
        progress.outcomes.reserve(sources.iter().len());
        progress.holders.reserve(sources.iter().len());
        let mut overlay = Overlay::new(&base);
        for stage in [Stage::Early, Stage::Main, Stage::Last] {
            let own: Vec<_> = sources.iter().filter(|it| Stage::of(it) == stage).collect();
            if own.is_empty() {
                continue;
            }
            let so_far = overlay.game(&progress.records).unwrap_or_else(|_| base.clone());
            let context = Context::new(&base, &so_far, &names, &*files);
            let outcomes = base.workers.each("Compiling", &own, |source| {
                let key = key_of(source);
                let known = before.outcomes.get(&key).filter(|known| so_far.bears_out(known));
                let new = || Arc::new(recall_or_compile(key, source, &context, &replaced));
                (key, known.cloned().unwrap_or_else(new))
            });
            own.into_iter()
                .zip(outcomes)
                .for_each(|(source, (key, it))| progress.add(source, key, it));
        }
        drop(key_of);
        let Progress { mut records, failed, mut findings, outcomes, holders } = progress;
        memo.outcomes = outcomes;
        // A broken companion file fails every asset that reads it.
        findings.dedup();
        records.extend(removed);

        let (changes, game) = overlay.finish(records, &replaced).unwrap_or_else(|error| {
            let at_fault = sources.iter().find(|source| source.record.to_string() == error.place);
            let place = at_fault.map_or(error.place, |source| source.path.clone());
            findings.push(Finding::error("unreadable-archive", place, error.cause));
            (Changes::new(), base.clone())
        });
        findings.extend(undoing_sources(&base, &changes, &replaced, &holders));
        let touched: BTreeSet<_> = changes.keys().map(RecordId::archive).collect();
        findings.extend(touched.iter().flat_map(|archive| manifest.compare_base(&base, archive)));
        Self {
            base,
            game,
            changes,
            files,
            memo,
            index: OnceLock::new(),
            failed,
            allowed: BTreeSet::new(),
            manifest,
            names,
            findings,
        }
    }
}

fn recall_or_compile(
    key: Key,
    source: &Source,
    context: &Context<'_>,
    replaced: &BTreeSet<Table>,
) -> Traced<Outcome> {
    context.game.get(key).filter(|known| context.game.bears_out(known)).unwrap_or_else(|| {
        let outcome = context.game.traced(|game| compile(source, &context.through(game), replaced));
        // Compiling a video is what tells the game where the content of its stand-in is.
        if outcome.value.findings.is_empty() && !StandIns::are_for(&source.record) {
            context.game.put(key, &outcome);
        }
        outcome
    })
}

fn compile(source: &Source, context: &Context<'_>, replaced: &BTreeSet<Table>) -> Outcome {
    match asset::compile(source, context) {
        Ok((mut records, findings)) => {
            let held = Some(records.keys().cloned().collect());
            // Dropped at once, or a whole game's sound would be in memory twice.
            records.retain(|record, new| {
                is_in(replaced, record) || differs(context.base, record, new)
            });
            Outcome { held, records, findings }
        }
        Err(findings) => Outcome { findings, ..Outcome::default() },
    }
}

/// What has come of the sources so far.
#[derive(Default)]
struct Progress<'a> {
    outcomes: HashMap<Key, Arc<Traced<Outcome>>>,
    records: Changes,
    holders: HashMap<RecordId, &'a Source>,
    failed: BTreeSet<RecordId>,
    findings: Vec<Finding>,
}

impl<'a> Progress<'a> {
    fn add(&mut self, source: &'a Source, key: Key, traced: Arc<Traced<Outcome>>) {
        let outcome = &traced.value;
        if outcome.held.is_none() {
            self.failed.insert(source.record.clone());
        }
        self.findings.extend_from_slice(&outcome.findings);
        self.records.extend(outcome.records.clone());
        for record in outcome.held.iter().flatten() {
            let other = self.holders.insert(record.clone(), source);
            self.findings.extend(other.map(|it| paths::held_twice(record, &source.path, &it.path)));
        }
        self.outcomes.insert(key, traced);
    }
}

fn collect_names(files: &dyn Files, sources: &Listing, findings: &mut Vec<Finding>) -> Names {
    let mut names = Names::default();
    for Source { path, record, name, .. } in sources.iter() {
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
    sources: &Listing,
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
