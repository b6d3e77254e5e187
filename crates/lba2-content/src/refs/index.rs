//! Every reference of a game, for looking up who uses a thing.

use std::collections::{BTreeMap, BTreeSet};

use lba2_formats::Namespace;
use lba2_formats::entity::Entity;

use super::{ENGINE_USES, Reference};
use crate::asset::Asset;
use crate::check::references::exists;
use crate::record::RecordId;
use crate::table::Table;
use crate::{Game, kinds};

/// Each reference, with the record that holds it.
pub(crate) struct Index {
    references: Vec<(RecordId, Reference)>,
    /// Positions in `references`, by what is referred to first.
    by_target: BTreeMap<(Namespace, i64), Vec<usize>>,
    /// The game's entities, or none if their table cannot be read.
    pub(crate) entities: Vec<Entity>,
    partial: bool,
}

impl Index {
    pub(crate) fn of(game: &Game) -> Self {
        let (mut references, mut partial) = (Vec::new(), false);
        let assets = kinds::assets(game);
        let found = game.each("Indexing", &assets, |(kind, id)| {
            let mut references = kind.references(Asset { id, game });
            references.found.extend(kinds::room::loading::scene_references(Asset { id, game }));
            references
        });
        for ((_, record), of_asset) in assets.into_iter().zip(found) {
            partial |= of_asset.partial;
            references.extend(of_asset.found.into_iter().map(|found| (record.clone(), found)));
        }
        let entities = game.items(Table::Entities).unwrap_or_default();
        let entities = entities.iter().map(|item| Entity::read(item)).collect();
        let mut by_target = BTreeMap::<_, Vec<_>>::new();
        for (position, (_, reference)) in references.iter().enumerate() {
            by_target
                .entry((reference.namespace, *reference.numbers.start()))
                .or_default()
                .push(position);
        }
        Self { references, by_target, entities, partial }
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
        let whole = |entity: &Entity| entity.ending.starts_with(&Entity::default().ending);
        let has_entities = !self.entities.is_empty() && self.entities.iter().all(whole);
        let users: &[Namespace] = match namespace {
            Namespace::Shape => &[Namespace::Impact],
            Namespace::Impact if has_entities => &[Namespace::Scene],
            Namespace::Flow if has_entities => &[Namespace::Scene, Namespace::Impact],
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
