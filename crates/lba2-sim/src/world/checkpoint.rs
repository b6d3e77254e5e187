//! The last safe moment, and the clover that brings the hero back to life.

use super::{Outcome, World};
use crate::{Assets, Error};

#[derive(Debug, Clone, Default)]
pub(super) struct Checkpoint {
    /// Whether the hero's last move ended somewhere that he could start again from.
    pub(super) is_safe: bool,
}

/// Called after each of the hero's moves.
pub(super) fn note(world: &mut World, is_safe: bool) {
    world.checkpoint.is_safe = is_safe;
}

pub(super) fn use_clover(_world: &mut World, _assets: &Assets<'_>) -> Outcome {
    Err(Error::new("clovers are not simulated yet"))
}
