//! Running effects: clouds of dots, and the short-lived objects that the engine calls extras.

mod cloud;
mod emitter;
mod extra;
mod firing;
mod flags;
mod motion;
mod particle;
mod pool;
mod saved;
pub(crate) mod sound;
mod surroundings;
mod visibility;

use lba2_formats::impact::PlaySample;
use lba2_formats::{SpriteId, Vec3};

pub use cloud::{Cloud, Dot};
pub use extra::{Extra, Look};
pub(crate) use extra::{Kind, Launch};
pub use firing::Firing;
pub(crate) use flags::Flags;
pub(crate) use motion::{fly, update, within_the_world};
use pool::Pool;
pub(crate) use sound::NO_SAMPLE;
pub(crate) use surroundings::{CELL, Fate, GRID_CELLS, Moment, Surroundings};
pub(crate) use visibility::FLOOR_PATCH;
pub(crate) use visibility::Waking;
pub use visibility::{Subject, Visible};

use crate::random::Random;
use crate::time::Time;
use crate::{Assets, Error, Profile};

/// The engine marks a free slot with this, so an extra that has it is no extra.
const NO_SPRITE: SpriteId = SpriteId(-1);
const CLOUD_SLOTS: usize = 10;
const EXTRA_SLOTS: usize = 50;

#[derive(Debug, Clone, Default)]
pub(crate) struct Effects {
    pub(crate) clouds: Pool<Cloud, CLOUD_SLOTS>,
    pub(crate) extras: Pool<Extra, EXTRA_SLOTS>,
    sightings: Vec<visibility::Sighting>,
}

/// What an impact shares with the rest of a tick.
pub(crate) struct Context<'a> {
    pub(crate) now: Time,
    pub(crate) profile: Profile,
    pub(crate) assets: &'a Assets<'a>,
    pub(crate) random: &'a mut Random,
    pub(crate) play: &'a mut dyn FnMut(PlaySample, Vec3, &mut Random) -> Result<(), Error>,
}

impl Effects {
    /// Gives its slot, if one was free.
    pub(crate) fn add(&mut self, extra: Extra) -> Option<usize> {
        if extra.sprite() == Some(NO_SPRITE) { None } else { self.extras.insert(extra) }
    }
}
