//! What a debugger wants to know.

use lba2_formats::vocabulary::HeroMode;

use super::{Actor, ScriptPlace, World};

/// Only a script that all but hangs runs more in one tick.
const LONGEST_TRAIL: usize = 50_000;

#[derive(Debug, Clone, Default)]
pub(super) struct Trail {
    pub(super) is_kept: bool,
    pub(super) places: Vec<ScriptPlace>,
}

impl Trail {
    pub(super) fn add(&mut self, place: ScriptPlace) {
        if self.places.len() < LONGEST_TRAIL {
            self.places.push(place);
        }
    }
}

impl World {
    /// Keeps a [`Self::trail`] from now on. The game plays the same, more slowly.
    pub fn keep_trail(&mut self) {
        self.trail.is_kept = true;
    }

    /// The instructions that ran on the latest tick, in order, up to 50,000.
    pub fn trail(&self) -> &[ScriptPlace] {
        &self.trail.places
    }

    /// The hero's behaviour, outfit or vehicle.
    pub fn hero_mode(&self) -> HeroMode {
        self.hero.mode
    }
}

impl Actor {
    /// Its animation, by the number that its entity lists it under.
    pub fn animation(&self) -> u16 {
        self.animation.0
    }

    /// Its body in the same way, if it shows one.
    pub fn body(&self) -> Option<u8> {
        self.body.filter(|_| !self.is_sprite()).map(|_| self.generic_body.0)
    }
}
