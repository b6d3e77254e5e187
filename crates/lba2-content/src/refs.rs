//! Who uses what. Each kind lists its own references, and everything here follows from those.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use lba2_formats::Namespace;
use lba2_lang::Spot;
use serde::Serialize;

use crate::check::references::exists;
use crate::record::RecordId;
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
}

/// Every reference of a game, with the record that holds it.
pub(crate) struct Index {
    references: Vec<(RecordId, Reference)>,
    /// Positions in `references`, by what is referred to first.
    by_target: BTreeMap<(Namespace, i64), Vec<usize>>,
}

impl Index {
    pub(crate) fn of(game: &Game) -> Self {
        let of_asset = |(kind, record, bytes): kinds::Asset| {
            kind.references(&bytes).into_iter().map(move |reference| (record.clone(), reference))
        };
        let references: Vec<_> = kinds::assets(game).flat_map(of_asset).collect();
        let mut by_target = BTreeMap::<_, Vec<_>>::new();
        for (position, (_, reference)) in references.iter().enumerate() {
            by_target
                .entry((reference.namespace, *reference.numbers.start()))
                .or_default()
                .push(position);
        }
        Self { references, by_target }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &(RecordId, Reference)> {
        self.references.iter()
    }

    /// The references to exactly this number, or to a run that starts with it.
    pub(crate) fn to(&self, namespace: Namespace, number: i64) -> impl Iterator<Item = &Reference> {
        let positions = self.by_target.get(&(namespace, number)).into_iter().flatten();
        positions.map(|&position| &self.references[position].1)
    }

    /// The assets that nothing uses. None, unless all that could use one is there to be read.
    pub(crate) fn unused(&self, game: &Game, namespace: Namespace) -> Vec<(usize, RecordId)> {
        let users: &[Namespace] = match namespace {
            Namespace::Shape => &[Namespace::Impact],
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
    /// Where that is.
    pub location: Option<Location>,
}

impl Content {
    /// Who uses the thing that `words` point at, such as `flow 65`, `sample:boom` or a bare name.
    pub fn uses(&self, words: &str) -> Result<Uses, ThingError> {
        let (namespace, number) = thing::asset(words, &self.names)?;
        let by_engine =
            ENGINE_USES.iter().filter(|&&(of, n, _)| (of, n as i64) == (namespace, number));
        let by_engine =
            by_engine.map(|&(.., by)| Use { user: "engine".into(), by: by.into(), location: None });
        let mut uses: Vec<_> = by_engine.collect();

        let index = Index::of(&self.game);
        let found =
            index.all().filter(|(_, r)| r.namespace == namespace && r.numbers.contains(&number));
        for group in found.collect::<Vec<_>>().chunk_by(|a, b| a.0 == b.0) {
            let user = &group[0].0;
            let spots: Vec<_> = group.iter().map(|(_, reference)| reference.spot).collect();
            uses.extend(group.iter().zip(self.locate(user, &spots)).map(
                |((_, reference), location)| Use {
                    user: thing::title(user, &self.names),
                    by: reference.by.into(),
                    location: Some(location),
                },
            ));
        }
        let thing = thing::named(namespace, number, &self.names);
        Ok(Uses { thing, exists: exists(&self.game, namespace, number), uses })
    }
}
