//! What a check is given, and how it raises a fault.

use std::fmt::Display;

use lba2_formats::ArchiveName;
use lba2_lang::Spot;
use serde::{Deserialize, Serialize};

use crate::cache::wire;
use crate::record::RecordId;
use crate::refs::{Index, Reference};
use crate::{Game, Rule};

/// An alias, because serde would borrow a reference from its input.
type Broken = &'static Rule;

/// A broken rule, at a place in a game.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Fault {
    #[serde(with = "wire")]
    pub(super) rule: Broken,
    pub(super) subject: Subject,
    #[serde(with = "wire")]
    pub(super) spot: Spot,
    pub(super) message: String,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Subject {
    Archive(#[serde(with = "wire")] ArchiveName),
    Record(RecordId),
}

/// The game under check, and the faults found so far.
pub(crate) struct Checker<'a> {
    pub(super) game: &'a Game,
    pub(super) index: &'a Index,
    pub(super) faults: Vec<Fault>,
}

/// A [`Checker`] at one record.
pub(crate) struct At<'a, 'b> {
    pub(crate) game: &'a Game,
    pub(crate) record: RecordId,
    index: &'a Index,
    faults: &'b mut Vec<Fault>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(game: &'a Game, index: &'a Index) -> Self {
        Self { game, index, faults: Vec::new() }
    }

    pub(super) fn at(&mut self, record: RecordId) -> At<'a, '_> {
        At { game: self.game, index: self.index, record, faults: &mut self.faults }
    }

    pub(super) fn raise_on_archive(
        &mut self,
        rule: &'static Rule,
        name: &ArchiveName,
        message: String,
    ) {
        let (subject, spot) = (Subject::Archive(name.clone()), Spot::whole());
        self.faults.push(Fault { rule, subject, spot, message });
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

    /// The references to it. A kind that asks has to say so in its layout.
    pub(crate) fn uses(&self) -> impl Iterator<Item = &'a Reference> {
        let to = |(namespace, number)| self.index.to(namespace, number as i64);
        self.record.asset().into_iter().flat_map(to)
    }

    pub(crate) fn raise(&mut self, rule: &'static Rule, spot: Spot, message: impl Display) {
        let subject = Subject::Record(self.record.clone());
        self.faults.push(Fault { rule, subject, spot, message: message.to_string() });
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
