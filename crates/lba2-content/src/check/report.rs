//! From faults in bytes to findings at source lines.

use std::collections::BTreeMap;

use lba2_lang::Spot;

use super::allow::Comments;
use super::{Fault, Rule, Subject};
use crate::asset::{Context, Sources};
use crate::record::RecordId;
use crate::{Content, Finding, Location, kinds};

/// More of one rule in one record say nothing new.
const MOST_PER_RECORD: usize = 50;

impl Content {
    /// The finding for each fault that is not allowed.
    pub(super) fn report(&self, faults: Vec<Fault>) -> impl Iterator<Item = (Fault, Finding)> {
        let mut by_subject = BTreeMap::<Subject, Vec<Fault>>::new();
        for fault in faults.into_iter().filter(|fault| !self.manifest_allows(fault)) {
            by_subject.entry(fault.subject.clone()).or_default().push(fault);
        }
        let groups = Vec::from_iter(by_subject);
        let found =
            self.game.workers.each("Locating", &groups, |(of, faults)| self.report_on(of, faults));
        found.into_iter().flatten()
    }

    fn report_on(&self, subject: &Subject, faults: &[Fault]) -> Vec<(Fault, Finding)> {
        let mut counts = BTreeMap::<&str, usize>::new();
        let faults = Vec::from_iter(faults.iter().filter(|fault| {
            *counts.entry(fault.rule.name).and_modify(|n| *n += 1).or_insert(1) <= MOST_PER_RECORD
        }));
        let spots: Vec<_> = faults.iter().map(|fault| fault.spot).collect();
        let locations = match subject {
            Subject::Record(record) => self.locate(record, &spots),
            Subject::Archive(name) => vec![Location::Described(self.game.path(name)); spots.len()],
        };
        let mut comments = Comments::default();
        let finding = |(fault, location): (&Fault, Location)| {
            let allowed = comments.allowed_at(&location);
            if allowed.iter().any(|name| name == fault.rule.name) {
                return None;
            }
            // A name that is no rule was probably meant to allow this finding.
            let slip = allowed.iter().find(|name| Rule::named(name).is_none());
            let slip = slip.map(|name| format!(" (`{name}` is no rule to allow)"));
            let message = fault.message.clone() + &slip.unwrap_or_default();
            Some((fault.clone(), Finding::of(fault.rule, location, &message)))
        };
        faults.into_iter().zip(locations).filter_map(finding).collect()
    }

    /// Where each spot of a record is: in its source if it has one, or else in its archive.
    pub(crate) fn locate(&self, record: &RecordId, spots: &[Spot]) -> Vec<Location> {
        let owner = kinds::owner(record);
        let source = self.sources().get(record).or_else(|| self.sources().get(&owner.as_ref()?.1));
        let located = source.and_then(|source| {
            let (kind, sources) = (source.kind?, Sources::read(source, &*self.files).ok()?);
            Some(kind.locate(&sources, record, spots, &Context::of(self)))
        });
        let mut located = located.unwrap_or_default().into_iter();
        let place = source.map_or_else(|| self.game.describe(record), |source| source.path.clone());
        let describe = |spot: &Spot| {
            let within =
                owner.as_ref().map(|(kind, _)| kind.describe(spot)).filter(|w| !w.is_empty());
            Location::Described(within.map_or(place.clone(), |words| format!("{place}, {words}")))
        };
        spots
            .iter()
            .map(|spot| located.next().flatten().unwrap_or_else(|| describe(spot)))
            .collect()
    }
}
