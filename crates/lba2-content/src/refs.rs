//! Who uses what. Each kind lists its own references, and everything here follows from those.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;

use lba2_formats::Namespace;
use lba2_formats::entity::Entity;
use lba2_formats::vocabulary::HeroMode;
use lba2_lang::Spot;
use serde::Serialize;

use crate::asset::Asset;
use crate::check::references::exists;
use crate::record::RecordId;
use crate::table::Table;
use crate::{Content, Game, Location, ThingError, kinds, thing};

/// What the engine uses by number, and for what.
pub(crate) const ENGINE_USES: &[(Namespace, usize, &str)] = &[
    (Namespace::Impact, 0, "the mechanical penguin's blast"),
    (Namespace::Flow, 0, "the magic ball's burst"),
    (Namespace::Shape, 0, "the star of a hit"),
    (Namespace::Shape, 1, "the spark of debris that lands"),
];

/// A place in an asset that refers to others.
#[derive(Debug, Clone)]
pub(crate) struct Reference {
    pub(crate) namespace: Namespace,
    pub(crate) numbers: RangeInclusive<i64>,
    pub(crate) spot: Spot,
    /// The command or field that refers, such as `flow_obj`.
    pub(crate) by: &'static str,
    /// What it does to a variable.
    pub(crate) access: Option<Access>,
}

impl Reference {
    pub(crate) fn to(namespace: Namespace, number: i64, spot: Spot, by: &'static str) -> Self {
        Self { namespace, numbers: number..=number, spot, by, access: None }
    }
}

/// What one asset uses.
#[derive(Default)]
pub(crate) struct References {
    pub(crate) found: Vec<Reference>,
    /// Whether part of the asset could not be read, and may use more.
    pub(crate) partial: bool,
}

impl References {
    /// Those of an asset that cannot be read.
    pub(crate) const UNKNOWN: Self = Self { found: Vec::new(), partial: true };
}

/// What a use does to a variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Access {
    /// It tests the variable, or acts on its value.
    Read,
    /// It sets the variable, or adds to it or takes from it.
    Write,
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Read => "read",
            Self::Write => "write",
        })
    }
}

/// Every reference of a game, with the record that holds it.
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

/// The uses of one thing.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Uses {
    /// The thing, in words such as `flow 65 (sparks)`.
    pub thing: String,
    /// Whether the game has it, if the archive that would say is present.
    pub exists: Option<bool>,
    /// Its uses, in the order of their users.
    pub uses: Vec<Use>,
}

/// One use of a thing.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Use {
    /// The asset that uses it, or `engine`.
    pub user: String,
    /// The command or field that does, or the engine's purpose.
    pub by: String,
    /// For a variable, whether it is read or written.
    pub access: Option<Access>,
    /// Where that is.
    pub location: Option<Location>,
    /// The user, if it is a numbered asset.
    #[serde(skip)]
    pub asset: Option<(Namespace, usize)>,
}

impl Content {
    pub(crate) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.game))
    }

    /// Who uses the thing that `words` point at, such as `flow 65`, `sample:boom` or a bare name.
    pub fn uses(&self, words: &str) -> Result<Uses, ThingError> {
        let (namespace, number) = thing::asset(words, &self.names)?;
        let by_engine =
            ENGINE_USES.iter().filter(|&&(of, n, _)| (of, n as i64) == (namespace, number));
        let of_hero = namespace == Namespace::Entity && HeroMode::from_number(number).is_some();
        let by_engine =
            by_engine.map(|&(.., by)| by).chain(of_hero.then_some("one of the hero's modes"));
        let by_engine = by_engine.map(|by| Use {
            user: "engine".into(),
            by: by.into(),
            access: None,
            location: None,
            asset: None,
        });
        let uses = by_engine.chain(self.uses_among(namespace, number, |_| true)).collect();
        let thing = thing::named(namespace, number, &self.names);
        Ok(Uses { thing, exists: exists(&self.game, namespace, number), uses })
    }

    /// The uses of a thing by those records that `counts` accepts.
    pub(crate) fn uses_among(
        &self,
        namespace: Namespace,
        number: i64,
        counts: impl Fn(&RecordId) -> bool,
    ) -> Vec<Use> {
        let all = self.index().all();
        let found = all.filter(|(_, r)| r.namespace == namespace && r.numbers.contains(&number));
        let found: Vec<_> = found.collect();
        let groups = found.chunk_by(|a, b| a.0 == b.0).filter(|group| counts(&group[0].0));
        let of_group = |group: &[&(RecordId, Reference)]| {
            self.uses_by(&group[0].0, &Vec::from_iter(group.iter().map(|(_, it)| it.clone())))
        };
        groups.flat_map(of_group).collect()
    }

    /// Some of the references that `user` holds, each traced to its place.
    pub(crate) fn uses_by(&self, user: &RecordId, references: &[Reference]) -> Vec<Use> {
        let spots: Vec<_> = references.iter().map(|reference| reference.spot).collect();
        let located = references.iter().zip(self.locate(user, &spots));
        let to_use = |(reference, location): (&Reference, _)| Use {
            user: thing::title(user, &self.names),
            by: reference.by.into(),
            access: reference.access,
            location: Some(location),
            asset: user.asset(),
        };
        located.map(to_use).collect()
    }
}
