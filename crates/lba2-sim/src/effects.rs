//! Running effects: clouds of dots, and the short-lived objects that the engine calls extras.

mod cloud;
mod emitter;
mod extra;
mod motion;
mod pool;
mod script;
mod sound;
pub(crate) mod surroundings;
mod visibility;

use lba2_formats::Millis;

pub use cloud::{Cloud, Dot};
pub use extra::{Extra, Look};
use pool::Pool;
pub use script::Firing;
pub use visibility::{Subject, Visible};

use crate::effects::surroundings::Surroundings;
use crate::random::Random;
use crate::{Assets, Error, Events, Profile, View};

const CLOUD_SLOTS: usize = 10;
const EXTRA_SLOTS: usize = 50;

#[derive(Debug, Clone, Default)]
pub(crate) struct Effects {
    pub(crate) clouds: Pool<Cloud, CLOUD_SLOTS>,
    pub(crate) extras: Pool<Extra, EXTRA_SLOTS>,
    sightings: Vec<visibility::Sighting>,
}

/// What effects share with the rest of a tick.
pub(crate) struct Context<'a> {
    pub(crate) now: Millis,
    pub(crate) profile: Profile,
    pub(crate) assets: &'a Assets<'a>,
    pub(crate) world: &'a dyn Surroundings,
    pub(crate) view: &'a View,
    pub(crate) random: &'a mut Random,
    pub(crate) events: &'a mut Events,
}

impl Context<'_> {
    fn since(&self, start: Millis) -> i32 {
        self.now.0.wrapping_sub(start.0)
    }
}

impl Effects {
    /// Moves the extras, then the dots.
    pub(crate) fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        for slot in 0..EXTRA_SLOTS {
            let Some(extra) = self.extras.get_mut(slot) else { continue };
            let source = extra.source;
            match motion::advance(extra, context).map_err(|error| error.in_impact(source))? {
                motion::Fate::Lives => continue,
                motion::Fate::Ends => {}
                // The spark takes a slot while the extra still holds its own.
                motion::Fate::Sparks(at) => {
                    self.extras.insert(Extra::spark(source, at, context.now))
                }
            }
            self.extras.remove(slot);
        }
        self.clouds.retain(|_, cloud| Ok(cloud.advance(context)))
    }
}
