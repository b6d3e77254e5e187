//! Every reference of a game, for looking up who uses a thing.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use lba2_formats::Namespace;
use lba2_formats::entity::Entity;

use super::{ENGINE_USES, Reference, References};
use crate::asset::{Asset, Batch};
use crate::check::references::exists;
use crate::kinds::Kind;
use crate::record::RecordId;
use crate::table::Table;
use crate::{Game, kinds};

/// Each reference, with the record that holds it.
pub(crate) struct Index {
    /// Every asset.
    pub(crate) batches: Vec<Batch>,
    references: Vec<(RecordId, Reference)>,
    /// Positions in `references`, by what is referred to first.
    by_target: BTreeMap<(Namespace, i64), Vec<usize>>,
    partial: bool,
}

impl Index {
    pub(crate) fn of(game: &Game) -> Self {
        let (mut references, mut partial) = (Vec::new(), false);
        let batches = Batch::all(game);
        let found = game.workers.each("Indexing", &batches, |batch| {
            game.cached(("references", batch), |game| {
                let (kind, assets) = (batch.kind(), batch.assets().iter());
                Vec::from_iter(assets.map(|id| references_of(kind, Asset { id, game })))
            })
        });
        let assets = batches.iter().flat_map(Batch::assets);
        for (record, of_asset) in assets.zip(found.into_iter().flatten()) {
            partial |= of_asset.partial;
            references.extend(of_asset.found.into_iter().map(|found| (record.clone(), found)));
        }
        let mut by_target = BTreeMap::<_, Vec<_>>::new();
        for (position, (_, reference)) in references.iter().enumerate() {
            by_target
                .entry((reference.namespace, *reference.numbers.start()))
                .or_default()
                .push(position);
        }
        Self { batches, references, by_target, partial }
    }

    /// Whether every asset that has a kind could be read to its end.
    pub(crate) fn is_complete(&self) -> bool {
        !self.partial
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &(RecordId, Reference)> {
        self.references.iter()
    }

    /// The references to exactly this number, or to a run that starts with it.
    pub(crate) fn to(&self, namespace: Namespace, number: i64) -> impl Iterator<Item = &Reference> {
        let positions = self.by_target.get(&(namespace, number)).into_iter().flatten();
        positions.map(|&position| &self.references[position].1)
    }

    /// The records that hold those references.
    pub(crate) fn users(
        &self,
        namespace: Namespace,
        number: i64,
    ) -> impl Iterator<Item = &RecordId> {
        let positions = self.by_target.get(&(namespace, number)).into_iter().flatten();
        positions.map(|&position| &self.references[position].0)
    }

    /// The assets that nothing uses. None, unless all that could use one is there to be read.
    pub(crate) fn unused(&self, game: &Game, namespace: Namespace) -> Vec<(usize, RecordId)> {
        let entities = game.items(Table::Entities).unwrap_or_default();
        let whole = |item: &Bytes| Entity::read(item).ending.starts_with(&Entity::default().ending);
        let has_entities = || !entities.is_empty() && entities.iter().all(whole);
        let users: &[Namespace] = match namespace {
            Namespace::Shape => &[Namespace::Impact],
            Namespace::Impact if has_entities() => &[Namespace::Scene],
            Namespace::Flow if has_entities() => &[Namespace::Scene, Namespace::Impact],
            _ => return Vec::new(),
        };
        let all_there = users.iter().all(|&user| game.count(user).is_some_and(|count| count > 0));
        let count = game.count(namespace).filter(|_| all_there).unwrap_or(0);
        let mut unused: BTreeSet<_> =
            (0..count as i64).filter(|&n| exists(game, namespace, n) == Some(true)).collect();
        for (_, reference) in self.all().filter(|(_, reference)| reference.namespace == namespace) {
            unused.extract_if(reference.numbers.clone(), |_| true).for_each(drop);
        }
        let by_engine =
            |number| ENGINE_USES.iter().any(|&(of, n, _)| (of, n) == (namespace, number));
        let numbers = unused.into_iter().map(|number| number as usize).filter(|&n| !by_engine(n));
        numbers.filter_map(|number| Some((number, RecordId::of(namespace, number)?))).collect()
    }
}

fn references_of(kind: &dyn Kind, asset: Asset<'_>) -> References {
    let mut references = kind.references(asset);
    references.found.extend(kinds::room::loading::scene_references(asset));
    references
}
