//! Case files: runs that can be repeated exactly.

mod commands;
mod expectation;
mod keys;
mod name;
mod player;
mod scene;
mod schema;

use std::collections::{BTreeMap, BTreeSet};

use lba2_formats::Colour;

pub use self::expectation::{Amount, Expectation};
pub use self::name::Name;
pub use self::player::Player;
pub use self::scene::{Hold, ItemUse, SceneCase};
use crate::{Firing, Setup};

/// An effect case: a game, a set-up and the impacts to fire.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The game or project, relative to the case file.
    pub game: String,
    /// How the simulation starts.
    pub setup: Setup,
    /// How many ticks to run.
    pub ticks: u32,
    /// The colour behind everything.
    pub background: Colour,
    /// The ticks to draw.
    pub frames: BTreeSet<u32>,
    firings: BTreeMap<u32, Vec<Firing>>,
}

/// What is wrong with a case file, and the line or field where.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CaseError(String);

impl Case {
    /// The most ticks that a case may run.
    pub const MAX_TICKS: u32 = 1_000_000;
    /// The most frames that a case may ask for.
    pub(crate) const MAX_FRAMES: usize = 10_000;

    /// Reads the JSON of a case file.
    pub fn parse(text: &str) -> Result<Self, CaseError> {
        schema::parse(text).map_err(CaseError)
    }

    /// The impacts of a tick, in order.
    pub fn fired_at(&self, tick: u32) -> &[Firing] {
        self.firings.get(&tick).map_or(&[], Vec::as_slice)
    }
}
