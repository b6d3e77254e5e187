//! What a scene case says should happen.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Name;
use super::schema::within;
use crate::Ending;

/// Conditions that must all hold on one tick. With no `by`, `at` or `never`, any tick will do.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Expectation {
    /// For people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// They hold on this tick or an earlier one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<u32>,
    /// They hold on this very tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<u32>,
    /// They hold on none of those ticks.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub never: bool,
    /// The scene that is loaded.
    #[serde(alias = "cube", skip_serializing_if = "Option::is_none")]
    pub scene: Option<Name>,
    /// Game variables.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub game_vars: BTreeMap<Name, Amount>,
    /// Scene variables.
    #[serde(alias = "cube_vars", skip_serializing_if = "BTreeMap::is_empty")]
    pub scene_vars: BTreeMap<Name, Amount>,
    /// Whom the conditions on an actor are about, if not the hero, and who says `said`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor: Option<Name>,
    /// Where it stands: x, y and z.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[i32; 3]>,
    /// How far from `position` it may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
    /// The scenario zone that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<Name>,
    /// The last label that its Track passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<Name>,
    /// Its life points.
    #[serde(alias = "life_points", skip_serializing_if = "Option::is_none")]
    pub life: Option<Amount>,
    /// Whether it is dead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dead: Option<bool>,
    /// A line that is said on that tick: its id, its name or some of its words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub said: Option<Name>,
    /// How the game has ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

/// The values that will do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected a whole number, or an object with `min`, `max` or both")]
#[non_exhaustive]
pub enum Amount {
    /// Only this one.
    Exactly(i64),
    /// Any from `min` to `max`, both included.
    Between {
        /// The lowest.
        #[serde(skip_serializing_if = "Option::is_none")]
        min: Option<i64>,
        /// The highest.
        #[serde(skip_serializing_if = "Option::is_none")]
        max: Option<i64>,
    },
}

impl Amount {
    /// Whether `value` will do.
    pub fn admits(self, value: i64) -> bool {
        match self {
            Self::Exactly(wanted) => value == wanted,
            Self::Between { min, max } => {
                (min.unwrap_or(i64::MIN)..=max.unwrap_or(i64::MAX)).contains(&value)
            }
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exactly(value) => value.fmt(f),
            Self::Between { min: Some(min), max: Some(max) } => write!(f, "from {min} to {max}"),
            Self::Between { min: Some(min), .. } => write!(f, "at least {min}"),
            Self::Between { max: Some(max), .. } => write!(f, "at most {max}"),
            Self::Between { .. } => f.write_str("anything"),
        }
    }
}

impl Expectation {
    pub(super) fn check(&self, ticks: u32) -> Result<(), String> {
        for (field, tick) in [("by", self.by), ("at", self.at)] {
            within(field, tick.unwrap_or(0), 0..=ticks)?;
        }
        let Self { position, zone, label, life, dead, said, .. } = self;
        let of_actor = position.is_some() || life.is_some() || dead.is_some();
        let of_actor = of_actor || [zone, label, said].iter().any(|name| name.is_some());
        let of_game = self.scene.is_some() || self.ending.is_some();
        let variables = self.game_vars.len() + self.scene_vars.len();
        Err(if self.by.is_some() && self.at.is_some() {
            "give `by` or `at`, not both"
        } else if self.within.is_some() && position.is_none() {
            "`within` needs a `position`"
        } else if self.actor.is_some() && !of_actor {
            "`actor` needs `position`, `zone`, `label`, `life`, `dead` or `said`"
        } else if !of_actor && !of_game && variables == 0 {
            "it expects nothing; add a condition such as `game_vars`, `zone` or `said`"
        } else {
            return Ok(());
        }
        .into())
    }
}
