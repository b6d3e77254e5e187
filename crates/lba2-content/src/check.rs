//! What would break the engine, leak, or not do what it seems to.
//!
//! Checks run on a game's bytes and raise faults. Only then are faults traced to source lines, so
//! a game and a project get the same verdict.

mod allow;
mod archives;
pub(crate) mod assets;
mod case;
mod checker;
pub(crate) mod references;
mod report;
mod rooms;
mod rules;
mod saves;
mod ways;

use std::collections::BTreeSet;

use lba2_formats::ArchiveName;
use lba2_lang::Severity;

pub(crate) use checker::{At, Checker};
pub use rules::Rule;
pub(crate) use rules::rules;

use self::checker::{Fault, Subject};
use crate::asset::{Asset, Batch};
use crate::kinds::scene::rules::SAVES_RESTART;
use crate::project::Source;
use crate::record::RecordId;
use crate::refs::Index;
use crate::{Content, Finding, Game, GameError, Key, Location};

/// One part of checking a game. Each is cached by itself, and they all run at once.
#[derive(Hash)]
enum Job<'a> {
    Archive(&'a ArchiveName),
    Tables,
    RoomBuffers,
    Fragments,
    /// A scene, and those that lead to it.
    Ways(usize, BTreeSet<usize>),
    Assets(&'a Batch),
}

impl Job<'_> {
    fn run(&self, game: &Game, index: &Index) -> Vec<Fault> {
        let run = |game: &Game| {
            let mut checker = Checker::new(game, index);
            match self {
                Self::Archive(name) => archives::check(&mut checker, name),
                Self::Tables => assets::tables(&mut checker),
                Self::RoomBuffers => rooms::buffers(&mut checker),
                Self::Fragments => rooms::fragments(&mut checker),
                Self::Ways(scene, neighbours) => _ = ways::survey(&mut checker, *scene, neighbours),
                Self::Assets(batch) => {
                    let kind = batch.kind();
                    batch.assets().iter().for_each(|id| assets::check(&mut checker, kind, id));
                }
            }
            checker.faults
        };
        match self {
            Self::Assets(batch) if batch.kind().layout().heeds_uses => run(game),
            _ => game.cached(("faults", self), run),
        }
    }
}

fn faults(content: &Content) -> Vec<Fault> {
    let (game, index) = (&content.game, content.index());
    let mut jobs = Vec::from_iter(game.archive_names().map(Job::Archive));
    jobs.extend([Job::Tables, Job::RoomBuffers, Job::Fragments]);
    jobs.extend(ways::scenes(game, index).map(|(scene, neighbours)| Job::Ways(scene, neighbours)));
    jobs.extend(index.batches.iter().map(Job::Assets));
    let deserted = ways::with_hero_alone(game);
    let run =
        |job: &Job<'_>| job.run(if let Job::Ways(..) = job { &deserted } else { game }, index);
    let mut checker = Checker::new(game, index);
    checker.faults.extend(game.workers.each("Checking", &jobs, run).into_iter().flatten());
    references::check(&mut checker, content);
    saves::check(&mut checker, content);
    checker.faults
}

impl Content {
    /// Everything that is wrong with the sources or would be wrong in the engine, worst first.
    pub fn check(&self) -> Vec<Finding> {
        self.with_own_findings(self.report(faults(self)).map(|(_, finding)| finding))
    }

    /// The same for one source file, and far quicker. It leaves out what is about a whole archive.
    pub fn check_file(&self, path: &str) -> Vec<Finding> {
        let mut faults = Vec::new();
        // Where a source has errors, the game holds the base's record, which is not this text.
        if let Some(Source { record, kind: Some(kind), .. }) = self.sources().holding(path)
            && !self.failed.contains(record)
        {
            let mut checker = Checker::new(&self.game, self.index());
            assets::check(&mut checker, *kind, record);
            references::check(&mut checker, self);
            let own = kind.records(Asset { id: record, game: &self.game });
            faults = checker.faults;
            faults.retain(|it| matches!(&it.subject, Subject::Record(r) if own.contains(r)));
        }
        let checked = self.report(faults).map(|(_, finding)| finding);
        let is_here = |finding: &Finding| match &finding.location {
            Location::Text { path: file, .. } => file == path,
            Location::Described(place) => place.starts_with(path),
        };
        self.findings.iter().cloned().chain(checked).filter(is_here).collect()
    }

    /// What a build has to say. It may go ahead if there is no error.
    ///
    /// A fault that the base has too, by the same rule in the same record, is not the project's
    /// doing: an error becomes a warning, and a warning shows only if the record changed.
    pub fn check_build(&self) -> Vec<Finding> {
        let mut found = faults(self);
        found.retain(|fault| fault.rule.severity > Severity::Note || fault.rule == SAVES_RESTART);
        let of_base = if found.is_empty() { Vec::new() } else { self.base_faults(&found) };
        let of_base: BTreeSet<_> = of_base.iter().map(|f| (f.rule.name, &f.subject)).collect();
        let inherited = |fault: &Fault| of_base.contains(&(fault.rule.name, &fault.subject));
        found.retain(|fault| {
            let changed =
                matches!(&fault.subject, Subject::Record(r) if self.changes.contains_key(r));
            changed || !inherited(fault) || fault.rule.severity == Severity::Error
        });
        self.with_own_findings(
            self.report(found)
                .map(|(fault, mut finding)| {
                    if inherited(&fault) {
                        finding.severity = Severity::Warning;
                        finding.message += " (as in the base game)";
                    }
                    finding
                })
                .chain(self.allowed.iter().map(|(rule, record)| {
                    let message = format!("the mod's author allowed the error `{rule}` here");
                    Finding::warning("allowed-error", self.game.describe(record), message)
                })),
        )
    }

    /// At least one fault for each rule and subject that the base has. `found` are the game's.
    fn base_faults(&self, found: &[Fault]) -> Vec<Fault> {
        if self.changes.is_empty() {
            return found.to_vec();
        }
        let key = Key::of(("faults of the base", self.base.whole_state()));
        self.base.get(key).unwrap_or_else(|| {
            let (mut faults, mut seen) = (faults(&self.base.clone().into()), BTreeSet::new());
            faults.retain(|fault| seen.insert((fault.rule.name, fault.subject.clone())));
            self.base.put(key, &faults);
            faults
        })
    }

    /// The errors that the project allows. A mod carries them, or it could not be applied.
    pub(crate) fn allowed_errors(&self) -> Vec<(&'static str, RecordId)> {
        let key = |fault: Fault| match fault.subject {
            Subject::Record(record) if fault.rule.severity == Severity::Error => {
                Some((fault.rule.name, record))
            }
            _ => None,
        };
        let found = faults(self);
        let all: BTreeSet<_> = found.iter().cloned().filter_map(key).collect();
        let reported: BTreeSet<_> =
            self.report(found).filter_map(|(fault, _)| key(fault)).collect();
        all.difference(&reported).cloned().collect()
    }

    fn with_own_findings(&self, checked: impl Iterator<Item = Finding>) -> Vec<Finding> {
        let mut findings = self.findings.clone();
        for name in self.game.archive_names() {
            let error = self.game.cached(("error", name), |game| {
                game.archive(name).err().map(|it| (it.place, it.cause))
            });
            let unreadable = error.map(|(place, cause)| GameError::new(place, cause).into());
            findings.extend(unreadable.filter(|finding| !self.findings.contains(finding)));
        }
        findings.extend(self.unknown_allowances());
        findings.extend(checked);
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        findings
    }
}
