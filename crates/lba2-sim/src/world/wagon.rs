//! Wagons on rails.

use lba2_formats::Vec3;

use super::{ActorId, Outcome, World};
use crate::Assets;

pub(super) fn steer(_world: &mut World, _assets: &Assets<'_>, _id: ActorId) -> Outcome {
    Ok(())
}

/// Where a wagon goes, given where its animation would take it.
pub(super) fn advance(
    _world: &mut World,
    _assets: &Assets<'_>,
    _id: ActorId,
    proposed: Vec3,
) -> Outcome<Vec3> {
    Ok(proposed)
}
