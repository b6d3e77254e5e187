//! What would break the engine, leak, or not do what it seems to.
//!
//! Checks run on a game's bytes and raise faults. Only then are faults traced to source lines, so
//! a game and a project get the same verdict.

mod allow;
mod archives;
pub(crate) mod assets;
mod case;
pub(crate) mod references;
mod report;
mod rooms;
mod rules;
mod saves;
mod ways;

use std::collections::BTreeSet;
use std::fmt::Display;

use lba2_formats::{ArchiveName, Namespace};
use lba2_lang::{Severity, Spot};

pub use rules::Rule;
pub(crate) use rules::rules;

use crate::asset::Asset;
use crate::kinds::Kind;
use crate::kinds::scene::rules::SAVES_RESTART;
use crate::project::Source;
use crate::record::RecordId;
use crate::refs::Index;
use crate::{Content, Finding, Game, GameError, Location, kinds};

/// A broken rule, at a place in a game.
#[derive(Debug, Clone)]
pub(crate) struct Fault {
    rule: &'static Rule,
    subject: Subject,
    spot: Spot,
    message: String,
    /// Whether the asset's kind raised it, rather than a check of the whole game.
    by_kind: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Archive(ArchiveName),
    Record(RecordId),
}

/// The game under check, and the faults found so far.
pub(crate) struct Checker<'a> {
    pub(crate) game: &'a Game,
    pub(crate) index: &'a Index,
    faults: Vec<Fault>,
}

/// A [`Checker`] at one record.
pub(crate) struct At<'a, 'b> {
    pub(crate) game: &'a Game,
    pub(crate) index: &'a Index,
    pub(crate) record: RecordId,
    faults: &'b mut Vec<Fault>,
}

impl<'a> Checker<'a> {
    pub(crate) fn at(&mut self, record: RecordId) -> At<'a, '_> {
        At { game: self.game, index: self.index, record, faults: &mut self.faults }
    }

    fn raise_on_archive(&mut self, rule: &'static Rule, name: &ArchiveName, message: impl Display) {
        let (subject, spot) = (Subject::Archive(name.clone()), Spot::whole());
        self.faults.push(Fault {
            rule,
            subject,
            spot,
            message: message.to_string(),
            by_kind: false,
        });
    }
}

impl<'a> At<'a, '_> {
    /// At another of the asset's records.
    pub(crate) fn on(&mut self, record: RecordId) -> At<'a, '_> {
        At { game: self.game, index: self.index, record, faults: self.faults }
    }

    /// The number of the asset under check.
    pub(crate) fn number(&self) -> usize {
        self.record.asset().map_or(0, |(_, number)| number)
    }

    pub(crate) fn raise(&mut self, rule: &'static Rule, spot: Spot, message: impl Display) {
        let subject = Subject::Record(self.record.clone());
        self.faults.push(Fault {
            rule,
            subject,
            spot,
            message: message.to_string(),
            by_kind: false,
        });
    }

    pub(crate) fn raise_if(
        &mut self,
        broken: bool,
        rule: &'static Rule,
        spot: Spot,
        message: impl Display,
    ) {
        if broken {
            self.raise(rule, spot, message);
        }
    }
}

fn faults(content: &Content) -> Vec<Fault> {
    faults_where(content, |_| true)
}

/// All the faults of the assets that are `wanted`, and some of the others'.
fn faults_where(content: &Content, wanted: impl Fn(&RecordId) -> bool) -> Vec<Fault> {
    let index = content.index();
    let mut checker = Checker { game: &content.game, index, faults: Vec::new() };
    archives::check(&mut checker);
    assets::check(&mut checker);
    rooms::check(&mut checker);
    ways::check(&mut checker, &wanted);
    let mut assets = kinds::assets(&content.game);
    assets.retain(|(_, id)| wanted(id));
    let check = |(kind, id): &(&dyn Kind, RecordId)| of_asset(*kind, id, &content.game, index);
    let by_kind = content.game.each("Checking", &assets, check);
    checker
        .faults
        .extend(by_kind.into_iter().flatten().map(|fault| Fault { by_kind: true, ..fault }));
    references::check(&mut checker, content);
    saves::check(&mut checker, content);
    checker.faults
}

fn of_asset(kind: &dyn Kind, id: &RecordId, game: &Game, index: &Index) -> Vec<Fault> {
    let mut checker = Checker { game, index, faults: Vec::new() };
    let mut at = checker.at(id.clone());
    // A stream that cannot be unpacked is the archive's fault, and has been raised.
    if let Err(cause) = kind.check(Asset { id, game }, &mut at)
        && !cause.is::<GameError>()
    {
        at.raise(assets::MALFORMED, Spot::whole(), cause);
    }
    checker.faults
}

impl Content {
    /// Everything that is wrong with the sources or would be wrong in the engine, worst first.
    pub fn check(&self) -> Vec<Finding> {
        self.with_own_findings(self.report(faults(self)).map(|(_, finding)| finding))
    }

    /// The same for one source file, and far quicker. It leaves out what is about a whole archive.
    pub fn check_file(&self, path: &str) -> Vec<Finding> {
        let holds = |source: &&Source| source.files.values().any(|file| file == path);
        let mut faults = Vec::new();
        // Where a source has errors, the game holds the base's record, which is not this text.
        if let Some(Source { record, kind: Some(kind), .. }) = self.sources.values().find(holds)
            && !self.failed.contains(record)
        {
            let index = self.index();
            let mut checker = Checker { game: &self.game, index, faults };
            checker.faults = of_asset(*kind, record, &self.game, index);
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
        let of_base = self.base_faults(&found);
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

    /// Enough of the base's faults to tell which of `found` it has too.
    fn base_faults(&self, found: &[Fault]) -> Vec<Fault> {
        if self.changes.is_empty() || found.is_empty() {
            return found.to_vec();
        }
        // A scene's own rules look at no other scene, so most need not be checked twice.
        let is_scene = |record: &RecordId| matches!(record.asset(), Some((Namespace::Scene, _)));
        let only_scenes = self.changes.keys().all(is_scene);
        let (same, unsure): (Vec<_>, Vec<_>) = found.iter().filter(|fault| fault.by_kind).partition(|fault| {
            matches!(&fault.subject, Subject::Record(r) if only_scenes && is_scene(r) && !self.changes.contains_key(r))
        });
        let owner = |fault: &Fault| match &fault.subject {
            Subject::Record(record) => kinds::owner(record).map(|(_, asset)| asset),
            Subject::Archive(_) => None,
        };
        let unsure: BTreeSet<_> = unsure.into_iter().filter_map(owner).collect();
        let wanted = |asset: &RecordId| unsure.contains(asset);
        let mut faults = faults_where(&self.base.clone().into(), wanted);
        faults.extend(same.into_iter().cloned());
        faults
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
            let unreadable = self.game.archive(name).err().map(Finding::from);
            findings.extend(unreadable.filter(|finding| !self.findings.contains(finding)));
        }
        findings.extend(self.unknown_allowances());
        findings.extend(checked);
        findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
        findings
    }
}
