//! Who uses what. Each kind lists its own references, and everything here follows from those.

mod index;

use std::fmt;
use std::ops::RangeInclusive;

use lba2_formats::Namespace;
use lba2_formats::vocabulary::HeroMode;
use lba2_lang::Spot;
use serde::{Deserialize, Serialize};

pub(crate) use self::index::Index;
use crate::cache::wire::{self, Word};
use crate::check::references::exists;
use crate::record::RecordId;
use crate::{Content, Location, ThingError, thing};

/// What the engine uses by number, and for what.
pub(crate) const ENGINE_USES: &[(Namespace, usize, &str)] = &[
    (Namespace::Impact, 0, "the mechanical penguin's blast"),
    (Namespace::Flow, 0, "the magic ball's burst"),
    (Namespace::Shape, 0, "the star of a hit"),
    (Namespace::Shape, 1, "the spark of debris that lands"),
];

/// A place in an asset that refers to others.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Reference {
    #[serde(with = "wire")]
    pub(crate) namespace: Namespace,
    pub(crate) numbers: RangeInclusive<i64>,
    #[serde(with = "wire")]
    pub(crate) spot: Spot,
    /// The command or field that refers, such as `flow_obj`.
    #[serde(with = "wire")]
    pub(crate) by: Word,
    /// What it does to a variable.
    pub(crate) access: Option<Access>,
}

impl Reference {
    pub(crate) fn to(namespace: Namespace, number: i64, spot: Spot, by: &'static str) -> Self {
        Self { namespace, numbers: number..=number, spot, by, access: None }
    }
}

/// What one asset uses.
#[derive(Default, Serialize, Deserialize)]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
