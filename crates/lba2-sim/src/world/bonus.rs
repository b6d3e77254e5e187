//! Hearts, magic, money, keys and clovers.

use super::{ActorId, Outcome, World};
use crate::Assets;

/// Has an actor drop its bonus, if it has one and has not already.
pub(super) fn drop_if_any(_world: &mut World, _assets: &Assets<'_>, _id: ActorId) -> Outcome {
    Ok(())
}

pub(super) fn drop(_world: &mut World, _assets: &Assets<'_>, _id: ActorId) -> Outcome {
    Ok(())
}

pub(super) fn find_in_zone(_world: &mut World, _assets: &Assets<'_>, _zone: usize) -> Outcome {
    Ok(())
}
